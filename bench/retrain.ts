// Retrains made-up domains on local workerd: npx node bench/retrain.ts [sources…], with 100 documents for each source.
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { OFFLINE } from "../src/cli/remote/wrangler.ts";
import { documents, page, range, record, schema } from "../test/worker/shops.ts";

const DOCUMENTS = 100;
const LABELLED_EVERY = 10;
const look = { reviews: 60 };

// V8 then collects garbage as it would under a limit, and aborts if the heap needs more.
Object.assign(process.env, OFFLINE, { MINIFLARE_WORKERD_V8_FLAGS: "--max-old-space-size=56 --max-semi-space-size=2" });
const { unstable_startWorker } = await import("wrangler");

const shopName = (index) => `${String.fromCharCode(97 + (index % 23))}shop-${index}`;

/** Polls the isolate's heap through the inspector. Returns a function that gives the peak since it was last called. */
async function watchHeap(inspectorUrl) {
  const socket = new WebSocket(inspectorUrl, { headers: { Origin: "http://localhost" } });
  await once(socket, "open");
  let peak = 0;
  const ask = () =>
    socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify({ id: 1, method: "Runtime.getHeapUsage" }));
  socket.onmessage = ({ data }) => {
    const { result } = JSON.parse(data);
    if (!result?.usedSize) return;
    peak = Math.max(peak, result.usedSize);
    setTimeout(ask, 50);
  };
  ask();
  return () => {
    const seen = peak;
    peak = 0;
    return seen;
  };
}

async function measure(sources) {
  const persist = mkdtempSync(join(tmpdir(), "gleaner-"));
  const token = crypto.randomUUID();
  const worker = await unstable_startWorker({
    config: "wrangler.toml",
    entrypoint: "bench/retrain-worker.ts",
    bindings: { ADMIN_TOKEN: { type: "plain_text", value: token } },
    dev: {
      persist,
      watch: false,
      logLevel: "error",
      server: { hostname: "127.0.0.1", port: 0 },
      inspector: { port: 0 },
    },
  });
  try {
    const origin = await worker.url;
    async function call(method, path, json) {
      const init = { method, headers: { Authorization: `Bearer ${token}` }, body: JSON.stringify(json) };
      const response = await fetch(new URL(path, `${origin}v1/domains/shops/`), init);
      if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
      return response.json();
    }
    const upload = (shop, options) =>
      call("POST", "documents", { documents: documents(shop, { ...look, ...options }) });
    await call("PUT", "../shops", { schema });
    for (const index of range(0, sources))
      await upload(shopName(index), { count: DOCUMENTS, labelled: index % LABELLED_EVERY ? 0 : 5 });
    const peakHeap = await watchHeap(await worker.inspectorUrl);

    async function retrain(what) {
      peakHeap();
      const { id } = await call("POST", "runs");
      let run = await call("GET", `runs/${id}`);
      while (run.state === "running") run = await sleep(250).then(() => call("GET", `runs/${id}`));
      if (run.state === "failed" || run.sources.failed > 0) throw new Error(JSON.stringify(run));
      const meters = await call("GET", "/meters");
      const most = (key) => Math.max(...meters.map((meter) => meter[key]));
      return {
        documents: sources * DOCUMENTS,
        run: what,
        state: run.state,
        seconds: (Date.parse(run.finishedAt) - Date.parse(run.startedAt)) / 1000,
        instances: meters.length,
        "longest instance, s": Math.round(most("ms") / 100) / 10,
        "most subrequests": most("subrequests"),
        "all subrequests": meters.reduce((sum, { subrequests }) => sum + subrequests, 0),
        "peak heap, MB": Math.round(peakHeap() / 2 ** 20),
      };
    }

    const rows = [await retrain("first")];
    const fresh = range(0, sources)
      .map(shopName)
      .map((source) => ({ source, body: page(source, 999, look) }));
    let right = 0;
    for (const document of fresh) {
      const [result] = (await call("POST", "extract", { documents: [document] })).results;
      if (result.method === "rules" && JSON.stringify(result.record) === JSON.stringify(record(document.source, 999)))
        right++;
    }
    console.log(`${right} of ${sources} sources' rules read a new page right.`);
    rows.push(await retrain("nothing changed"));
    await upload(shopName(1), { from: DOCUMENTS, count: 5, labelled: 0 });
    rows.push(await retrain("new documents in one source"));
    await upload(shopName(0), { from: DOCUMENTS, count: 5, labelled: 1 });
    rows.push(await retrain("new labels in one source"));
    return rows;
  } finally {
    await worker.dispose();
    rmSync(persist, { recursive: true, force: true });
  }
}

console.log(
  `${cpus().length} cores of ${cpus()[0].model}; pages of ${Math.round(page("a", 0, look).length / 1024)} KB.`,
);
const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [20, 200];
for (const sources of sizes) console.table(await measure(sources));
