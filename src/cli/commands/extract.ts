import { GleanerError } from "../../util/errors.ts";
import { extractBatches } from "../batches.ts";
import { FORMATS, type FormatName } from "../formats.ts";
import { readInputs } from "../inputs.ts";
import { modelFor } from "../models.ts";
import { showBatches } from "../outcome.ts";
import { localReader, type ReadingOptions } from "../reader.ts";
import type { ServiceOptions } from "../remote/service.ts";
import { readerOf } from "../several-readers.ts";
import { write } from "../terminal.ts";

interface Options extends ReadingOptions, ServiceOptions {
  model?: string;
  schema?: string;
  format?: FormatName;
  strict?: boolean;
  stream?: boolean;
}

export async function run(paths: string[], options: Options): Promise<void> {
  let minSamples = 0;
  const reader = await readerOf(options.model ?? "", async (name) => {
    if (name && options.endpoint && !options.stream)
      return (await import("../service-reader.ts")).serviceReader(name, options);
    const model = await modelFor({ ...options, model: name });
    minSamples = Math.max(minSamples, model.settings.minSamples);
    return localReader(model, options);
  });
  if (options.stream) {
    if (paths.some((path) => path !== "-"))
      throw new GleanerError("invalid_option", "--stream reads standard input, not files.");
    return (await import("../stream.ts")).answerLines(reader, minSamples, options);
  }
  const format = FORMATS[options.format ?? (process.stdout.isTTY ? "table" : "json")];
  await showBatches(
    extractBatches(reader, readInputs(paths)),
    async (results, isFirstBatch) => write(await format(results, reader.headings, isFirstBatch)),
    options.strict,
  );
}
