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
import type { FollowOptions } from "../web/follow.ts";

interface Options extends ReadingOptions, ServiceOptions, Partial<FollowOptions> {
  model?: string;
  schema?: string;
  format?: FormatName;
  strict?: boolean;
  stream?: boolean;
}

export async function run(paths: string[], options: Options): Promise<void> {
  const { follow } = options;
  if (options.maxPages && !follow) throw new GleanerError("invalid_option", "--max-pages needs --follow.");
  if (options.endpoint && !options.model)
    throw new GleanerError("invalid_option", "With --endpoint, give --model to name the service's domain.");
  let minSamples = 0;
  const open = async (name: string) => {
    if (name && options.endpoint && !options.stream)
      return (await import("../service-reader.ts")).serviceReader(name, options);
    const model = await modelFor({ ...options, model: name });
    minSamples = Math.max(minSamples, model.settings.minSamples);
    return localReader(model, options);
  };
  const needsModel = options.model !== undefined || options.schema !== undefined || options.stream;
  const reader = needsModel
    ? await readerOf(options.model ?? "", open)
    : await (await import("../shipped-reader.ts")).shippedReader(options);
  if (options.stream) {
    if (paths.some((path) => path !== "-"))
      throw new GleanerError("invalid_option", "--stream reads standard input, not files.");
    return (await import("../stream.ts")).answerLines(reader, minSamples, options);
  }
  const format = FORMATS[options.format ?? (process.stdout.isTTY ? "table" : "json")];
  await showBatches(
    follow
      ? (await import("../web/follow.ts")).followLists(reader, paths, { ...options, follow })
      : extractBatches(reader, readInputs(paths, options)),
    async (results, isFirstBatch) => write(await format(results, reader.headings, isFirstBatch)),
    options.strict,
  );
}
