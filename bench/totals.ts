// Sums over raced entries: `{ corpus, documents, ms }`.
import { groupBy, sum } from "../src/util/collections.ts";

export const total = (entries, contestant) => sum(entries, ({ ms }) => ms[contestant]);
export const count = (entries) => sum(entries, ({ documents }) => documents.length);
export const each = (entries, contestant) => total(entries, contestant) / count(entries);
const kilobytes = (entries) => sum(entries, ({ documents }) => sum(documents, ({ body }) => body.length)) / 1000;

const sizeOf = (entries) => ({ Timed: count(entries), "KB each": kilobytes(entries) / count(entries) });
export const byCorpus = (entries, row) =>
  [...groupBy(entries, ({ corpus }) => corpus.name)].map(([Corpus, own]) => ({ Corpus, ...sizeOf(own), ...row(own) }));
