import { expect, test } from "vitest";
import { encodeModel, train } from "../../src/index.ts";
import { CORPUS_SITES, jobCorpus } from "../support/sites.ts";

test.each(["boosted", "forest", "skews", "logistic"])(
  "%s: the same corpus in any order gives the same bytes",
  async (method) => {
    const corpus = jobCorpus({ pages: 4, sites: CORPUS_SITES.slice(0, 3) });
    const sources = corpus.sources
      .toReversed()
      .map((source) => ({ ...source, documents: source.documents.toReversed() }));
    const bytesOf = async (given) => Buffer.from(encodeModel((await train(given, { method })).model));
    expect((await bytesOf({ ...corpus, sources })).equals(await bytesOf(corpus))).toBe(true);
  },
);
