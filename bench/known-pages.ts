// Pages of known templates, beside the rivals.
import { groupBy } from "../src/util/collections.ts";
import { readBothWays, sampleOf } from "./both-ways.ts";
import { hasKnown, isPage, prepared } from "./corpora.ts";
import { exactly, headline, printTable, say, share } from "./report.ts";
import { RIVALS } from "./rivals.ts";
import { byCorpus, count, each, total } from "./totals.ts";
import { valuesFound } from "./values-found.ts";

const LARGE_BYTES = 50_000;

const byLandmarks = ({ result }) => result.signature === null;
const isLarge = ({ body }) => body.length >= LARGE_BYTES;

export async function knownPages({ arena, corpora, rounds }) {
  const [entries, shares] = [[], []];
  for (const found of corpora) {
    if (!hasKnown(found, isPage)) continue;
    const corpus = await prepared(found);
    const pages = await readBothWays(arena, corpus, isPage);
    const timed = sampleOf(pages.filter(({ selectors }) => selectors.length > 0));
    for (const documents of groupBy(timed, (page) => `${isLarge(page)} ${byLandmarks(page)}`).values()) {
      const contestants = ["gleaner", "whole", ...Object.keys(RIVALS)];
      entries.push({ corpus, model: corpus.model, documents, contestants });
    }
    if (timed.length) shares.push({ corpus, pages, timed });
  }
  say("Timing known pages");
  const raced = await arena.race(entries, rounds);
  printTable(
    "Known pages, ms each",
    byCorpus(raced, (own) => ({
      Gleaner: each(own, "gleaner"),
      "Gleaner, in full": each(own, "whole"),
      ...Object.fromEntries(Object.entries(RIVALS).map(([rival, name]) => [name, each(own, rival)])),
    })),
  );
  printTable("Read by landmarks", [
    ...shares.map(({ corpus, pages }) => landmarkShares(corpus.name, pages)),
    ...(shares.length > 1 ? [landmarkShares("all", ...shares.map(({ pages }) => pages))] : []),
  ]);
  const checks = [];
  for (const { corpus, timed } of shares) checks.push(await valuesFound(arena, corpus, timed));
  printTable("Labelled values found on the timed pages", checks);

  const large = raced.filter(({ documents }) => isLarge(documents[0]));
  const skimmed = large.filter(({ documents }) => byLandmarks(documents[0]));
  return [
    ...faster("A known page of 50 KB or more", large, "gleaner", ["rewriter", "linkedom"]),
    ...faster("Those of them read by landmarks", skimmed, "gleaner", ["rewriter", "linkedom"]),
    ...faster("A known page read in full", raced, "whole", ["cheerio", "linkedom"]),
  ];
}

function faster(work, entries, contestant, rivals) {
  return (entries.length ? rivals : []).map((rival) => {
    const ratio = total(entries, rival) / total(entries, contestant);
    const measured = `${exactly(ratio)} as fast as ${RIVALS[rival]}`;
    return headline(`${work} (${count(entries)} pages)`, measured);
  });
}

function landmarkShares(Corpus, ...corpora) {
  const pages = corpora.flat();
  const large = pages.filter(isLarge);
  const templates = corpora.flatMap((own) => [
    ...groupBy(own, ({ source, result }) => `${source} ${result.template}`).values(),
  ]);
  return {
    Corpus,
    "Known pages": share(pages.filter(byLandmarks).length, pages.length),
    "Of 50 KB or more": share(large.filter(byLandmarks).length, large.length),
    Templates: share(templates.filter((own) => own.some(byLandmarks)).length, templates.length),
  };
}
