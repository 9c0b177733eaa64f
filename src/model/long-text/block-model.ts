// A long text is a choice of blocks: each is kept or dropped, so that a caption or an advert inside it is left out.

import { z } from "zod";
import type { Document, Range, Span } from "../../document/tree.ts";
import type { Column, Schema } from "../../schema/columns.ts";
import type { Block } from "../../template/blocks.ts";
import { blocksOf, spanOfBlocks } from "../../template/blocks.ts";
import { memoize, sum } from "../../util/collections.ts";
import { seededRandom } from "../../util/hash.ts";
import { bytesShape } from "../file/envelope.ts";
import { boost, joinTables, joinTrees } from "../learning/boosting.ts";
import { sigmoid } from "../learning/softmax.ts";
import { Ensemble, integersShape, treesShape, upTo } from "../learning/trees.ts";
import { fitWordWeights } from "../learning/word-weights.ts";
import { BLOCK_CHOICE, BLOCK_TREES } from "../tuning.ts";
import { BLOCK_FEATURES, candidateBlocks, describeBlocks, startOf } from "./block-features.ts";

export const blockModelShape = z.object({ trees: treesShape, words: integersShape });
export type BlockModel = z.infer<typeof blockModelShape>;

/** Some blocks of one source, each with whether the label has it and how much it weighs. */
export const blockSampleShape = z.object({
  rows: bytesShape,
  words: z.array(integersShape),
  targets: z.array(z.int()),
  weights: z.array(z.number()),
});
export type BlockSample = z.infer<typeof blockSampleShape>;

const SAMPLED = { documents: 4, blocks: 90 };
const FOLDS = 4;

/** `kept` are the blocks of each document's label. A block weighs by its length, as it does in the text. */
export function sampleBlocks(
  schema: Schema,
  column: Column,
  labelled: { document: Document; kept: Range[] }[],
): BlockSample {
  const parts = labelled.slice(0, SAMPLED.documents).map(({ document, kept }) => {
    const blocks = blocksOf(document);
    const starts = new Set(kept.map(({ start }) => start));
    const weightOf = ({ start, end, linked }: Block) => Math.sqrt(Math.min(600, end - start - 0.7 * linked) / 100);
    const candidates = candidateBlocks(document);
    const total = sum(candidates, (at) => weightOf(blocks[at]!));
    const random = seededRandom(blocks.length);
    const chanceOf = (block: Block) => Math.min(1, (SAMPLED.blocks * weightOf(block)) / total);
    const chosen = candidates.filter((at) => random() < chanceOf(blocks[at]!));
    const targets = chosen.map((at) => Number(starts.has(blocks[at]!.start)));
    // A long page is still one page.
    const weights = chosen.map((at) => weightOf(blocks[at]!) / chanceOf(blocks[at]!) / Math.sqrt(1 + total / 10));
    return { ...describeBlocks(schema, column, document, chosen), targets, weights, ends: [] };
  });
  const { rows, targets, weights } = joinTables(parts);
  return { rows, targets, weights, words: parts.flatMap(({ words }) => words) };
}

/** Adds to `start` what the sources' samples teach. From few sources, the words of `start` serve better than their own. */
export function fitBlockModel(samples: BlockSample[], start: BlockModel): BlockModel {
  const sources = samples.map((sample) => ({
    ...sample,
    rows: sample.rows.slice(),
    ends: sample.targets.map((_, row) => row + 1),
  }));
  const hasOwnWords = sources.length >= BLOCK_TREES.sourcesForWords;
  const lists = sources.map((source) => ({ ...source, words: source.words.map((ids) => new Int32Array(ids)) }));
  const heldOut = Array.from({ length: FOLDS }, (_, fold) =>
    hasOwnWords ? fitWordWeights(lists.filter((_, at) => at % FOLDS !== fold)) : start.words,
  );
  const logits = new Float64Array(sources.flatMap((source, at) => [...startOf(source, heldOut[at % FOLDS]!)]));
  const table = joinTables(sources);
  Ensemble.open(start.trees, BLOCK_FEATURES)!.addTo(logits, table.rows, upTo(logits.length));
  const trees = Math.min(BLOCK_TREES.most, Math.round(BLOCK_TREES.perRootOfSources * Math.sqrt(sources.length)));
  return {
    trees: joinTrees(start.trees, boost(table, BLOCK_FEATURES, logits, { ...BLOCK_TREES, trees })),
    words: hasOwnWords ? fitWordWeights(lists) : start.words,
  };
}

/** Undefined if the trees need a feature that is gone. */
const opened = memoize(({ trees, words }: BlockModel) => {
  const ensemble = Ensemble.open(trees, BLOCK_FEATURES);
  return ensemble && { ensemble, words };
});

/** The blocks that the first of the models which opens takes for the column, and how likely they are to be right. */
export function chooseBlocks(
  schema: Schema,
  column: Column,
  document: Document,
  model: BlockModel | undefined,
  general: () => BlockModel,
): { span: Span; confidence: number } | undefined {
  const { ensemble, words } = (model && opened(model)) ?? opened(general())!;
  const candidates = candidateBlocks(document);
  const blocks = candidates.map((at) => blocksOf(document)[at]!);
  const described = describeBlocks(schema, column, document, candidates);
  const logits = startOf(described, words);
  const all = upTo(blocks.length);
  const firstTrees = Math.round(BLOCK_CHOICE.early.trees * ensemble.size);
  ensemble.addTo(logits, described.rows, all, 0, firstTrees);
  const open = all.filter((at) => Math.abs(logits[at]!) < BLOCK_CHOICE.early.logit);
  ensemble.addTo(logits, described.rows, open, firstTrees);
  const chances = logits.map(sigmoid);
  const isKept = (at: number) => chances[at]! >= BLOCK_CHOICE.least;
  const kept = blocks.filter((_, at) => isKept(at));
  if (!kept.length) return undefined;
  const total = (share: (at: number) => number) =>
    sum(blocks.keys(), (at) => share(at) * (blocks[at]!.end - blocks[at]!.start));
  const expectedF1 =
    (2 * total((at) => (isKept(at) ? chances[at]! : 0))) / total((at) => Number(isKept(at)) + chances[at]!);
  return { span: spanOfBlocks(document, kept), confidence: expectedF1 ** BLOCK_CHOICE.power };
}
