import { type Document, derived, Flag, isLeaf, type Node, textOf } from "../document/tree.ts";
import { mean, sum, tally, topBy } from "../util/collections.ts";
import { hashText } from "../util/hash.ts";
import { stockWordsIn, withoutPrivateWords } from "./audience.ts";
import { holdsData } from "./personal.ts";
import { surroundingsOf } from "./surroundings.ts";
import { CLUSTERING } from "./tuning.ts";

/** Three views of a layout that fail apart: a wrapper changes the paths, a new style sheet the classes. */
const VIEWS = ["paths", "classes", "phrases"] as const;
type View = (typeof VIEWS)[number];

export type Fingerprint = Record<View, Set<number>>;
/** What nearly all documents of a template share, as hashes. */
export type Core = Record<View | "sentences", number[]>;

const CORE_SIZE = 64;
const LEADING_SENTENCES = 8;
const OPENING = /^\p{L}+ \p{L}\p{Ll}+/u;

function viewOf(read: (around: ReturnType<typeof surroundingsOf>, node: Node) => number) {
  return derived((document) => {
    const around = surroundingsOf(document);
    const hashes = new Set<number>();
    for (const node of document.nodes) {
      if (node.flags & (Flag.embedded | Flag.title)) break;
      const hash = read(around, node);
      if (hash) hashes.add(hash);
    }
    return hashes;
  });
}

const HASHES: Record<View, (document: Document) => Set<number>> = {
  paths: viewOf((_, node) => (isLeaf(node) ? node.path : 0)),
  classes: viewOf((around, node) => (node.classes ? around.kind(node) : 0)),
  phrases: viewOf((around, node) => (isLeaf(node) && around.isShort(node) ? around.phrase(node) : 0)),
};

export function fingerprintOf(document: Document): Fingerprint {
  return { paths: HASHES.paths(document), classes: HASHES.classes(document), phrases: HASHES.phrases(document) };
}

/** From 0 to 1. Phrases hold data too, so they decide only where there is little structure, as in plain text. */
export function similarity(a: Fingerprint, b: Fingerprint): number {
  let [total, weights] = [0, 0];
  for (const view of VIEWS) {
    const shared = sum(a[view], (item) => Number(b[view].has(item)));
    const union = a[view].size + b[view].size - shared;
    if (!union) continue;
    const weight = view === "phrases" ? CLUSTERING.weight.phrases : Math.min(union - 1, CLUSTERING.weight.structure);
    total += weight * (view === "phrases" ? Math.sqrt(shared / union) : shared / union);
    weights += weight;
  }
  return weights ? total / weights : 1;
}

export function coreOf(documents: Document[]): Core {
  const common = (itemsOf: (document: Document) => Iterable<number>) =>
    [...tally(documents.flatMap((document) => [...new Set(itemsOf(document))]))]
      .filter(([, count]) => count >= CLUSTERING.coreShare * documents.length)
      .map(([item]) => item)
      .sort((a, b) => a - b)
      .slice(0, CORE_SIZE);
  return {
    paths: common((document) => fingerprintOf(document).paths),
    classes: common((document) => fingerprintOf(document).classes),
    phrases: common(labelLikePhrases),
    sentences: common(leadingSentences),
  };
}

/** The share of a core that a document has, in one view. */
export function fitIn(view: View, core: Core, document: Document): number {
  const hashes = HASHES[view](document);
  return core[view].length ? sum(core[view], (item) => Number(hashes.has(item))) / core[view].length : 1;
}

export function meanFit(core: Core, document: Document): number {
  return mean(VIEWS, (view) => fitIn(view, core, document));
}

/** Whether the fit is at least `share` without the worst view, since a redesign may have changed that. */
export function fits(core: Core, document: Document, share: number): boolean {
  const telling = VIEWS.filter((view) => core[view].length > 2);
  if (!telling.length) return meanFit(core, document) >= share;
  const counted = Math.max(1, telling.length - 1);
  const reaches = (views: View[]) => {
    const fitsOfViews = views.map((view) => fitIn(view, core, document));
    return mean(topBy(fitsOfViews, Number, counted), Number) >= share;
  };
  // Phrases come last and cost most, and the other views are usually enough.
  return reaches(telling.slice(0, counted)) || reaches(telling);
}

/**
 * A mail's sentences, each as its lower-case words: names, places and codes do not count.
 * Mail types that share a layout, such as a booking and its cancellation, differ in these.
 */
const sentencesOf = derived((document): string[] => {
  if (document.kind !== "mail") return [];
  const shown = document.leaves.filter((leaf) => !(leaf.flags & (Flag.embedded | Flag.hidden | Flag.link)));
  const subject = shown.at(-1)?.flags === Flag.title ? shown.splice(-1) : [];
  return [...subject, ...shown].flatMap((leaf) => {
    // "lundi 9 mars" is a date, and no sentence.
    if (leaf.end - leaf.start < 32 && /\d \p{Ll}/u.test(textOf(document, leaf))) return [];
    const words =
      textOf(document, leaf)
        .slice(0, 200)
        .match(/(?<!\S)\p{Ll}{3,}(?![\w@-]|\.\w)/gu) ?? [];
    // A headline's opening words count in any case: German nouns and first words have capitals.
    const opening = leaf.flags & (Flag.title | Flag.heading) ? OPENING.exec(textOf(document, leaf))?.[0] : undefined;
    const isGreeting = opening && document.addressees.some((name) => name.includes(opening.split(" ")[1]!));
    const all = opening && !isGreeting ? [opening, ...words] : words;
    return all.length >= (leaf.flags & (Flag.title | Flag.heading | Flag.bold) ? 1 : 2) ? [all.join(" ")] : [];
  });
});

/** What may be stored of a sentence that few were sent. */
const stockOf = (words: string) => stockWordsIn(words).join(" ");

export function leadingSentences(document: Document): number[] {
  const leading = sentencesOf(document).slice(0, LEADING_SENTENCES);
  return leading
    .map((words) => (withoutPrivateWords(document, words) === words ? words : stockOf(words)))
    .filter(Boolean)
    .map((words) => hashText(words));
}

/** One missing sentence is an optional one; two make another type of mail. */
export function lacksSentences(document: Document, sentences: number[]): boolean {
  if (sentences.length < 2) return false;
  const has = new Set(sentencesOf(document).flatMap((words) => [hashText(words), hashText(stockOf(words))]));
  return sum(new Set(sentences), (sentence) => Number(!has.has(sentence))) >= 2;
}

function labelLikePhrases(document: Document): number[] {
  const around = surroundingsOf(document);
  return document.leaves
    .slice(0, document.body.endLeaf)
    .filter((leaf) => around.isShort(leaf) && around.phrase(leaf) && !holdsData(document, leaf.start, leaf.end))
    .map((leaf) => around.phrase(leaf));
}
