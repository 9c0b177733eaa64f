// The loss that trees and word weights both learn by. The rows of a list compete with each other and with "none of
// them", whose logit is 0. For a list of one row, that is logistic regression.

/** Rows, cut into lists. */
export interface Lists {
  /** For each list, the row after its last. */
  ends: number[];
  weights: number[];
  /** By row: 1 if it is a right answer. A list may have several, or none. */
  targets: number[];
}

/** Writes the probabilities of the rows from `start` up to `end`. */
export function softmax(logits: Float64Array, into: Float64Array, start = 0, end = logits.length): void {
  let highest = 0;
  for (let row = start; row < end; row++) if (logits[row]! > highest) highest = logits[row]!;
  let total = Math.exp(-highest);
  for (let row = start; row < end; row++) {
    into[row] = Math.exp(logits[row]! - highest);
    total += into[row]!;
  }
  for (let row = start; row < end; row++) into[row]! /= total;
}

export const sigmoid = (logit: number) => 1 / (1 + Math.exp(-logit));
export const logit = (probability: number) => Math.log((probability + 1e-4) / (1 - probability + 1e-4));

/** Any right row will do, but each gets this part of an equal share, since another page may have only that one. */
const EQUAL_SHARE = 0.3;

/** Writes the derivative of one list's loss by each row's logit. */
export function gradientsOf(
  probabilities: Float64Array,
  targets: number[],
  into: Float32Array,
  start: number,
  end: number,
): void {
  let [right, mass] = [0, 1e-12];
  for (let row = start; row < end; row++) {
    right += targets[row]!;
    mass += targets[row]! * probabilities[row]!;
  }
  for (let row = start; row < end; row++) {
    const wanted = targets[row] ? EQUAL_SHARE / right + ((1 - EQUAL_SHARE) * probabilities[row]!) / mass : 0;
    into[row] = probabilities[row]! - (right === 1 ? targets[row]! : wanted);
  }
}
