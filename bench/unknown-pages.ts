// Pages of sites for which the model has no rules, beside linkedom's parse of them.
import { isPage, prepared, split } from "./corpora.ts";
import { exactly, headline, printTable, say, times } from "./report.ts";
import { byCorpus, count, each, total } from "./totals.ts";

const ALIGNED_PAGES = 20;

/** `choose` makes heats of a corpus's held-out pages, which it gets by source. */
const unknownPages =
  (work, contestant, choose) =>
  async ({ arena, corpora, rounds }) => {
    const entries = [];
    for (const found of corpora) {
      if (choose(found.sources.map((source) => split(source).heldOut.filter(isPage))).length === 0) continue;
      const corpus = await prepared(found);
      for (const documents of choose(corpus.sources.map(({ documents }) => documents.filter(isPage)))) {
        entries.push({ corpus, model: corpus.model, documents, contestants: [contestant, "parse"] });
      }
    }
    if (entries.length === 0) return [];
    say(`Timing unknown pages, ${contestant}`);
    const raced = await arena.race(entries, Math.min(rounds, 3));
    const ratioOf = (own) => total(own, contestant) / total(own, "parse");
    printTable(
      `Unknown pages, ${contestant}, ms each`,
      byCorpus(raced, (own) => ({
        Gleaner: each(own, contestant),
        "linkedom's parse": each(own, "parse"),
        Ratio: times(ratioOf(own)),
      })),
    );
    const ratio = ratioOf(raced);
    return [headline(`${work} (${count(raced)} pages)`, `${exactly(ratio)} linkedom's parse`)];
  };

export const pagesAlone = unknownPages("One page of an unknown site", "alone", (sources) =>
  [sources.flatMap((pages) => pages.slice(0, 1))].filter((pages) => pages.length > 0),
);

export const pagesAligned = unknownPages(`${ALIGNED_PAGES} pages of an unknown site, aligned`, "aligned", (sources) =>
  sources.filter((pages) => pages.length >= ALIGNED_PAGES).map((pages) => pages.slice(0, ALIGNED_PAGES)),
);
