import { maxBy, spread, sum } from "../src/util/collections.ts";
import { hasKnown, isPage, prepared } from "./corpora.ts";

const PAGES = 20;

const bytesOf = (documents) => sum(documents, ({ body }) => body.length);

export const largest = (corpora) => maxBy(corpora, ({ sources }) => sum(sources, ({ documents }) => documents.length));

/** What the interfaces are timed on: held-out documents of the largest source of the largest corpus, pages if any. */
export async function workloadOf(corpora) {
  const having = (isWanted) => largest(corpora.filter((corpus) => hasKnown(corpus, isWanted)));
  const corpus = having(isPage) ?? having(() => true);
  if (!corpus) throw new Error("No source has enough documents: it takes six, three of them labelled.");
  const { name, model, sources } = await prepared(corpus);
  const source = maxBy(sources, ({ isKnown, documents }) => (isKnown ? bytesOf(documents) : 0));
  const documents = spread(source.documents, PAGES);
  const bytes = bytesOf(documents) / documents.length;
  return {
    model,
    source: source.name,
    documents,
    bytes,
    described: `pages of ${Math.round(bytes / 1000)} KB from ${name}`,
  };
}
