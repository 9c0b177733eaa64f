import type { Column } from "../../schema/columns.ts";
import type { Result, Row } from "../../schema/result.ts";
import { extractBatches } from "../batches.ts";
import { headline, showValue, warningLines } from "../formats.ts";
import { readInputs } from "../inputs.ts";
import { modelFor } from "../models.ts";
import { showBatches } from "../outcome.ts";
import { localReader, type ReadingOptions } from "../reader.ts";
import { shorten } from "../table.ts";
import { print, printJson } from "../terminal.ts";
import type { FetchOptions } from "../web/fetcher.ts";

const SAMPLE_LENGTH = 60;

export async function run(
  paths: string[],
  options: ReadingOptions & FetchOptions & { model?: string; schema?: string; json?: boolean },
): Promise<void> {
  const model = await modelFor(options);
  await showBatches(
    extractBatches(localReader(model, { ...options, explain: true, flat: !options.json }), readInputs(paths, options)),
    async (results) => {
      for (const result of results) {
        if (options.json) await printJson(result);
        else if (!result.error) {
          const columns = model.schema.properties.flatMap(({ name, columns }) =>
            columns.map((column) => explainColumn(result, name, column)),
          );
          await print(`${[headline(result), ...warningLines(result), ...columns].join("\n")}\n`);
        }
      }
    },
  );
}

function explainColumn({ record, evidence, candidates }: Result, property: string, column: Column): string {
  const value = record[property];
  const found = column.shape === "cell" ? (value as Row[] | null)?.map((row) => row[column.name]) : value;
  const proof = evidence[property];
  const answer = proof && "reason" in proof ? `null (${proof.reason})` : shorten(showValue(found), 2 * SAMPLE_LENGTH);
  const lines = (candidates?.[column.key] ?? []).flatMap(({ score, samples, path, reasons }) => [
    `  ${score.toFixed(2)}  ${samples.map((sample) => JSON.stringify(shorten(sample, SAMPLE_LENGTH))).join(", ")}`,
    `        at ${path}`,
    ...(reasons.length ? [`        because: ${reasons.join("; ")}`] : []),
  ]);
  return [`\n${column.key}: ${answer}`, ...lines].join("\n");
}
