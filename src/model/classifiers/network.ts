// A small neural network over the forest's features. A forest learns thresholds, and with labels from a few dozen
// sites it ranks near-equal fields by chance; a smooth model adds up many small signs. Their mean beats either.
import { seededRandom } from "../../util/hash.ts";
import { LEVELS } from "../features/compare.ts";
import { drawer, type Favoured, type Table } from "./trees.ts";

/** Whole numbers in units of 1/SCALE. For each hidden unit and then for the output: a weight for each feature and a bias. Last, the output's weights on the hidden units. */
export type Network = number[];

/** A multiple of four. */
const HIDDEN = 12;
const UNITS = HIDDEN + 1;
export const networkSize = (width: number) => UNITS * (width + 1) + HIDDEN;
const SCALE = 4096;
const STEPS = 80_000;
const RATE = 0.04;
const DECAY = 0.004;

/** Leaves the hidden units' values in `hidden`, and returns the probability. `inputs` end in a 1 for the bias. */
function forward(weights: Float64Array, inputs: Float64Array, hidden: Float64Array): number {
  const stride = inputs.length;
  // Each addition waits for the one before it, so four units are summed side by side.
  for (let unit = 0; unit < HIDDEN; unit += 4) {
    let first = 0;
    let second = 0;
    let third = 0;
    let fourth = 0;
    for (let at = 0, from = unit * stride; at < stride; at++, from++) {
      const input = inputs[at]!;
      first += weights[from]! * input;
      second += weights[from + stride]! * input;
      third += weights[from + 2 * stride]! * input;
      fourth += weights[from + 3 * stride]! * input;
    }
    hidden[unit] = Math.max(0, first);
    hidden[unit + 1] = Math.max(0, second);
    hidden[unit + 2] = Math.max(0, third);
    hidden[unit + 3] = Math.max(0, fourth);
  }
  let logit = 0;
  let direct = 0;
  for (let unit = 0; unit < HIDDEN; unit++) logit += weights[UNITS * stride + unit]! * hidden[unit]!;
  for (let at = 0; at < stride; at++) direct += weights[HIDDEN * stride + at]! * inputs[at]!;
  logit += direct;
  return 1 / (1 + Math.exp(-logit));
}

export function fitNetwork({ rows: examples, directions }: Table, favoured?: Favoured): Network {
  const [width, stride] = [directions.length, directions.length + 1];
  const count = examples.length / stride;
  const random = seededRandom(count);
  const draw = drawer(count, favoured, random);
  const means = new Float64Array(width);
  for (let row = 0; row < count; row++)
    for (let at = 0; at < width; at++) means[at]! += examples[row * stride + at]! / count / (LEVELS - 1);
  const weights = Float64Array.from({ length: networkSize(width) }, (_, at) =>
    Math.floor(at / stride) === HIDDEN ? 0 : 0.3 * (random() - 0.5),
  );
  const [inputs, hidden] = [new Float64Array(stride).fill(1), new Float64Array(HIDDEN)];
  const steps = Math.min(STEPS, 40 * count);
  for (let step = 0; step < steps; step++) {
    const row = draw() * stride;
    for (let at = 0; at < width; at++) inputs[at] = examples[row + at]! / (LEVELS - 1) - means[at]!;
    const error = examples[row + width]! - forward(weights, inputs, hidden);
    const rate = RATE * (1 - step / steps);
    for (let unit = 0; unit < UNITS; unit++) {
      if (unit < HIDDEN && !hidden[unit]) continue;
      const out = UNITS * stride + unit;
      const blame = unit < HIDDEN ? error * weights[out]! : error;
      for (let at = 0, from = unit * stride; at < stride; at++)
        weights[from + at]! += rate * (blame * inputs[at]! - DECAY * weights[from + at]!);
      if (unit < HIDDEN) weights[out]! += rate * (error * hidden[unit]! - DECAY * weights[out]!);
    }
    for (let at = 0; at < width; at++)
      if (weights[HIDDEN * stride + at]! * directions[at]! < 0) weights[HIDDEN * stride + at] = 0;
  }
  // The inputs were centred for learning. Moving the means into the biases spares the model from holding them.
  for (let unit = 0; unit < UNITS; unit++)
    for (let at = 0; at < width; at++) weights[unit * stride + width]! -= weights[unit * stride + at]! * means[at]!;
  return Array.from(weights, (weight) => Math.round(weight * SCALE) || 0);
}

/** Makes a function that gives the probability for one row of features. */
export function askNetwork(network: Network, width: number): (row: Uint8Array) => number {
  const weights = Float64Array.from(network, (weight) => weight / SCALE);
  const [inputs, hidden] = [new Float64Array(width + 1).fill(1), new Float64Array(HIDDEN)];
  return (row) => {
    for (let at = 0; at < width; at++) inputs[at] = row[at]! / (LEVELS - 1);
    return forward(weights, inputs, hidden);
  };
}
