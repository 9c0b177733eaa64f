// Writes corpus folders of invented flights, shipments and receipts: node scripts/generate-mail.ts <folder>
import { join } from "node:path";
import { program } from "commander";
import { corpusFiles, writeFiles } from "../test/support/corpus-files.ts";
import { GENERATED_KINDS, generatedCorpus } from "../test/support/inbox/index.ts";

program
  .argument("<folder>")
  .option("--first <number>", "the first sender; the shipped models have seen none from 1000 on", Number)
  .option("--senders <count>", "how many senders each kind has", Number)
  .option("--mails <count>", "how many mails each sender writes", Number)
  .parse();

for (const kind of GENERATED_KINDS)
  await writeFiles(join(program.args[0]!, kind), await corpusFiles(generatedCorpus(kind, program.opts())));
