// The default classifier: boosted trees that let a column's fields compete. It starts from the general model's trees,
// and adds a few that the domain's own labels give.

import { z } from "zod";
import { byKey } from "../../util/by-key.ts";
import { groupBy, maxBy, own, sum, topBy } from "../../util/collections.ts";
import { FEATURES, featuresOf, WIDTH } from "../features/compare.ts";
import { TRAIT } from "../features/traits.ts";
import type { Outcome } from "../learning/calibration.ts";
import { fitLogisticRegression, probabilityOf } from "../learning/calibration.ts";
import { networkShape } from "../learning/network.ts";
import { logit, sigmoid, softmax } from "../learning/softmax.ts";
import { treesShape } from "../learning/trees.ts";
import { roleOf } from "../meaning/meaning.ts";
import type { FieldTable } from "../training-rows.ts";
import { heldOutTables, joinFieldTables } from "../training-rows.ts";
import { CALIBRATION_PULL, CALIBRATION_REACH, CROWDING } from "../tuning.ts";
import type { Classifier } from "./classifier.ts";
import { signed } from "./classifier.ts";
import type { Ranker, RankerWeights } from "./ranker.ts";
import { adaptRanker, openRanker } from "./ranker.ts";

const REASONS = { count: 4, least: 0.05 };

export const boostedShape = z.object({
  trees: treesShape,
  network: networkShape,
  /** A weight for each of `signsOf`. */
  calibration: z.array(z.number()),
  /** By column key: what its own held-out answers add to the logit of being right. */
  offsets: byKey(z.number()),
});
export type Boosted = z.infer<typeof boostedShape>;

export const boosted: Classifier<Boosted> = {
  version: 1,
  shape: boostedShape,
  fit(data) {
    const general = data.general.fields;
    const tables = heldOutTables(data, openRanker(general)!);
    // Each half of the sources is answered by what the other teaches.
    const answers = (tables.length < 2 ? [] : [0, 1]).flatMap((half) => {
      const heldOut = joinFieldTables(tables.filter((_, at) => at % 2 === half));
      return answersIn(
        heldOut,
        adaptRanker(
          general,
          tables.filter((_, at) => at % 2 !== half),
        ),
      );
    });
    const columns = [...new Set(answers.map(({ column }) => column))];
    const weights = fitLogisticRegression(
      answers.map((answer) => ({
        ...answer,
        signs: [...answer.signs, ...columns.map((key) => Number(key === answer.column))],
      })),
      [...general.calibration, ...columns.map(() => 0)],
      [...general.calibration.map(() => CALIBRATION_PULL.signs), ...columns.map(() => CALIBRATION_PULL.column)],
    );
    const calibration = weights.splice(0, general.calibration.length);
    return {
      ...adaptRanker(general, tables),
      calibration,
      offsets: Object.fromEntries(columns.map((key, at) => [key, weights[at]!])),
    };
  },
  open({ calibration, offsets, ...weights }) {
    const rank = openRanker(weights);
    if (!rank) return undefined;
    return (column, profile, fields, schema) => {
      const rows = featuresOf(schema, column, profile, fields);
      const logits = rank(rows);
      const reasons = (field: number) => reasonsFor(rank, rows, field);
      if (column.shape === "cell")
        return { scores: Array.from(logits, sigmoid), confidence: (score) => score, reasons };
      softmax(logits, logits);
      const total = sum(logits, (probability) => probability);
      const isAligned = fields.some(({ traits }) => traits[TRAIT.documents]! > 0);
      const crowding = CROWDING.weight * Math.max(0, Math.log(fields.length / CROWDING.fields));
      const ofColumn = [...calibration, (own(offsets, column.key) ?? 0) + crowding];
      const posed = { profile, isAligned, isHeadline: roleOf(column) === "headline" };
      const confidence = (share: number, withdrawn = 0) => {
        const [score, any] = [share / (1 - withdrawn), (total - withdrawn) / (1 - withdrawn)];
        return Math.min(
          probabilityOf(ofColumn, [...signsOf(score, any, posed), 1]),
          sigmoid(clipped(score / any) + CALIBRATION_REACH.lead),
          profile.sources > 1 ? sigmoid(clipped(score) + CALIBRATION_REACH.score) : 1,
        );
      };
      return { scores: Array.from(logits), addsUp: true, confidence, reasons };
    };
  },
};

const clipped = (probability: number) => Math.max(-6, Math.min(6, logit(Math.min(1, probability))));

/** `total` is the probability that any field is the column. On a new domain that is far less sure than which it would be. */
function signsOf(
  score: number,
  total: number,
  { profile, isAligned, isHeadline }: Pick<FieldTable["queries"][number], "profile" | "isAligned" | "isHeadline">,
) {
  const [lead, level] = [clipped(score / total), clipped(total)];
  const isNew = Number(profile.sources === 0);
  const known = Math.min(1, profile.sources / 4);
  return [
    1,
    lead,
    level,
    Math.min(0, level),
    Math.min(1.5, lead),
    isNew,
    isNew * level,
    known * (profile.presence - 0.8),
    Number(isAligned),
    isNew * Number(isHeadline),
  ];
}

/** The weights of `signsOf` that take the classifier about at its word. */
export const UNCALIBRATED = [0, 0.7, 0, 1, 0, 0, 0, 0, 0, 0];

/** The value that each query of a table would give by these logits, and whether it is right. */
export function answersIn(
  { queries, targets, rows }: FieldTable,
  weights: RankerWeights,
): (Outcome & { column: string })[] {
  const rank = openRanker(weights)!;
  return queries.flatMap((query) => {
    const { column, start, values, weight } = query;
    const probabilities = rank(rows.subarray(start * WIDTH, (start + values.length) * WIDTH));
    softmax(probabilities, probabilities);
    const chanceOf = (places: Iterable<number>) => sum(places, (at) => probabilities[at]!);
    const best = maxBy(groupBy(values.keys(), (at) => values[at]).values(), chanceOf);
    if (!best) return [];
    const signs = signsOf(chanceOf(best), chanceOf(values.keys()), query);
    return [{ column, weight, signs, isRight: best.some((at) => targets[start + at]) }];
  });
}

/** The features that a field's logit owes most to: how far it moves when each takes the value of a typical field. */
function reasonsFor(rank: Ranker, rows: Uint8Array, field: number): string[] {
  const row = rows.slice(field * WIDTH, (field + 1) * WIDTH);
  const [score] = rank(row);
  const effects = FEATURES.map(({ name }, feature) => {
    const values = Uint8Array.from({ length: rows.length / WIDTH }, (_, at) => rows[at * WIDTH + feature]!).sort();
    return { name, effect: score! - rank(row.with(feature, values[values.length >> 1]!))[0]! };
  });
  return topBy(effects, ({ effect }) => Math.abs(effect), REASONS.count)
    .filter(({ effect }) => Math.abs(effect) >= REASONS.least)
    .map(({ name, effect }) => `${name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)} ${signed(effect)}`);
}
