import { extractBatches, type ReadingOptions } from "../batches.ts";
import { FORMATS, type FormatName } from "../formats.ts";
import { readInputs } from "../inputs.ts";
import { loadModel } from "../models.ts";
import { showBatches } from "../outcome.ts";
import { write } from "../terminal.ts";

interface Options extends ReadingOptions {
  model: string;
  format?: FormatName;
  strict?: boolean;
}

export async function run(paths: string[], options: Options): Promise<void> {
  const model = await loadModel(options.model);
  const format = FORMATS[options.format ?? (process.stdout.isTTY ? "table" : "json")];
  await showBatches(
    extractBatches(model, readInputs(paths), options),
    async (results, isFirstBatch) => write(await format(results, model.schema, isFirstBatch)),
    options.strict,
  );
}
