// A weight for each hashed word, by logistic regression over lists of rows. It goes on learning as sources are added,
// where a profile only averages them.
import { memoize, topBy } from "../../util/collections.ts";
import { type Bag, countOf, entryOf, forSaltedIds, ID_COUNT, idOf, MAX_COUNT } from "../features/bag.ts";
import { NumberMap } from "../features/number-map.ts";
import { WORD_WEIGHTS } from "../tuning.ts";
import { gradientsOf, type Lists, softmax } from "./softmax.ts";

/** One source's lists, with the ids of each row's words. */
export interface WordLists extends Lists {
  words: Int32Array[];
}

/** In a bag, a weight is kept as a count: so many steps from the middle. */
const STEP = 1 / 256;
const MIDDLE = (MAX_COUNT + 1) / 2;

export function fitWordWeights(sources: WordLists[]): Bag {
  if (sources.length < WORD_WEIGHTS.minSources) return [];
  const counts = sourcesByWord(sources);
  const weights = new Float32Array(ID_COUNT);
  const squares = new Float32Array(ID_COUNT).fill(WORD_WEIGHTS.damping);
  const longest = Math.max(...sources.map(({ targets }) => targets.length));
  const [logits, gradients] = [new Float64Array(longest), new Float32Array(longest)];
  for (let epoch = 0; epoch < WORD_WEIGHTS.epochs; epoch++) {
    for (const { ends, targets, words, weights: ofLists } of sources) {
      for (let list = 0, start = 0; list < ends.length; start = ends[list++]!) {
        const end = ends[list]!;
        for (let row = start; row < end; row++) {
          const ids = words[row]!;
          let total = WORD_WEIGHTS.bias;
          for (let at = 0; at < ids.length; at++) total += weights[ids[at]!]!;
          logits[row] = total;
        }
        softmax(logits, logits, start, end);
        gradientsOf(logits, targets, gradients, start, end);
        for (let row = start; row < end; row++) {
          const gradient = gradients[row]! * ofLists[list]!;
          if (Math.abs(gradient) < 0.002) continue;
          for (const id of words[row]!) {
            // What one source alone has is that source's own, and may be one person's.
            if (counts[id]! < WORD_WEIGHTS.minSources) continue;
            squares[id]! += gradient * gradient;
            weights[id]! -= (WORD_WEIGHTS.rate * gradient) / Math.sqrt(squares[id]!);
          }
        }
      }
    }
  }
  const heavy: number[] = [];
  for (let id = 0; id < ID_COUNT; id++) if (Math.abs(weights[id]!) >= WORD_WEIGHTS.least) heavy.push(id);
  return topBy(heavy, (id) => Math.abs(weights[id]!), WORD_WEIGHTS.kept).map((id) =>
    entryOf(id, Math.max(0, Math.round(MIDDLE + weights[id]! / STEP))),
  );
}

const distinctWords = memoize(({ words }: WordLists) => {
  const seen = new Set<number>();
  for (const ids of words) for (const id of ids) seen.add(id);
  return Int32Array.from(seen);
});

function sourcesByWord(sources: WordLists[]): Uint8Array {
  const counts = new Uint8Array(ID_COUNT);
  for (const source of sources) for (const id of distinctWords(source)) counts[id] = Math.min(255, counts[id]! + 1);
  return counts;
}

export const mapOfWeights = (bag: Bag): NumberMap =>
  NumberMap.from(new Map(bag.map((each) => [idOf(each), (countOf(each) - MIDDLE) * STEP])));

export const weightsIn = memoize(mapOfWeights);

/** For each row, the logit that its words give. */
export function weighWords(known: NumberMap, words: number[][]): Float64Array {
  return Float64Array.from(words, (ids) => {
    let total = WORD_WEIGHTS.bias;
    for (let at = 0; at < ids.length; at++) total += known.get(ids[at]!);
    return total;
  });
}

/** The same for rows of bags, without making a list of each row's ids. */
export function weighBags(weights: Bag, rows: Bag[][]): Float64Array {
  const known = weightsIn(weights);
  const logits = new Float64Array(rows.length).fill(WORD_WEIGHTS.bias);
  let row = 0;
  const weigh = (id: number) => {
    logits[row]! += known.get(id);
  };
  for (; row < rows.length; row++) forSaltedIds(rows[row]!, weigh);
  return logits;
}
