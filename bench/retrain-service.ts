// A local service with meters on it, and one domain.
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "../src/cli/remote/service.ts";
import { OFFLINE } from "../src/cli/remote/wrangler.ts";

// V8 then collects garbage as it would under a limit of 64 MB, and aborts if the heap needs more.
process.env.MINIFLARE_WORKERD_V8_FLAGS ??= "--max-old-space-size=58 --max-semi-space-size=2";
Object.assign(process.env, OFFLINE);
const { unstable_startWorker } = await import("wrangler");

/** Polls the isolate's heap through the inspector. */
async function watchHeap(inspectorUrl) {
  const socket = new WebSocket(inspectorUrl, { headers: { Origin: "http://localhost" } });
  await once(socket, "open");
  const heap = { peak: 0, peakWithBuffers: 0, withoutGarbage: false };
  function ask() {
    if (socket.readyState !== WebSocket.OPEN) return;
    if (heap.withoutGarbage) socket.send('{"id": 2, "method": "HeapProfiler.collectGarbage"}');
    socket.send('{"id": 1, "method": "Runtime.getHeapUsage"}');
  }
  socket.onmessage = ({ data }) => {
    const { result } = JSON.parse(data);
    if (!result?.usedSize) return;
    heap.peak = Math.max(heap.peak, result.usedSize);
    heap.peakWithBuffers = Math.max(heap.peakWithBuffers, result.usedSize + result.backingStorageSize);
    setTimeout(ask, 50);
  };
  ask();
  return heap;
}

export async function withService(use) {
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
    const endpoint = (await worker.url).origin;
    const heap = await watchHeap(await worker.inspectorUrl);

    const service = await connect("bench", { endpoint, token });
    const call = (method, path, json) => service.call(path.split("/").slice(1), { method, json });

    async function retrain(what) {
      heap.peak = 0;
      const { id } = await call("POST", "/runs");
      let run = await call("GET", `/runs/${id}`);
      while (run.state === "running") run = await sleep(250).then(() => call("GET", `/runs/${id}`));
      if (run.state === "failed" || run.sources.failed > 0) throw new Error(JSON.stringify(run));
      const meters = await call("GET", "/meters");
      const all = (key) => meters.map((meter) => meter[key]);
      const total = (key) => all(key).reduce((sum, amount) => sum + amount);
      return {
        run: what,
        state: run.state,
        seconds: (Date.parse(run.finishedAt) - Date.parse(run.startedAt)) / 1000,
        instances: meters.length,
        "longest instance, s": Math.round(Math.max(...all("ms")) / 100) / 10,
        "most subrequests": Math.max(...all("subrequests")),
        "all subrequests": total("subrequests"),
        "peak heap, MB": Math.round(heap.peak / 2 ** 20),
      };
    }

    return await use({ call, retrain, heap, options: { endpoint, token, domain: "bench" } });
  } finally {
    await worker.dispose();
    rmSync(persist, { recursive: true, force: true });
  }
}
