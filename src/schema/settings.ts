import { z } from "zod";
import { byKey } from "../util/by-key.ts";
import { GleanerError } from "../util/errors.ts";
import { dictionariesShape } from "../values/words.ts";

/** A domain's settings. They travel inside its model. */
export const settingsShape = z.strictObject({
  /** A value with less confidence stays in `evidence` and out of `record`. */
  minConfidence: z.number().min(0).max(1).default(0.5),
  /** Γ of the mail paper: the documents an unlabelled template needs before it gets stored rules. */
  minSamples: z.int().min(1).default(20),
  /** Other hosts that a source answers to, such as `*.example.com`. */
  aliases: byKey(z.array(z.string())).default({}),
  dictionaries: dictionariesShape.default({}),
});

export type Settings = z.infer<typeof settingsShape>;

export function parseSettings(input: unknown = {}): Settings {
  const parsed = settingsShape.safeParse(input);
  if (!parsed.success) throw new GleanerError("invalid_settings", z.prettifyError(parsed.error));
  return parsed.data;
}
