// Times contestants beside each other inside workerd. Its clocks may stand still, so they are timed from outside.
import { build } from "esbuild";
import { pack } from "msgpackr";
import { median } from "./report.ts";
import { DIRECT, KEEPS_NAMES, RUNTIME, withWorkerd } from "./workerd.ts";

/** Each has an isolate of its own, so that none collects another's garbage. */
const CONTESTANTS = ["gleaner", "whole", "alone", "aligned", "rewriter", "cheerio", "linkedom", "parse", "mime"];

/** A turn is repeated until it lasts this long, beside which the request that starts it counts for little. */
const TURN_MS = 40;
/** Rounds that do not count. They are longer, so that even the quickest code has been optimised by their end. */
const WARM_UP_TURNS_MS = [0, 150, 150];

export async function withArena(use) {
  const { outputFiles } = await build({
    entryPoints: ["bench/arena-worker.ts"],
    bundle: true,
    write: false,
    format: "esm",
    conditions: ["workerd", "worker", "browser"],
    external: ["node:*", "canvas"],
    keepNames: KEEPS_NAMES,
    logLevel: "error",
  });
  const modules = [{ type: "ESModule", path: "arena.js", contents: outputFiles[0].text }];
  const workers = CONTESTANTS.map((name) => ({ ...RUNTIME, ...DIRECT, name, modules }));
  return withWorkerd(workers, async ({ clock, urlOf }) => {
    const urls = new Map(await Promise.all(CONTESTANTS.map(async (name) => [name, await urlOf(name)])));
    async function ask(message) {
      // workerd may close an idle connection just as it is used again.
      const request = { method: "POST", body: pack(message), headers: { Connection: "close" } };
      const response = await fetch(urls.get(message.contestant), request);
      if (!response.ok) throw new Error(`${message.contestant} failed: ${await response.text()}`);
      return response.json();
    }
    const enter = (contestant, { model, documents }) => ask({ call: "add", contestant, model, documents });
    return use({
      /** What a contestant makes of a heat: `{ model, documents }`, the model as bytes. */
      read: (heat, contestant) => ask({ call: "read", contestant, model: heat.model, documents: heat.documents }),
      race: (heats, rounds) => race(heats, rounds, { enter, ask, clock }),
    });
  });
}

/** Gives each heat its `ms`: for each of its `contestants`, the median of the rounds' times for all its documents. */
async function race(heats, rounds, { enter, ask, clock }) {
  const lanes = [];
  for (const heat of heats) {
    const turnOf = async (contestant) => ({ heat: await enter(contestant, heat), contestant, times: 1, laps: [] });
    lanes.push(await Promise.all(heat.contestants.map(turnOf)));
  }
  for (let round = 0; round < WARM_UP_TURNS_MS.length + rounds; round++) {
    for (const turns of lanes) {
      for (const turn of turns) {
        const { heat, contestant, times } = turn;
        const before = clock();
        await ask({ call: "repeat", heat, contestant, times });
        const lap = (clock() - before) / times;
        if (round >= WARM_UP_TURNS_MS.length) turn.laps.push(lap);
        else turn.times = Math.ceil((WARM_UP_TURNS_MS[round + 1] ?? TURN_MS) / Math.max(lap, 0.1));
      }
    }
  }
  return heats.map((given, at) => ({
    ...given,
    ms: Object.fromEntries(lanes[at].map(({ contestant, laps }) => [contestant, median(laps)])),
  }));
}
