// What a million pages cost on Workers Paid, beyond what the plan includes.
import { gzipSync } from "node:zlib";
import { mean } from "../src/util/collections.ts";
import { figure, printTable } from "./report.ts";

/** Dollars a million, from https://developers.cloudflare.com/workers/platform/pricing/ */
const PRICES = { request: 0.3, cpuMs: 0.02 };

const dollars = (amount) => `$${amount.toFixed(amount < 0.1 ? 3 : 2)}`;

/** Each load is `{ name, pages, cpuMs }`, for one request. */
export function printCosts({ documents, bytes, described }, loads) {
  printTable(
    `A million ${described}`,
    loads.map(({ name, pages, cpuMs }) => {
      const [requests, cpu] = [PRICES.request / pages, (PRICES.cpuMs * cpuMs) / pages];
      return { "Sent as": name, Requests: dollars(requests), CPU: dollars(cpu), Total: dollars(requests + cpu) };
    }),
  );
  const gzipped = mean(documents, ({ body }) => gzipSync(body).length);
  console.log(`The caller uploads ${figure(bytes / 1000)} GB, or ${figure(gzipped / 1000)} GB with gzip.\n`);
}
