import { z } from "zod";
import { type SourceRules, sourceRulesShape } from "../../rules/rule.ts";
import { parseSchema } from "../../schema/parse.ts";
import { byKey } from "../../util/by-key.ts";
import { mapValues } from "../../util/collections.ts";
import type { Prior } from "../general.ts";
import { generalShape, isCurrent } from "../general.ts";
import { type Model, modelShape } from "../model.ts";
import { openProfile, storeProfile } from "../profile.ts";
import { type SourceSummary, SUMMARY_VERSION, summaryShape } from "../summary.ts";

import { openFile, sealFile } from "./envelope.ts";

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

const priorShape = z.object({ general: generalShape, without: byKey(generalShape) });
export const encodePrior = (prior: Prior) => sealFile("prior", priorShape.parse(prior));

/** Undefined for a prior of another release, whose features were others. */
export const decodePrior = (bytes: Uint8Array) =>
  openFile("prior", bytes, (content): Prior | undefined => {
    const prior = priorShape.safeParse(content).data;
    return prior && isCurrent(prior.general) ? prior : undefined;
  });
