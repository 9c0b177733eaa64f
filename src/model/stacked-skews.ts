// The stacked skews model of "Bootstrapping Information Extraction from Semi-structured Web Pages", 3.2 and 3.3.
import { Matrix, solve } from "ml-matrix";
import { sum } from "../util/collections.ts";
import { distributionOf } from "./bag.ts";
import { BAGS, type Description } from "./describe.ts";
import type { Profile } from "./profile.ts";
import { skewSimilarities } from "./skew.ts";
import { TRAIT_SCALE, TRAITS } from "./traits.ts";

export const FEATURE_TYPES = ["context", "tokens", "trigrams", "types"] as const;
export type FeatureType = (typeof FEATURE_TYPES)[number];

/** Below this score a column is taken to be absent. */
export const THETA = 0.1;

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
