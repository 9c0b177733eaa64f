// Any page has something like a title and a date, so most models find values on it. This weighs their claims.
import type { Document } from "../document/tree.ts";
import { type Assignment, assignColumns } from "../model/assign.ts";
import type { Model } from "../model/model.ts";
import { natureOf } from "../model/nature.ts";
import { maxBy, mean, sum } from "../util/collections.ts";

const CLAIM = {
  mostFit: 1.3,
  /** A model that was less sure than this of its own sites' single values lives by its rows, and its fit says nothing. */
  leastSureness: 0.5,
  /** So many rows count half. */
  fewRows: 3,
  /** What a schema.org or Open Graph type adds, shared among the models whose sites declared it too. */
  type: 0.3,
};

/** The model whose kind of page this is. If all refuse it, the first, whose result says why. */
export function chooseModel(models: Model[], page: Document): Model {
  const knowersByType = natureOf([page]).types.map((type) =>
    models.filter(({ relevance }) => relevance?.types.includes(type)),
  );
  const declared = (model: Model) =>
    Math.min(
      1,
      sum(knowersByType, (knowers) => (knowers.includes(model) ? 1 / knowers.length : 0)),
    );
  return maxBy(models, (model) => {
    const assignment = assignColumns(model, [page]);
    const claim = claimOf(model, assignment);
    return claim && claim + CLAIM.type * declared(model);
  })!;
}

/** How like the model's own pages this one is, times how sure its values are. Missing rows count against it. */
export function claimOf({ schema, relevance }: Model, { fit, picks, refusal }: Assignment): number {
  if (refusal) return 0;
  const confidences = schema.properties.flatMap(({ columns }) => {
    const found = columns.map(({ key }) => picks.get(key)?.[0] ?? []);
    const sureness = mean(found.flat(), ({ confidence }) => confidence);
    if (columns[0]!.shape !== "cell") return sureness || [];
    const rows = mean(found, ({ length }) => length);
    return (sureness * rows) / (rows + CLAIM.fewRows);
  });
  const livesByRows = relevance !== undefined && relevance.usual.sureness < CLAIM.leastSureness;
  return (livesByRows ? 1 : Math.min(fit(), CLAIM.mostFit)) * mean(confidences, (each) => each);
}
