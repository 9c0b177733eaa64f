// Whose rules read a column: a person's corrections first, then the model's own, then what was learnt since.
import type { Model } from "../model/model.ts";
import { dropRules, mergeRules } from "../rules/merge.ts";
import type { SourceRules } from "../rules/rule.ts";
import { memoize } from "../util/collections.ts";

/** A source's rules that are kept outside the model. */
export interface StoredRules {
  /** A person's rules, and inferred ones that stand by for the other columns of their templates. */
  corrections?: SourceRules;
  learnt?: SourceRules;
}

/** A source's sets of rules, in the order in which they have a say. */
export function tiersOf(model: Model, source: string, stored: StoredRules = {}): SourceRules[] {
  if (stored.corrections) return correctedTiers(stored)(model);
  return [inModel(model, source), stored.learnt].filter((rules) => rules !== undefined);
}

/** All of a source's rules as one set, each column from the tier that serves it. */
export function servedRules(model: Model, source: string, stored: StoredRules): SourceRules | undefined {
  return mergeRules(model.schema, ...tiersOf(model, source, stored));
}

const inModel = ({ sources }: Model, source: string) => sources.find(({ name }) => name === source);

/**
 * A corrected template is filled up with the source's other rules, so that it is judged as a whole: a page that lacks
 * the corrected column must not fall through to the rule it replaced.
 */
const correctedTiers = memoize(({ corrections, learnt }: StoredRules) =>
  memoize((model: Model) => {
    const { schema } = model;
    const reviewed = dropRules(corrections!, schema, (_, { origin }) => origin !== "reviewed");
    const standby = dropRules(corrections!, schema, (_, { origin }) => origin === "reviewed");
    const pushed = inModel(model, reviewed.name);
    const filled = mergeRules(schema, reviewed, pushed, learnt)!;
    const corrected = { ...filled, templates: filled.templates.slice(0, reviewed.templates.length) };
    return [corrected, pushed, mergeRules(schema, learnt, standby)].filter((rules) => rules !== undefined);
  }),
);
