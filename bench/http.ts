// The extract call under load on loopback.
import { gzipSync } from "node:zlib";
import autocannon from "autocannon";
import { printCosts } from "./cost.ts";
import { percentile, printTable, say } from "./report.ts";
import { extraction, withService } from "./service.ts";
import { workloadOf } from "./workload.ts";

const CONNECTIONS = 4;
const SECONDS = { warmUp: 1, timed: 2 };

async function loadsOf({ source, documents }) {
  const singly = (name, pack = (body) => body) =>
    documents.map(({ body, contentType }) => extraction(name, pack(body), contentType));
  const form = new FormData();
  for (const { id, body, contentType } of documents) form.append("files", new Blob([body], { type: contentType }), id);
  const encoded = new Response(form);
  const [type, files] = [encoded.headers.get("Content-Type"), Buffer.from(await encoded.arrayBuffer())];
  const json = JSON.stringify({ documents: documents.map(({ id, body }) => ({ id, body: body.toString() })) });
  const pages = documents.length;
  return [
    { name: "one known page", pages: 1, requests: singly(source) },
    { name: "one known page, gzipped", pages: 1, requests: singly(source, gzipSync) },
    { name: `${pages} known pages, multipart`, pages, requests: [extraction(source, files, type)] },
    { name: `${pages} known pages, JSON`, pages, requests: [extraction(source, json, "application/json")] },
    { name: "one unknown page", pages: 1, requests: singly("unknown") },
    { name: `${pages} unknown pages, multipart`, pages, requests: [extraction("unknown", files, type)] },
  ];
}

/** Sends a set number of requests, so that workerd is idle when its clock is read. */
async function fire(url, requests, amount, clock) {
  const latencies = [];
  const [started, before] = [performance.now(), clock()];
  let ended = started;
  const { non2xx, errors } = await autocannon({
    url,
    requests,
    amount,
    connections: CONNECTIONS,
    timeout: 60,
    sampleInt: 50,
  }).on(
    "response",
    // autocannon's own percentiles are in whole milliseconds.
    (_client, _status, _bytes, ms) => {
      latencies.push(ms);
      ended = performance.now();
    },
  );
  if (non2xx + errors > 0) throw new Error(`${non2xx + errors} of ${amount} requests failed.`);
  return { latencies, rate: (1000 * amount) / (ended - started), cpuMs: (clock() - before) / amount };
}

export async function http({ corpora }) {
  const workload = await workloadOf(corpora);
  say("Putting the service under load");
  const loads = await withService(workload, {}, async ({ urlOf, clock }) => {
    const [url, measured] = [await urlOf("service"), []];
    for (const load of await loadsOf(workload)) {
      let run = await fire(url, load.requests, CONNECTIONS, clock);
      for (const seconds of [SECONDS.warmUp, SECONDS.timed])
        run = await fire(url, load.requests, Math.max(CONNECTIONS, Math.round(run.rate * seconds)), clock);
      measured.push({ ...load, ...run });
    }
    return measured;
  });
  printTable(
    `The service, ${CONNECTIONS} connections, ${workload.described}`,
    loads.map(({ name, pages, rate, latencies, cpuMs }) => ({
      Request: name,
      Sent: latencies.length,
      "Requests a second": rate,
      "Pages a second": rate * pages,
      "p50, ms": percentile(latencies, 50),
      "p99, ms": percentile(latencies, 99),
      "CPU a page, ms": cpuMs / pages,
    })),
  );
  printCosts(workload, loads);
  return [];
}
