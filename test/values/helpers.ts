import { findMentions, mentionTypeOf, readValue } from "../../src/values/index.ts";

export function column(format, type = "string") {
  return { key: "value", name: "value", shape: "one", hints: "", type, format };
}

export function mentionsIn(of, text, context = {}) {
  return findMentions(mentionTypeOf(of), text, context);
}

/** The text and value of each mention that is at least as strong as `minStrength`. */
export function read(of, text, { context = {}, conventions = {}, minStrength = 0 } = {}) {
  return mentionsIn(of, text, context)
    .filter(({ strength }) => strength >= minStrength)
    .map((mention) => [text.slice(mention.start, mention.end), readValue(of, mention, context, conventions)?.value]);
}

/** The values of the mentions that are more than the right shape. */
export function valuesIn(of, text, context = {}, conventions = {}) {
  return read(of, text, { context, conventions, minStrength: 0.5 }).map(([, value]) => value);
}

export function sample(of, text, context = {}, label = undefined) {
  return { mention: mentionsIn(of, text, context)[0], context, label };
}
