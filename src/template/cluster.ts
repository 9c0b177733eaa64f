import { type Document, derived } from "../document/tree.ts";
import { maxBy } from "../util/collections.ts";
import { hashText } from "../util/hash.ts";
import { fingerprintOf, lacksSentences, leadingSentences, similarity } from "./fingerprint.ts";
import { wordingOf } from "./personal.ts";
import { hashWords } from "./surroundings.ts";
import { CLUSTERING } from "./tuning.ts";

/** A newcomer is compared with this many members of each of this many clusters, which keeps clustering linear. */
const COMPARED = { members: 4, clusters: 64 };

/** The phrases of the first or second of two documents, or a stand-in that gives a bound on their likeness. */
type Wording = (document: Document, side: 0 | 1) => Set<number>;
const SAME_WORDING: Wording = () => new Set([0]);
const OTHER_WORDING: Wording = (_, side) => new Set([side]);

export const contentHash = derived((document) => hashText(document.text));

/** Puts documents in an order that depends on their content alone. */
export function inContentOrder<T extends { document: Document }>(items: readonly T[]): T[] {
  return items.toSorted((a, b) => contentHash(a.document) - contentHash(b.document));
}

/** The cluster that a document belongs to, if there is one yet. */
export function nearestCluster<T extends { document: Document }>(clusters: T[][], document: Document): T[] | undefined {
  const compared = (cluster: T[]) => cluster.slice(0, COMPARED.members).map((member) => member.document);
  const reaches = (cluster: T[], wording: Wording) =>
    compared(cluster).some((member) => likeness(member, document, wording) >= CLUSTERING.minSimilarity);
  // A mail's wording takes every annotator to find, and the layout mostly decides whatever the wording is.
  const possible = clusters.slice(-COMPARED.clusters).filter((cluster) => reaches(cluster, SAME_WORDING));
  if (possible.length === 1 && reaches(possible[0]!, OTHER_WORDING)) return possible[0];
  const best = maxBy(possible, (cluster) =>
    Math.max(...compared(cluster).map((member) => likeness(member, document, phrasesOf))),
  );
  return best && reaches(best, phrasesOf) ? best : undefined;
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

function likeness(a: Document, b: Document, wording: Wording): number {
  if (a.kind !== b.kind) return 0;
  if (lacksSentences(a, leadingSentences(b)) && lacksSentences(b, leadingSentences(a))) return 0;
  return similarity({ ...fingerprintOf(a), phrases: wording(a, 0) }, { ...fingerprintOf(b), phrases: wording(b, 1) });
}

/** Most lines of a mail hold data, which would make two mails of one template look unlike. */
const phrasesOf = derived((document) =>
  document.kind === "mail"
    ? new Set(document.leaves.map(({ start, end }) => hashWords(wordingOf(document).slice(start, end))))
    : fingerprintOf(document).phrases,
);
