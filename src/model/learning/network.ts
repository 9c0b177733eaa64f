// A small neural network over the trees' features. Trees learn thresholds, and rank near-equal rows by chance where
// sites are few; a smooth model adds up many small signs. Their mean beats either.

import { z } from "zod";
import { firstPast, sum } from "../../util/collections.ts";
import { seededRandom } from "../../util/hash.ts";
import type { Table } from "./boosting.ts";
import { gradientsOf, softmax } from "./softmax.ts";
import type { Feature } from "./trees.ts";
import { integersShape, LEVELS } from "./trees.ts";

/** Whole numbers in units of 1/SCALE. For each hidden unit and then for the output: a weight for each feature, and a bias. Last, the output's weights on the hidden units. */
export const networkShape = z.object({ features: z.array(z.string()), weights: integersShape });
export type StoredNetwork = z.infer<typeof networkShape>;

export interface NetworkOptions {
  steps: number;
  rate: number;
  /** Draws the weights towards those that training started from, or towards 0. */
  decay: number;
  /** The share of the features that each step does without. */
  dropout: number;
}

/** A multiple of four. */
const HIDDEN = 16;
const UNITS = HIDDEN + 1;
const SCALE = 1024;
/** Of a list, the first rows are the right ones and the likeliest wrong ones. */
const MAX_ROWS = 16;
const STEPS_BETWEEN_DECAYS = 8;

export class Network {
  readonly #features: Feature[];
  readonly #stride: number;
  readonly #weights: Float32Array;
  /** For each row of a list: its inputs, ending in a 1 for the bias, and its hidden units. */
  readonly #inputs: Float32Array;
  readonly #hidden = new Float32Array(MAX_ROWS * HIDDEN);

  private constructor(features: Feature[]) {
    this.#features = features;
    this.#stride = features.length + 1;
    this.#weights = new Float32Array(UNITS * this.#stride + HIDDEN);
    this.#inputs = new Float32Array(MAX_ROWS * this.#stride).fill(1);
  }

