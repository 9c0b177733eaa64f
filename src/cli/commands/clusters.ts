import { describeClusters } from "../../index.ts";
import type { ReadDocument } from "../input.ts";
import { readInputs } from "../inputs.ts";
import { drawTable, percent, shorten } from "../table.ts";
import { plural, print, printJson, warn } from "../terminal.ts";

const SHOWN_SAMPLES = 3;
const SHOWN_PATHS = 40;
const VALUE_LENGTH = 40;
const PATH_LENGTH = 48;

export async function run(
  paths: string[],
  { minSamples, json }: { minSamples?: number; json?: boolean },
): Promise<void> {
  const documents: ReadDocument[] = [];
  const unread = [];
  for await (const input of readInputs(paths)) {
    if ("body" in input) documents.push(input);
    else unread.push({ id: input.id, code: input.error.code, message: input.error.message });
  }
  const { clusters, coverage, errors } = await describeClusters(documents, { minSamples });
  for (const { message } of unread) warn(`error: ${message}`);
  for (const { id, message } of errors) warn(`error: ${id}: ${message}`);
  if (errors.length === documents.length) process.exitCode = 1;
  if (json) return printJson({ clusters, coverage, errors: [...unread, ...errors] });
  if (process.exitCode) return;
  for (const { source, template, documents: members, signatures, constantPaths, table } of clusters) {
    await print(
      `${source ?? "(no source)"}, template ${template}: ${plural(members.length, "document")}, ` +
        `${plural(signatures, "signature")}, ${constantPaths} constant and ${table.length} variable XPaths`,
    );
    const samples = table[0]?.values.slice(0, SHOWN_SAMPLES).map((_, index) => `sample ${index + 1}`);
    const rows = table
      .slice(0, SHOWN_PATHS)
      .map(({ path, pattern, values }) => [
        path.length > PATH_LENGTH ? `…${path.slice(1 - PATH_LENGTH)}` : path,
        shorten(pattern, 2 * VALUE_LENGTH),
        ...values.slice(0, SHOWN_SAMPLES).map((value) => shorten(value ?? "-", VALUE_LENGTH)),
      ]);
    if (samples) await print(drawTable(["XPath", "pattern", ...samples], rows));
    await print(table.length > SHOWN_PATHS ? `--json shows the other ${table.length - SHOWN_PATHS}.\n` : "");
  }
  const shares = coverage.map((row) => [
    String(row.minSamples),
    ...[row.clusters, row.documents, row.sources].map(percent),
  ]);
  await print(
    `Coverage, in percent, by the clusters of at least Γ documents\n${drawTable(["Γ", "clusters", "documents", "sources"], shares)}`,
  );
}
