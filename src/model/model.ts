import { z } from "zod";
import { sourceRulesShape } from "../rules/rule.ts";
import type { Schema } from "../schema/columns.ts";
import { settingsShape } from "../schema/settings.ts";
import { byKey } from "../util/by-key.ts";
import { hashText } from "../util/hash.ts";
import { NETWORK_SIZE } from "./network.ts";
import { choiceShape } from "./phrases.ts";
import { profileShape } from "./profile.ts";
import { FEATURE_TYPES } from "./stacked-skews.ts";

export const bytesShape = z.custom<Uint8Array>((bytes) => bytes instanceof Uint8Array);

const classifierShape = z.discriminatedUnion("method", [
  z.object({
    method: z.literal("forest"),
    trees: bytesShape,
    network: z.array(z.int()).length(NETWORK_SIZE),
  }),
  z.object({ method: z.literal("skews"), types: z.array(z.enum(FEATURE_TYPES)), betas: byKey(z.array(z.number())) }),
  z.object({ method: z.literal("logistic"), weights: z.array(z.tuple([z.int(), z.array(z.number())])) }),
]);

export const modelShape = z.object({
  name: z.string(),
  schema: z.unknown(),
  settings: settingsShape,
  /** Hashes of the names of the sources that the classifier was fitted on. */
  trainedOn: z.array(z.int()),
  /** By column key. */
  profiles: byKey(profileShape),
  choices: byKey(choiceShape),
  /** Hashed words that mark the domain's documents out. */
  vocabulary: z.array(z.int()),
  classifier: classifierShape,
  sources: z.array(sourceRulesShape),
});

export type Classifier = z.infer<typeof classifierShape>;
export type Method = Classifier["method"];

/** A domain's column profiles and classifier, and the rules of the sources that it knows. */
export interface Model extends Omit<z.infer<typeof modelShape>, "schema"> {
  /** A hash of the model's content. */
  id: string;
  schema: Schema;
}

export function wasTrainedOn(model: Model, source: string): boolean {
  return model.trainedOn.includes(hashText(source));
}
