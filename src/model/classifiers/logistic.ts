// The baseline of "Bootstrapping Information Extraction from Semi-structured Web Pages", 4.1: a regularised multiclass
// logistic regression over all features at once. Tens of thousands of sparse features rule out a dense library.
import { z } from "zod";
import { entry, own, sum } from "../../util/collections.ts";
import { countOf, idOf, totalOf } from "../features/bag.ts";
import { BAGS, type Description } from "../features/describe.ts";
import { IS_COLUMN } from "../profile.ts";
import { byThreshold, type Classifier } from "./classifier.ts";
import { FEATURE_TYPES, isPaperField, templatesOf } from "./stacked-skews.ts";

/** By feature, a weight for each class. The last class is "no column". */
type Weights = Map<number, number[]>;

/** Below this probability a column is taken to be absent. */
const THRESHOLD = 0.2;

const BIAS = -1;
const EPOCHS = 40;
const RATE = 0.5;
const L2 = 1e-3;

const shape = z.object({ weights: z.array(z.tuple([z.int(), z.array(z.number())])) });

export const logistic: Classifier<z.infer<typeof shape>> = {
  version: 1,
  followsWebPaper: true,
  shape,
  fit({ schema: { columns }, summaries }) {
    const examples = summaries
      .flatMap((summary) => templatesOf(summary).views)
      .flatMap(({ fields, matches }) =>
        fields.flatMap((field, at) => {
          const answer = columns.findIndex(({ key }) => (own(matches, key)?.[at] ?? 0) >= IS_COLUMN);
          return isPaperField(field) ? [{ field, answer: answer < 0 ? columns.length : answer }] : [];
        }),
      );
    return { weights: [...fitLogistic(examples, columns.length + 1)] };
  },
  open(stored) {
    const weights = new Map(stored.weights);
    return (column, _, fields, { columns }) => {
      const answer = columns.findIndex(({ key }) => key === column.key);
      const scoreOf = (field: Description) => softmax(weights, vectorOf(field), columns.length + 1)[answer]!;
      const scores = fields.map((field) => (isPaperField(field) ? scoreOf(field) : 0));
      return { scores, confidence: byThreshold(THRESHOLD), reasons: () => [] };
    };
  },
};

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

function fitLogistic(examples: { field: Description; answer: number }[], classes: number): Weights {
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