  static random(features: Feature[]): Network {
    const [network, random] = [new Network(features), seededRandom(1)];
    const weights = network.#weights;
    for (let at = 0; at < HIDDEN * network.#stride; at++) weights[at] = 0.2 * (random() - 0.5);
    for (let at = weights.length - HIDDEN; at < weights.length; at++) weights[at] = 0.5 * (random() - 0.5);
    return network;
  }

  /** Undefined if it needs a feature that is gone. */
  static open({ features, weights }: StoredNetwork, today: Feature[]): Network | undefined {
    const network = new Network(today);
    const positions = [...features.map((name) => today.findIndex((each) => each.name === name)), today.length];
    if (positions.includes(-1) || weights.length !== UNITS * positions.length + HIDDEN) return undefined;
    for (const [at, weight] of weights.entries()) {
      const [unit, input] = [Math.min(UNITS, Math.floor(at / positions.length)), at - UNITS * positions.length];
      network.#weights[unit * network.#stride + (unit < UNITS ? positions[at % positions.length]! : input)] =
        weight / SCALE;
    }
    return network;
  }

  stored(): StoredNetwork {
    const weights = Array.from(this.#weights, (weight) => Math.round(weight * SCALE) || 0);
    return { features: this.#features.map(({ name }) => name), weights };
  }

  logitOf(rows: Uint8Array, row: number): number {
    const width = this.#features.length;
    for (let at = 0; at < width; at++) this.#inputs[at] = rows[row * width + at]! / (LEVELS - 1);
    return this.#forward(0);
  }

  /** Goes on learning by stochastic gradient descent. `start` is added to every logit. */
  learn(
    { rows, ends, weights: ofLists, targets }: Table,
    start: number,
    options: NetworkOptions,
    isFresh = false,
  ): this {
    const [width, weights, inputs] = [this.#features.length, this.#weights, this.#inputs];
    const random = seededRandom(targets.length);
    // Centred inputs learn far faster. The means go into the biases, so that a stored network needs none.
    const means = new Float32Array(width);
    for (let at = 0; at < rows.length; at++) means[at % width]! += rows[at]! / (LEVELS - 1) / targets.length;
    if (!isFresh) this.#shiftBiases(means, 1);
    const anchor = isFresh ? new Float32Array(weights.length) : weights.slice();
    const reached: number[] = [];
    for (const weight of ofLists) reached.push((reached.at(-1) ?? 0) + weight);
    const [logits, gradients, kept] = [new Float64Array(MAX_ROWS), new Float32Array(MAX_ROWS), new Float32Array(width)];
    for (let step = 0; step < options.steps && ends.length; step++) {
      const point = random() * reached.at(-1)!;
      const list = firstPast(reached, (each) => each > point);
      const first = ends[list - 1] ?? 0;
      const count = Math.min(MAX_ROWS, ends[list]! - first);
      const rate = options.rate * (1 - step / options.steps);
      for (let at = 0; at < width; at++) kept[at] = random() < options.dropout ? 0 : 1 / (1 - options.dropout);
      for (let row = 0; row < count; row++) {
        for (let at = 0, from = (first + row) * width; at < width; at++)
          inputs[row * this.#stride + at] = (rows[from + at]! / (LEVELS - 1) - means[at]!) * kept[at]!;
        logits[row] = start + this.#forward(row);
      }
      softmax(logits, logits, 0, count);
      gradientsOf(logits, targets.slice(first, first + count), gradients, 0, count);
      for (let row = 0; row < count; row++)
        if (Math.abs(gradients[row]!) > 0.01) this.#backward(row, rate * gradients[row]!);
      if (step % STEPS_BETWEEN_DECAYS === 0) this.#decay(anchor, STEPS_BETWEEN_DECAYS * rate * options.decay);
    }
    this.#shiftBiases(means, -1);
    return this;
  }

  #forward(row: number): number {
    const [weights, inputs, hidden, stride] = [this.#weights, this.#inputs, this.#hidden, this.#stride];
    const offset = row * stride;
    // Each addition waits for the one before it, so four units are summed side by side.
    for (let unit = 0; unit < HIDDEN; unit += 4) {
      let first = 0;
      let second = 0;
      let third = 0;
      let fourth = 0;
      for (let at = 0, from = unit * stride; at < stride; at++, from++) {
        const input = inputs[offset + at]!;
        first += weights[from]! * input;
        second += weights[from + stride]! * input;
        third += weights[from + 2 * stride]! * input;
        fourth += weights[from + 3 * stride]! * input;
      }
      const to = row * HIDDEN + unit;
      hidden[to] = Math.max(0, first);
      hidden[to + 1] = Math.max(0, second);
      hidden[to + 2] = Math.max(0, third);
      hidden[to + 3] = Math.max(0, fourth);
    }
    let logit = 0;
    for (let unit = 0; unit < HIDDEN; unit++) logit += weights[UNITS * stride + unit]! * hidden[row * HIDDEN + unit]!;
    for (let at = 0; at < stride; at++) logit += weights[HIDDEN * stride + at]! * inputs[offset + at]!;
    return logit;
  }

  #backward(row: number, change: number): void {
    const [weights, inputs, stride] = [this.#weights, this.#inputs, this.#stride];
    for (let unit = 0; unit < UNITS; unit++) {
      const value = unit < HIDDEN ? this.#hidden[row * HIDDEN + unit]! : 1;
      if (!value) continue;
      const share = unit < HIDDEN ? change * weights[UNITS * stride + unit]! : change;
      for (let at = 0; at < stride; at++) weights[unit * stride + at]! -= share * inputs[row * stride + at]!;
      if (unit < HIDDEN) weights[UNITS * stride + unit]! -= change * value;
    }
  }

  #decay(anchor: Float32Array, share: number): void {
    const weights = this.#weights;
    for (let at = 0; at < weights.length; at++) weights[at]! -= share * (weights[at]! - anchor[at]!);
    for (const [at, { direction }] of this.#features.entries())
      if (weights[HIDDEN * this.#stride + at]! * direction < 0) weights[HIDDEN * this.#stride + at] = 0;
  }

  #shiftBiases(means: Float32Array, sign: number): void {
    for (let unit = 0, from = 0; unit < UNITS; unit++, from += this.#stride)
      this.#weights[from + means.length]! += sign * sum(means.keys(), (at) => this.#weights[from + at]! * means[at]!);
  }
}
