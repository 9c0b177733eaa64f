#!/usr/bin/env node
// Only declares the commands. Each is loaded when it runs, so that start-up stays short.
import module from "node:module";
import { setFlagsFromString } from "node:v8";
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { messageOf } from "../util/errors.ts";
import { addRemoteCommands } from "./remote/index.ts";
import { warn } from "./terminal.ts";

// Node 22 and later keep what they compile of the commands, for the next run.
module.enableCompileCache?.();

const EXIT_FAILED = 1;
const EXIT_USAGE = 2;

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number of 1 or more.");
  return Number(text);
}

function seconds(text: string): number {
  if (!/^\d{1,5}(?:\.\d+)?$/.test(text)) throw new InvalidArgumentError("Give a number of seconds, such as 2 or 0.5.");
  return Number(text);
}

function absoluteUrl(text: string): string {
  if (!URL.canParse(text)) throw new InvalidArgumentError("Give a whole URL, such as https://example.com/jobs/7.");
  return text;
}

/**
 * With memory to spare, V8 lets the heap grow to five times what is kept in it. This holds the young generation at the
 * size that loading the command has given it, and a thread's at 16 MB.
 */
const withSmallHeap = <T>(loading: Promise<T>) =>
  loading.finally(() =>
    setFlagsFromString("--semi-space-growth-factor=1 --heap-growing-percent=30 --min-semi-space-size=16"),
  );

