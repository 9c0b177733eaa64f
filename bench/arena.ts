// Times contestants beside each other inside workerd. Its clocks may stand still, so they are timed from outside.
import { build } from "esbuild";
import { pack } from "msgpackr";
import { race } from "./race.ts";
import { ARTICLE_RIVALS, RIVALS } from "./rivals.ts";
import { DIRECT, KEEPS_NAMES, RUNTIME, withWorkerd } from "./workerd.ts";

/** Each has an isolate of its own, so that none collects another's garbage. */
const CONTESTANTS = [
  "gleaner",
  "whole",
  "alone",
  "aligned",
  "parse",
  "mime",
  ...Object.keys({ ...RIVALS, ...ARTICLE_RIVALS }),
];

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
