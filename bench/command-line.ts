// The built command line, in a process of its own: extracting, and training.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { link, mkdir, writeFile } from "node:fs/promises";
import { extname, join } from "node:path";
import { text } from "node:stream/consumers";
import { sum } from "../src/util/collections.ts";
import { figure, headline, median, printTable, say } from "./report.ts";
import { withScratch } from "./scratch.ts";
import { largest, workloadOf } from "./workload.ts";

const METER = new URL("meter.js", import.meta.url).href;

async function node(...args) {
  const started = performance.now();
  const child = spawn(process.execPath, ["--import", METER, ...args], { stdio: ["ignore", "pipe", "pipe", "pipe"] });
  child.stdout.resume();
  const [[code], errors, usage] = await Promise.all([once(child, "exit"), text(child.stderr), text(child.stdio[3])]);
  if (code !== 0) throw new Error(`node ${args.join(" ")} failed:\n${errors}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(usage);
  return {
    Seconds: (performance.now() - started) / 1000,
    "CPU seconds": (userCPUTime + systemCPUTime) / 1e6,
    "Peak memory, MB": maxRSS / 1024,
  };
}

let building = null;

async function gleaner(...args) {
  building ??= node("scripts/build-package.js");
  await building;
  return node("dist/cli/main.js", ...args);
}

async function typical(rounds, run) {
  const runs = [];
  for (let round = 0; round < rounds; round++) runs.push(await run());
  return Object.fromEntries(Object.keys(runs[0]).map((key) => [key, median(runs.map((each) => each[key]))]));
}

/** A folder of `count` files, which are links to the few that there are. */
async function folderOf(files, count, folder) {
  await mkdir(folder);
  for (let at = 0; at < count; at++) {
    const file = files[at % files.length];
    await link(file, join(folder, at + extname(file)));
  }
  return folder;
}

export async function commandLine({ corpora, rounds }) {
  const { model, source, documents, described } = await workloadOf(corpora);
  say("Running the command line");
  await withScratch(async (scratch) => {
    const modelFile = join(scratch, "model.msgpack");
    const files = documents.map(({ id }, at) => join(scratch, at + extname(id)));
    await Promise.all([writeFile(modelFile, model), ...files.map((file, at) => writeFile(file, documents[at].body))]);
    const extract = (from, path) => gleaner("extract", "--model", modelFile, "--source", from, path);
    const rows = [
      { Work: "Node alone", ...(await typical(rounds, () => node("--eval", "0"))) },
      { Work: "one known file", ...(await typical(rounds, () => extract(source, files[0]))) },
      { Work: "one unknown file", ...(await typical(rounds, () => extract("unknown", files[0]))) },
    ];
    for (const count of [1000, 10_000]) {
      const folder = await folderOf(files, count, join(scratch, `${count}-files`));
      rows.push({ Work: `${figure(count)} known files`, ...(await extract(source, folder)) });
    }
    printTable(`gleaner extract, ${described}`, rows);
  });
  return [];
}

export async function training({ corpora }) {
  const corpus = largest(corpora.filter(({ path }) => path));
  if (!corpus) return [];
  say(`Running gleaner train on ${corpus.name}`);
  const {
    Seconds,
    "CPU seconds": cpu,
    "Peak memory, MB": memory,
  } = await withScratch((scratch) => gleaner("train", corpus.path, "--out", join(scratch, "model.msgpack")));
  const work = `\`gleaner train\` on ${corpus.name} (${sum(corpus.sources, ({ documents }) => documents.length)} documents)`;
  const measured = `${figure(Seconds)} s (${figure(cpu)} s of CPU), ${figure(memory)} MB`;
  return [headline(work, measured)];
}
