import type { Model, SourceRules } from "../index.ts";
import { dropRules, mergeRules } from "./source-rules.ts";

export interface Corrected {
  /** A person's rules, and inferred ones that stand by for the other columns of their templates. */
  corrections?: SourceRules;
  learnt?: SourceRules;
}

/**
 * A source's stored rules as `extract` takes them. A corrected template is filled up with the source's other rules, so
 * that it is judged as a whole: a page that lacks the corrected column must not fall through to the rule it replaced.
 */
export function tiersOf({ schema, sources }: Model, { corrections, learnt }: Corrected): Corrected {
  if (!corrections) return { learnt };
  const reviewed = dropRules(corrections, schema, (_, { origin }) => origin !== "reviewed");
  const standby = dropRules(corrections, schema, (_, { origin }) => origin === "reviewed");
  const pushed = sources.find(({ name }) => name === corrections.name);
  const filled = mergeRules(schema, reviewed, pushed, learnt)!;
  return {
    corrections: { ...filled, templates: filled.templates.slice(0, reviewed.templates.length) },
    learnt: mergeRules(schema, learnt, standby),
  };
}

/** All of a source's rules as one set, each column from the tier that serves it. */
export function servedRules(model: Model, source: string, stored: Corrected): SourceRules | undefined {
  const { corrections, learnt } = tiersOf(model, stored);
  const pushed = model.sources.find(({ name }) => name === source);
  return mergeRules(model.schema, corrections, pushed, learnt);
}
