import { deflateSync, inflateSync } from "fflate";
import { z } from "zod";
import { type SourceRules, sourceRulesShape } from "../../rules/rule.ts";
import { parseSchema } from "../../schema/parse.ts";
import { mapValues } from "../../util/collections.ts";
import { type Model, modelShape } from "../model.ts";
import { bagShape, openProfile, storeProfile } from "../profile.ts";
import { type SourceSummary, SUMMARY_VERSION, summaryShape } from "../summary.ts";
import type { Prior } from "../training-rows.ts";
import { bytesShape, openFile, sealFile } from "./envelope.ts";

export function encodeModel(model: Omit<Model, "id">): Uint8Array {
  const profiles = mapValues(model.profiles, storeProfile);
  // Parsing puts the keys in one order, so equal models give equal bytes.
  return sealFile("model", modelShape.parse({ ...model, schema: model.schema.json, profiles }));
}

/**
 * Reads and validates a model file.
 *
 *     const model = decodeModel(await readFile("jobs.msgpack"));
 */
export function decodeModel(bytes: Uint8Array): Model {
  return openFile("model", bytes, (content, id) => {
    const stored = modelShape.parse(content);
    return { ...stored, id, schema: parseSchema(stored.schema), profiles: mapValues(stored.profiles, openProfile) };
  });
}

export const encodeRules = (rules: SourceRules) => sealFile("rules", sourceRulesShape.parse(rules));
export const decodeRules = (bytes: Uint8Array) =>
  openFile("rules", bytes, (content) => sourceRulesShape.parse(content));

const storedSummary = z.object({ version: z.literal(SUMMARY_VERSION, "it is outdated"), summary: summaryShape });
export const encodeSummary = (summary: SourceSummary) => sealFile("summary", { version: SUMMARY_VERSION, summary });
export const decodeSummary = (bytes: Uint8Array) =>
  openFile("summary", bytes, (content) => storedSummary.parse(content).summary);

export function encodePrior(prior: Prior): Uint8Array {
  const domains = prior.map(({ rows, ...domain }) => ({
    ...domain,
    columns: deflateSync(transposed(rows, domain.features.length + 1), { level: 9 }),
  }));
  return sealFile("prior", domains);
}

const priorShape = z.array(
  z.object({ domain: z.string(), vocabulary: bagShape, features: z.array(z.string()), columns: bytesShape }),
);

export function decodePrior(bytes: Uint8Array): Prior {
  return openFile("prior", bytes, (content) =>
    priorShape.parse(content).map(({ columns, ...domain }) => {
      const inflated = inflateSync(columns);
      const height = inflated.length / (domain.features.length + 1);
      if (!Number.isInteger(height)) throw new Error("its rows have another width");
      return { ...domain, rows: transposed(inflated, height) };
    }),
  );
}

/** A table compresses far better feature by feature than row by row. */
function transposed(table: Uint8Array, width: number): Uint8Array {
  const height = table.length / width;
  const turned = new Uint8Array(table.length);
  for (let row = 0; row < height; row++)
    for (let at = 0; at < width; at++) turned[at * height + row] = table[row * width + at]!;
  return turned;
}
