// The baseline of "Bootstrapping Information Extraction from Semi-structured Web Pages", 4.1: a regularised multiclass
// logistic regression over all features at once. Tens of thousands of sparse features rule out a dense library.
import { entry, sum } from "../util/collections.ts";
import { countOf, idOf, totalOf } from "./bag.ts";
import { BAGS, type Description } from "./describe.ts";
import { FEATURE_TYPES } from "./stacked-skews.ts";

/** By feature, a weight for each class. The last class is "no column". */
export type Weights = Map<number, number[]>;

/** Below this probability a column is taken to be absent. */
export const THRESHOLD = 0.2;

const BIAS = -1;
const EPOCHS = 40;
const RATE = 0.5;
const L2 = 1e-3;

function vectorOf({ bags }: Description): [feature: number, value: number][] {
  const features = FEATURE_TYPES.flatMap((type, offset) => {
    const bag = bags[BAGS.indexOf(type)]!;
    const total = totalOf(bag);
    return bag.map((each): [number, number] => [
      idOf(each) * FEATURE_TYPES.length + offset,
      Math.sqrt(countOf(each) / total),
    ]);
  });
  return [[BIAS, 1], ...features];
}

function softmax(weights: Weights, vector: [number, number][], classes: number): number[] {
  const logits = Array.from({ length: classes }, (_, at) =>
    sum(vector, ([feature, value]) => (weights.get(feature)?.[at] ?? 0) * value),
  );
  const highest = Math.max(...logits);
  const total = sum(logits, (logit) => Math.exp(logit - highest));
  return logits.map((logit) => Math.exp(logit - highest) / total);
}

export function fitLogistic(examples: { field: Description; answer: number }[], classes: number): Weights {
  const weights: Weights = new Map();
  const vectors = examples.map(({ field }) => vectorOf(field));
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const rate = RATE / Math.sqrt(1 + epoch);
    vectors.forEach((vector, at) => {
      const errors = softmax(weights, vector, classes).map(
        (probability, answer) => probability - Number(answer === examples[at]!.answer),
      );
      for (const [feature, value] of vector) {
        const row = entry(weights, feature, () => new Array<number>(classes).fill(0));
        for (let answer = 0; answer < classes; answer++)
          row[answer]! -= rate * (errors[answer]! * value + L2 * row[answer]!);
      }
    });
  }
  return weights;
}

export function classProbabilities(weights: Weights, field: Description, classes: number): number[] {
  return softmax(weights, vectorOf(field), classes);
}
