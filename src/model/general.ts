// The general model: what all corpora together teach about any column, and what every domain starts from.

import { fromBase64 } from "@exodus/bytes/base64.js";
import { z } from "zod";
import packed from "../../models/general.json" with { type: "json" };
import { own } from "../util/collections.ts";
import { lazy } from "../util/text.ts";
import { boostedShape } from "./classifiers/boosted.ts";
import { openRanker } from "./classifiers/ranker.ts";
import { openFile } from "./file/envelope.ts";
import { Ensemble, integersShape } from "./learning/trees.ts";
import { BLOCK_FEATURES } from "./long-text/block-features.ts";
import { blockModelShape } from "./long-text/block-model.ts";

export const generalShape = z.object({
  fields: boostedShape,
  blocks: blockModelShape,
  /** The words that the pages of any domain use. */
  words: integersShape.default([]),
});
export type General = z.infer<typeof generalShape>;

/** The general model, and for each domain that it learnt from, another that was learnt without it. */
export interface Prior {
  general: General;
  without: Record<string, General>;
}

/** It is bundled, so that any program can train, and can open a model whose classifier is outdated. */
export const shippedGeneral = lazy(() =>
  openFile("general", fromBase64(packed), (content) => generalShape.parse(content)),
);

export const isCurrent = ({ fields, blocks }: General): boolean =>
  openRanker(fields) !== undefined && Ensemble.open(blocks.trees, BLOCK_FEATURES) !== undefined;

/** The general model that has not seen a domain. */
export const generalWithout = ({ general, without }: Prior, domain: string | undefined): General =>
  (domain && own(without, domain)) || general;
