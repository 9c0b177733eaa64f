// Sends the largest requests that the limits allow, several at once, to local workerd with a capped heap.
// Usage: npx node bench/memory.ts [part of a case's name]
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { LIMITS } from "../src/schema/limits.ts";
import { page, range } from "../test/service/shops.ts";
import { BOOKING, file, withFiles } from "../test/support/mime.ts";
import { pdfOf } from "../test/support/pdf.ts";
import { withService } from "./retrain-service.ts";

const MB = 2 ** 20;

/** The isolate's 128 MB less what bodies take outside the heap: one copy of a page, up to three of a batch, or a mail and its parts. */
const HEAP_MB = { page: 108, batch: 76, mail: 48 };

const withEnd = (n, markup) => page("hazel", n).replace("</body>", `${markup}</body>`);
const row = (n) => `<tr><td>Item ${n}</td><td>$${n % 97}.50</td></tr>`;
const table = (nodes) =>
  `<table>${range(0, nodes / 5)
    .map(row)
    .join("")}</table>`;
const script = (bytes) => `<script>${"let price = '5 €';".repeat(bytes / 20)}</script>`;
const prose = (n, bytes) => page("hazel", n, { reviews: Math.round(bytes / 345) });
const batch = (count, pageOf) => JSON.stringify({ documents: range(0, count).map((n) => ({ body: pageOf(n) })) });

function files(count, pageOf) {
  const form = new FormData();
  for (const n of range(0, count)) form.append("files", new Blob([pageOf(n)]), `${n}.html`);
  return form;
}

/** A booking with its ticket and some photos, whose sizes are given in base64. Each is new, as a repeated one is not read. */
function mail(...sizes) {
  const photos = sizes.map((size) => file("image/jpeg", Buffer.alloc(0.74 * size * MB, "photo")));
  const text = withFiles(BOOKING, file("application/pdf", pdfOf(BOOKING)), ...photos);
  return () => text.replace("<1@", `<${crypto.randomUUID()}@`);
}

/** How many requests are sent at once, and the body of each. All are of a source without rules, which costs the most. */
const CASES = {
  "page of 100 KB": [200, () => withEnd(1, script(MB / 10))],
  "page of 10 MB, mostly script": [8, () => withEnd(1, script(9.9 * MB))],
  "page of 10 MB, gzipped": [8, () => gzipSync(withEnd(1, script(9.9 * MB)))],
  "page of as many nodes as are allowed": [2, () => withEnd(1, table(LIMITS.nodes - 1000))],
  "page of 10 MB of prose": [2, () => prose(1, 5.2 * MB).replace(/<p>([^<]*)/g, "<p>$1 $1")],
  "page of 10 MB in one paragraph": [2, () => withEnd(1, `<p>${"Shelf 12 holds poetry. ".repeat(440_000)}`)],
  "batch of 400 pages, 15 MB of prose": [3, () => batch(400, (n) => prose(n, (15 * MB) / 400))],
  "batch of 400 pages, 400,000 nodes": [2, () => batch(400, (n) => withEnd(n, table(1000)))],
  "batch of 15 files of 1 MB": [4, () => files(15, (n) => withEnd(n, script(MB)))],
  "batch of 15 MB, uploaded": [4, () => batch(15, (n) => withEnd(n, script(MB))), "documents"],
  "mail of 24 MB, mostly one file": [3, () => mail(24), "routed"],
  "mail of 24 MB, of which 10 are parsed": [3, () => mail(14.1, 9.9), "routed"],
};

function measure(name, [requests, makeBody, call = "extract"]) {
  const cap = HEAP_MB[name.split(" ")[0]];
  process.env.MINIFLARE_WORKERD_V8_FLAGS = `--max-old-space-size=${cap - 6} --max-semi-space-size=2`;
  const body = makeBody();
  return withService(async ({ options: { endpoint, token }, heap, call: ask }) => {
    await fetch(`${endpoint}/model`, {
      method: "PUT",
      body: readFileSync(`models/${call === "routed" ? "flights" : "books"}.msgpack`),
    });
    await ask("PUT", "", { settings: { mail: { addresses: ["orders@inbox.example"] } } });
    const url = `${endpoint}/v1/domains/bench/${call}?source=hazel`;
    async function send() {
      const response = await fetch(url, {
        method: "POST",
        body: typeof body === "function" ? body() : body,
        headers: { Authorization: `Bearer ${token}` },
      });
      await response.arrayBuffer();
      return response.status === 500 ? "aborted" : response.status;
    }
    const answers = [];
    async function mostSeen(withoutGarbage) {
      heap.withoutGarbage = withoutGarbage;
      await sleep(200);
      heap.peakWithBuffers = 0;
      answers.push(...(await Promise.all(range(0, requests).map(() => send().catch(() => "aborted")))));
      return Math.round(heap.peakWithBuffers / MB);
    }
    const [withGarbage, inUse] = [await mostSeen(false), await mostSeen(true)];
    return {
      case: name,
      requests,
      answers: [...new Set(answers)].join(),
      "heap cap, MB": cap,
      "in use, MB": inUse,
      "with garbage, MB": withGarbage,
    };
  });
}

const rows = [];
for (const [name, test] of Object.entries(CASES)) {
  if (name.includes(process.argv[2] ?? "")) rows.push(await measure(name, test));
}
console.table(rows);
