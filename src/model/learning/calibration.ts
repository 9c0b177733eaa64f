// From a value's probability among its rivals to the probability that it is right on a new source: a logistic
// regression on a few signs, fitted on sources and domains that the classifier has not seen.

import { Matrix, solve } from "ml-matrix";
import { sum } from "../../util/collections.ts";
import { sigmoid } from "./softmax.ts";

/** What was known of one answer, and how it came out. */
export interface Outcome {
  signs: number[];
  isRight: boolean;
  weight: number;
}

const STEPS = 8;

export const probabilityOf = (weights: number[], signs: number[]) =>
  sigmoid(sum(signs.keys(), (at) => signs[at]! * (weights[at] ?? 0)));

/** By Newton's method. `pull` draws each weight towards its `start`, so few outcomes change little. */
export function fitLogisticRegression(outcomes: Outcome[], start: number[], pull: number[]): number[] {
  let weights = start;
  for (let step = 0; step < STEPS && outcomes.length; step++) {
    const gradient = weights.map((weight, at) => pull[at]! * (weight - start[at]!));
    const hessian = pull.map((strength, row) => pull.map((_, at) => (at === row ? strength : 0)));
    for (const { signs, isRight, weight } of outcomes) {
      const probability = probabilityOf(weights, signs);
      // The floor keeps a step from overshooting.
      const slope = weight * Math.max(0.02, probability * (1 - probability));
      for (const [row, sign] of signs.entries()) {
        gradient[row]! += weight * (probability - Number(isRight)) * sign;
        for (const [at, other] of sign ? signs.entries() : []) hessian[row]![at]! += slope * sign * other;
      }
    }
    const move = solve(new Matrix(hessian), Matrix.columnVector(gradient)).to1DArray();
    weights = weights.map((weight, at) => weight - move[at]!);
  }
  return weights.map((weight) => Math.round(weight * 1000) / 1000 || 0);
}
