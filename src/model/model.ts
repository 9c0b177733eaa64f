import { z } from "zod";
import { sourceRulesShape } from "../rules/rule.ts";
import type { Column, Schema } from "../schema/columns.ts";
import { settingsShape } from "../schema/settings.ts";
import { byKey } from "../util/by-key.ts";
import { own } from "../util/collections.ts";
import { hashText } from "../util/hash.ts";
import { blockModelShape } from "./long-text/block-model.ts";
import { relevanceShape } from "./nature.ts";
import { choiceShape } from "./phrases.ts";
import { type Profile, storedProfileShape } from "./profile.ts";
import { WELL_TAUGHT } from "./tuning.ts";

/** It has a version of its own, and only the classifier that `method` names knows the weights. */
export const classifierShape = z.object({ method: z.string(), version: z.int(), weights: z.unknown() });

export const modelShape = z.object({
  name: z.string(),
  schema: z.unknown(),
  settings: settingsShape,
  /** Hashes of the names of the sources that the classifier was fitted on. */
  trainedOn: z.array(z.int()),
  /** By column key. */
  profiles: byKey(storedProfileShape),
  choices: byKey(choiceShape),
  /** Models of format 1 lack it. */
  relevance: relevanceShape.optional(),
  classifier: classifierShape,
  /** By the key of a long text. */
  blocks: byKey(blockModelShape).default({}),
  sources: z.array(sourceRulesShape),
});

export type StoredClassifier = z.infer<typeof classifierShape>;

/** A domain's column profiles and classifier, and the rules of the sources that it knows. */
export interface Model extends Omit<z.infer<typeof modelShape>, "schema" | "profiles"> {
  /** A hash of the model's content. */
  id: string;
  schema: Schema;
  profiles: Record<string, Profile>;
}

export function wasTrainedOn(model: Model, source: string): boolean {
  return model.trainedOn.includes(hashText(source));
}

/** Whether few sources, or none, have taught a column. */
export const isNew = ({ profiles }: Model, { key }: Column) => (own(profiles, key)?.sources ?? 0) < WELL_TAUGHT;
