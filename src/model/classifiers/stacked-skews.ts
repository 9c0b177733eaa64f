// The stacked skews model of "Bootstrapping Information Extraction from Semi-structured Web Pages", 3.2 and 3.3.

import { Matrix, solve } from "ml-matrix";
import { z } from "zod";
import { isFieldColumn } from "../../schema/columns.ts";
import { byKey } from "../../util/by-key.ts";
import { own, sum } from "../../util/collections.ts";
import { distributionOf } from "../features/bag.ts";
import { BAGS, type Description } from "../features/describe.ts";
import { skewSimilarities } from "../features/skew.ts";
import { TRAIT_SCALE, TRAITS } from "../features/traits.ts";
import { IS_COLUMN, type Profile } from "../profile.ts";
import { queriesOf } from "../queries.ts";
import type { SourceSummary } from "../summary.ts";
import { byThreshold, type Classifier, signed } from "./classifier.ts";

export const FEATURE_TYPES = ["context", "tokens", "trigrams", "types"] as const;
export type FeatureType = (typeof FEATURE_TYPES)[number];

/** Below this score a column is taken to be absent. */
export const THETA = 0.1;

const shape = z.object({ types: z.array(z.enum(FEATURE_TYPES)), betas: byKey(z.array(z.number())) });

export const skews: Classifier<z.infer<typeof shape>> = {
  version: 1,
  followsWebPaper: true,
  shape,
  fit({ schema, summaries, profiler, features = FEATURE_TYPES }) {
    const types = shape.shape.types.parse(features);
    const queries = summaries.flatMap((summary, at) =>
      queriesOf(schema, templatesOf(summary)).map((query) => ({
        ...query,
        profile: profiler.without(at)(query.column),
      })),
    );
    const betas = schema.columns.filter(isFieldColumn).map((column) => {
      const own = queries.filter((query) => query.column === column);
      const regressors = own.flatMap(({ profile, fields }) =>
        regressorsOf(profile, fields.filter(isPaperField), types),
      );
      const matches = own.flatMap(({ fields, matches }) => matches.filter((_, at) => isPaperField(fields[at]!)));
      return [
        column.key,
        fitRegression(
          regressors,
          matches.map((match) => match >= IS_COLUMN),
        ),
      ];
    });
    return { types, betas: Object.fromEntries(betas) };
  },
  open: (weights) => (column, profile, fields) => {
    const [betas, kept] = [own(weights.betas, column.key) ?? [], fields.filter(isPaperField)];
    const regressors = new Map(regressorsOf(profile, kept, weights.types).map((each, at) => [kept[at], each]));
    const termOf = (field: number, at: number) => (betas[at] ?? 0) * (regressors.get(fields[field])?.[at] ?? 0);
    return {
      scores: fields.map((field) => regress(betas, regressors.get(field) ?? [])),
      confidence: byThreshold(THETA),
      reasons: (field) => weights.types.map((type, at) => `${type} ${signed(termOf(field, at + 1))}`),
    };
  },
};

/** The paper knows aligned templates only. */
export function templatesOf(summary: SourceSummary): SourceSummary {
  const aligned = summary.views.filter(({ isAligned }) => isAligned);
  return aligned.length ? { ...summary, views: aligned } : summary;
}

/** The paper's data fields: text nodes, taken whole, that vary and occur on half of the pages. A typed column takes its annotations in them. */
export function isPaperField({ kind, traits }: Description): boolean {
  const trait = (name: (typeof TRAITS)[number]) => traits[TRAITS.indexOf(name)]! / TRAIT_SCALE;
  return (
    trait("variety") > 0 &&
    trait("presence") >= 0.5 &&
    !trait("isElement") &&
    !trait("embedded") &&
    (kind !== "text" || !trait("cut"))
  );
}

/** For each field, 1 and then its skew similarity to the column for each feature type. */
export function regressorsOf(
  profile: Pick<Profile, "bags">,
  fields: Pick<Description, "bags">[],
  types: readonly FeatureType[],
): number[][] {
  const similarities = types.map((type) => {
    const at = BAGS.indexOf(type);
    return skewSimilarities(
      distributionOf(profile.bags[at]!),
      fields.map(({ bags }) => bags[at]!),
    );
  });
  return fields.map((_, field) => [1, ...similarities.map((ofType) => ofType[field]!)]);
}

/** The β of equation 4, by least squares. */
export function fitRegression(regressors: number[][], isColumn: boolean[]): number[] {
  if (!regressors.length) return [];
  const x = new Matrix(regressors);
  const transposed = x.transpose();
  return solve(transposed.mmul(x), transposed.mmul(Matrix.columnVector(isColumn.map(Number))), true).to1DArray();
}

/** Equation 4. */
export function regress(betas: number[], regressors: number[]): number {
  return sum(betas.keys(), (at) => betas[at]! * (regressors[at] ?? 0));
}
