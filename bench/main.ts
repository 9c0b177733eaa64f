// npm run bench -- --help
import { cpus } from "node:os";
import { resolve } from "node:path";
import { Option, program } from "commander";
import { messageOf } from "../src/util/errors.ts";
import { withArena } from "./arena.ts";
import { articles } from "./articles.ts";
import { commandLine, training } from "./command-line.ts";
import { findCorpora, prepared } from "./corpora.ts";
import { http } from "./http.ts";
import { isolate } from "./isolate.ts";
import { knownMails } from "./known-mails.ts";
import { knownPages } from "./known-pages.ts";
import { printTable, say } from "./report.ts";
import { scale } from "./scale.ts";
import { pagesAligned, pagesAlone } from "./unknown-pages.ts";
import { HAS_CPU_CLOCK } from "./workerd.ts";

/** Each prints its own tables, and returns its rows of the summary. */
const PARTS = {
  articles,
  known: knownPages,
  mail: knownMails,
  alone: pagesAlone,
  aligned: pagesAligned,
  train: training,
  isolate,
  scale,
  http,
  cli: commandLine,
};

function listOf(text) {
  return text.split(",").map((name) => name.trim());
}

program
  .name("npm run bench --")
  .description("Times Gleaner inside workerd, beside the tools that it replaces. Prints Markdown.")
  .argument("[folder]", "a folder of corpora, or one corpus (default: examples/ and generated pages)")
  .option("--only <parts>", `with commas, some of: ${Object.keys(PARTS).join(", ")}`, listOf)
  .option("--corpora <names>", "with commas, the corpora to use", listOf)
  .addOption(
    new Option("--rounds <n>", "timed rounds, of which the median counts; long work gets 3 at most")
      .default(5)
      .argParser(Number),
  )
  .option("--selectors", "print the rivals' selectors as well")
  .parse();

const { only = Object.keys(PARTS), corpora: names, rounds, selectors } = program.opts();
const unknown = only.find((name) => !Object.hasOwn(PARTS, name));
if (unknown !== undefined) program.error(`There is no part "${unknown}". There are: ${Object.keys(PARTS).join(", ")}.`);
if (!Number.isInteger(rounds) || rounds < 1) program.error("--rounds takes a whole number of 1 or more.");

// npm runs scripts in the package's folder, and says where it was called.
const folder = program.args[0] && resolve(process.env.INIT_CWD ?? ".", program.args[0]);
const corpora = await findCorpora(folder, names).catch((error) => program.error(messageOf(error)));

const clock = HAS_CPU_CLOCK ? "the CPU time of workerd's main thread" : "wall time";
console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}. Times in workerd are ${clock}.\n`);

const summary = [];
await withArena(async (arena) => {
  for (const name of only) summary.push(...(await PARTS[name]({ arena, corpora, rounds })));
}).catch((error) => program.error(messageOf(error)));
for (const corpus of selectors ? corpora : []) {
  const { sources } = await prepared(corpus);
  const rowsOf = ({ name, selectors }) =>
    selectors.map(({ column, css }) => ({ Source: name, Column: column, Selector: `\`${css}\`` }));
  printTable(`Selectors for ${corpus.name}`, sources.flatMap(rowsOf));
}
printTable("Summary", summary);
say(process.exitCode ? "Failed: see above" : "Done");
