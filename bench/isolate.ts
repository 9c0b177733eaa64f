// What a new isolate costs, and what a warm one reads.
import { figure, headline, median, printTable, say } from "./report.ts";
import { bundle, extraction, send, withService } from "./service.ts";
import { RUNTIME, withWorkerd } from "./workerd.ts";
import { workloadOf } from "./workload.ts";

const ISOLATES = ["first", "second", "third"];
const STRANGERS = 20;

const script = (contents) => ({ type: "ESModule", path: "entry.js", contents });

/** The Worker behind a count of its calls to KV, which it answers at /reads. */
const COUNTING = script(`
import worker from "./worker.js";
let reads = 0;
const counted = (kv) => new Proxy(kv, { get: (_, method) => (...given) => (reads++, kv[method](...given)) });
export default {
  fetch: (request, env, ctx) => request.url.endsWith("/reads")
    ? Response.json(reads)
    : worker.fetch(request, { ...env, MODELS: counted(env.MODELS) }, ctx),
};`);

/** workerd compiles and runs each Worker's script as it starts, so an empty script shows what is workerd's own. */
async function startUpMs(rounds) {
  const launch = (modules) =>
    withWorkerd(
      ISOLATES.map((name) => ({ ...RUNTIME, name, modules })),
      ({ clock }) => clock(),
    );
  const differences = [];
  for (let round = 0; round < rounds; round++)
    differences.push((await launch(await bundle())) - (await launch([script("export default { fetch() {} }")])));
  return median(differences) / ISOLATES.length;
}

export async function isolate({ corpora, rounds }) {
  const workload = await workloadOf(corpora);
  const { source, documents } = workload;
  say("Starting isolates");
  const startUp = await startUpMs(Math.min(rounds, 3));
  const modules = await bundle();
  const others = { ...Object.fromEntries(ISOLATES.map((name) => [name, modules])), counting: [COUNTING, ...modules] };
  return withService(workload, others, async ({ urlOf, clock }) => {
    async function read(name, from, at) {
      const [url, { body, contentType }] = [await urlOf(name), documents[at % documents.length]];
      const before = clock();
      await send(url, extraction(from, body, contentType));
      return clock() - before;
    }
    const steps = { "first request, a known page": source, "second request": source, "first unknown page": "unknown" };
    const rows = [{ Step: "start-up", "CPU, ms": startUp }];
    for (const [Step, from] of Object.entries(steps)) {
      const laps = [];
      for (const name of ISOLATES) laps.push(await read(name, from, rows.length));
      rows.push({ Step, "CPU, ms": median(laps) });
    }
    printTable(`A cold isolate, ${workload.described}`, rows);

    const reads = async () => send(await urlOf("counting"), { path: "/reads" });
    await read("counting", source, 0);
    const cold = await reads();
    for (let at = 0; at < STRANGERS; at++) for (const from of [source, `site-${at}`]) await read("counting", from, at);
    const warm = (await reads()) - cold;
    return [
      headline(`${2 * STRANGERS} warm requests, ${STRANGERS} new sources`, `${warm} KV reads`),
      headline("A cold isolate's start-up", `${figure(startUp)} ms`),
    ];
  });
}
