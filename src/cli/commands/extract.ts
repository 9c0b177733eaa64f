import type { Model } from "../../model/model.ts";
import { GleanerError } from "../../util/errors.ts";
import { extractBatches } from "../batches.ts";
import { FORMATS, type FormatName } from "../formats.ts";
import { readInputs } from "../inputs.ts";
import { modelFor } from "../models.ts";
import { showBatches } from "../outcome.ts";
import type { PoolOptions } from "../pool/cores.ts";
import { extractOnCores } from "../pool/reading.ts";
import { localReader, type ReadingOptions } from "../reader.ts";
import type { ServiceOptions } from "../remote/service.ts";
import { readerOf } from "../several-readers.ts";
import { write } from "../terminal.ts";
import type { FollowOptions } from "../web/follow.ts";

interface Options extends ReadingOptions, PoolOptions, ServiceOptions, Partial<FollowOptions> {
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
  const models = new Map<string, Model>();
  const open = async (name: string) => {
    if (name && options.endpoint && !options.stream)
      return (await import("../service-reader.ts")).serviceReader(name, options);
    const model = await modelFor({ ...options, model: name });
    models.set(name, model);
    return localReader(model, options);
  };
  const needsModel = options.model !== undefined || options.schema !== undefined || options.stream;
  const reader = needsModel
    ? await readerOf(options.model ?? "", open)
    : await (await import("../shipped-reader.ts")).shippedReader(options);
  if (options.stream) {
    if (paths.some((path) => path !== "-"))
      throw new GleanerError("invalid_option", "--stream reads standard input, not files.");
    const minSamples = Math.max(...[...models.values()].map(({ settings }) => settings.minSamples));
    return (await import("../stream.ts")).answerLines(reader, minSamples, options);
  }
  const format = FORMATS[options.format ?? (process.stdout.isTTY ? "table" : "json")];
  const inputs = readInputs(paths, options);
  await showBatches(
    follow
      ? (await import("../web/follow.ts")).followLists(reader, paths, { ...options, follow })
      : options.endpoint
        ? extractBatches(reader, inputs)
        : extractOnCores(reader, { ...options, models }, inputs),
    async (results, isFirstBatch) => write(await format(results, reader.headings, isFirstBatch)),
    options.strict,
  );
}
