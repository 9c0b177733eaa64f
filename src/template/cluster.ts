import { maxBy, memoize } from "../collections.ts";
import type { Document } from "../document/tree.ts";
import { hashText } from "../hash.ts";
import { fingerprintOf, lacksStatements, leadingStatements, similarity } from "./fingerprint.ts";
import { wordingOf } from "./personal.ts";
import { hashWords } from "./surroundings.ts";

const MIN_SIMILARITY = 0.5;
/** A newcomer is compared with this many members of each of this many clusters, which keeps clustering linear. */
const COMPARED = { members: 4, clusters: 64 };

export const contentHash = memoize((document: Document) => hashText(document.text));

/** Puts documents in an order that depends on their content alone. */
export function inContentOrder<T extends { document: Document }>(items: readonly T[]): T[] {
  return items.toSorted((a, b) => contentHash(a.document) - contentHash(b.document));
}

/** The cluster that a document belongs to, if there is one yet. */
export function nearestCluster<T extends { document: Document }>(clusters: T[][], document: Document): T[] | undefined {
  const scored = clusters.slice(-COMPARED.clusters).map((cluster) => ({
    cluster,
    score: Math.max(...cluster.slice(0, COMPARED.members).map((member) => likeness(member.document, document))),
  }));
  const best = maxBy(scored, ({ score }) => score);
  return best && best.score >= MIN_SIMILARITY ? best.cluster : undefined;
}

/** Groups one source's documents into templates. Their order plays no part. */
export function clusterDocuments<T extends { document: Document }>(items: readonly T[]): T[][] {
  const clusters: T[][] = [];
  for (const item of inContentOrder(items)) {
    const cluster = nearestCluster(clusters, item.document);
    if (cluster) cluster.push(item);
    else clusters.push([item]);
  }
  return clusters;
}

function likeness(a: Document, b: Document): number {
  if (a.kind !== b.kind) return 0;
  if (lacksStatements(a, leadingStatements(b)) && lacksStatements(b, leadingStatements(a))) return 0;
  return similarity(withoutData(a), withoutData(b));
}

/** Most lines of a mail hold data, which would make two mails of one template look unlike. */
const withoutData = memoize((document: Document) => {
  if (document.kind !== "mail") return fingerprintOf(document);
  const phrases = document.leaves.map(({ start, end }) => hashWords(wordingOf(document).slice(start, end)));
  return { ...fingerprintOf(document), phrases: new Set(phrases) };
});