const examples = (...lines: string[]) => `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;

const program = new Command("gleaner")
  .description("Turns template-made web pages and machine-generated mail into JSON records.")
  .version(manifest.version)
  .showHelpAfterError("Add --help to see the options.")
  .exitOverride()
  .addHelpText(
    "after",
    examples(
      "gleaner extract https://example.com/news/7",
      "gleaner init shops",
      "gleaner train shops --out shops.msgpack",
    ),
  );

const coresOption = () =>
  new Option("--cores <n>", "how many cores to use (default: all, once the work has proved long)").argParser(count);

/** A command that reads documents with a model. */
const readingCommand = (name: string) =>
  program
    .command(name)
    .argument(
      "[paths...]",
      "URLs, folders, or files (page, mail, mbox or WARC, gzipped or not); none or - reads standard input",
    )
    .option("-m, --model <model>", "a model file or a shipped model; of several with commas, the one that fits")
    .addOption(
      new Option("--schema <file>", "read by this JSON Schema alone, with no model").conflicts(["model", "endpoint"]),
    )
    .option("--source <name>", "the site or sender that the documents come from")
    .option("--url <url>", "where the page was fetched; names its source and completes its links", absoluteUrl)
    .option("--fetched-at <time>", 'when the pages were fetched, in ISO 8601; dates such as "yesterday" count from it')
    .option("--each", "read each document alone, without aligning it with the others")
    .option("--timeout <seconds>", "how long fetching one URL may take (default: 30)", seconds)
    .option("--pause <seconds>", "the wait between two pages of one host (default: 1)", seconds);

/** A command that fits a classifier to a corpus. */
const learningCommand = (name: string) =>
  program
    .command(name)
    .argument("<corpus>", "a folder with schema.json and one folder for each source")
    .addOption(
      new Option("--method <method>", "the classifier (default: boosted)").choices([
        "boosted",
        "forest",
        "skews",
        "logistic",
      ]),
    )
    .option("--exclude-prior <domain>", "leave out what the prior has learnt from this domain")
    .option("--prior <file>", "use this prior in place of the shipped one")
    .addOption(coresOption());

readingCommand("extract")
  .description(
    "print a record for each document, in input order; without --model, the shipped model that fits reads it",
  )
  .addOption(
    new Option("--follow <column>", "also read the page that this column links to, and so on").conflicts("stream"),
  )
  .option("--max-pages <n>", "with --follow: the most pages to read from each URL (default: 10)", count)
  .addOption(
    new Option("-f, --format <format>", "default: a table on a terminal, else JSON lines").choices([
      "json",
      "table",
      "csv",
    ]),
  )
  .option("--endpoint <url>", "have this service read the documents; --model names its domain")
  .addOption(new Option("--token <token>", "the service's token").env("GLEANER_TOKEN"))
  .addOption(
    new Option("--stream", "answer each JSON line on standard input with one, and keep the rules learnt").conflicts([
      "format",
      "endpoint",
      "strict",
    ]),
  )
  .addOption(coresOption().conflicts(["stream", "endpoint", "follow"]))
  .option("--strict", "exit with 1 if any document has an error, not only if all have")
  .addHelpText(
    "after",
    examples(
      "gleaner extract https://example.com/news/7",
      "gleaner extract --follow next_page --max-pages 5 https://example.com/lamps",
      "gleaner extract --model articles crawl.warc.gz",
      "gleaner extract --model jobs page.html",
      "gleaner extract --model shops.msgpack --format csv pages/ > shops.csv",
      "gleaner extract --schema events.json page.html",
      "gleaner extract --model flights inbox.mbox",
      "gleaner extract --model jobs --url https://example.com/jobs/7 < page.html",
      "gleaner extract --model jobs --endpoint https://gleaner.example.com pages/",
      `echo '{"id": "7", "body": "<h1>Cook</h1>"}' | gleaner extract --model jobs --stream`,
    ),
  )
  .action(async (paths, options) => (await withSmallHeap(import("./commands/extract.ts"))).run(paths, options));

readingCommand("explain")
  .description("show each column's best candidates and why they scored so")
  .option("--json", "print the results with their candidates as JSON lines")
  .addHelpText("after", examples("gleaner explain --model jobs page.html"))
  .action(async (paths, options) => (await import("./commands/explain.ts")).run(paths, options));

learningCommand("train")
  .description("learn a model from a corpus")
  .requiredOption("-o, --out <file>", "where to write the model")
  .addHelpText("after", examples("gleaner train examples/jobs --out jobs.msgpack"))
  .action(async (corpus, options) => (await withSmallHeap(import("./commands/train.ts"))).run(corpus, options));

learningCommand("eval")
  .description("score a corpus, holding out each source in turn")
  .option("--labelled <n>", "labelled documents of each source to train on", count)
  .option("--single", "read each held-out document alone")
  .addOption(new Option("--known", "score further documents of sources that were trained on").conflicts("single"))
  .option("--no-embedded", "ignore JSON-LD, microdata, <meta> and state blobs")
  .addOption(
    new Option("--ablation", "score the skews model without, and with only, each feature type").conflicts("method"),
  )
  .option("--seeds <k>", "for a folder in SWDE's layout: sites to train on (default: 1)", count)
  .option("--pages <n>", "for a folder in SWDE's layout: pages of each site to score (default: all)", count)
  .option("--json", "print the figures as JSON")
  .addHelpText(
    "after",
    examples("gleaner eval examples/jobs", "gleaner eval examples/jobs --ablation", "gleaner eval swde/book --seeds 3"),
  )
  .action(async (corpus, options) => (await withSmallHeap(import("./commands/eval.ts"))).run(corpus, options));

program
  .command("clusters")
  .description("group documents by template; show each group's table, and coverage against the sample threshold Γ")
  .argument("[paths...]", "files, folders or mbox files; none or - reads standard input")
  .option("--min-samples <n>", "Γ, the documents that a cluster needs", count)
  .option("--json", "print the whole tables as JSON")
  .addHelpText("after", examples("gleaner clusters examples/flights", "gleaner clusters inbox.mbox --min-samples 5"))
  .action(async (paths, options) => (await import("./commands/clusters.ts")).run(paths, options));

program
  .command("init")
  .description("start a corpus folder")
  .argument("<folder>", "the folder to create; its name is the domain's name")
  .option("--schema <schema>", "start from this JSON Schema file, or from a shipped model's schema")
  .addHelpText("after", examples("gleaner init shops", "gleaner init my-jobs --schema jobs"))
  .action(async (folder, options) => (await import("./commands/init.ts")).run(folder, options));

addRemoteCommands(program);

// A reader such as `head` may close the pipe early, which is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") warn(`error: ${error.message}`);
  process.exit(error.code === "EPIPE" ? 0 : EXIT_FAILED);
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode && EXIT_USAGE;
  else {
    warn(`error: ${process.env.GLEANER_DEBUG && error instanceof Error ? error.stack : messageOf(error)}`);
    process.exitCode = EXIT_FAILED;
  }
}
