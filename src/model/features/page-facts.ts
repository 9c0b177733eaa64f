import { hostOf } from "../../document/read.ts";
import {
  type Document,
  derived,
  elementOf,
  Flag,
  isLeaf,
  leafCount,
  type Node,
  type Range,
  type Span,
  textOf,
} from "../../document/tree.ts";
import { blocksOf, proseOf } from "../../template/blocks.ts";
import { headlineOf, squeezedLeaves } from "../../template/headline.ts";
import { lineAround } from "../../template/mentions.ts";
import { wordingOf } from "../../template/personal.ts";
import { linkCounts, repetitionsOf } from "../../template/repetition.ts";
import { surroundingsOf } from "../../template/surroundings.ts";
import { entry } from "../../util/collections.ts";
import { mix } from "../../util/hash.ts";
import { squeeze } from "../../util/squeeze.ts";
import type { MentionType } from "../../values/types.ts";
import { Markup } from "./markup.ts";
import { NumberMap } from "./number-map.ts";
import { wordHashesOf } from "./words.ts";

/** The strong mentions of one type in the shown text, their values, and how often each value occurs. */
export interface Neighbours {
  spans: Span[];
  keys: string[];
  counts: Map<string, number>;
  /** The different values, smallest first. */
  ordered: string[];
}

/** One value of a field, with all that describing it looks up again and again. */
export interface FieldValue {
  document: Document;
  facts: Facts;
  span: Span;
  line: Range;
}

/** How often one text, without case and punctuation, stands in a document, and in which leaf first. */
interface Echoes {
  shown: number;
  embedded: number;
  firstLeaf: number;
}

/** What the classifier needs to know about a document as a whole. */
export interface Facts {
  around: ReturnType<typeof surroundingsOf>;
  wording: string;
  markup: Markup;
  neighbours: Map<MentionType, Neighbours>;
  /** By leaf. This, the title and its parts, and the headline's text are squeezed. */
  squeezed: string[];
  title: string;
  titleWords: NumberMap;
  titleParts: string[];
  headline: Node;
  headlineText: string;
  /** The path of the page's URL, and the names of its site. */
  address: string;
  siteNames: string[];
  /** The first text of the page's running text. */
  firstProse: number;
  echoes: Map<string, Echoes>;
  wordCounts: NumberMap;
  asides: Uint8Array;
  repetitions: Uint8Array;
  linksBefore: Int32Array;
  lookalikes: { keys: number[]; counts: NumberMap; ranks: number[] };
}

const MAX_COUNTED_TEXT = 200_000;

/** Words by which sites name what is not the page's own record. */
const ASIDE =
  /relat|similar|recomm|recomend|suggest|sidebar|footer|menu|(?:^|[^a-z])(?:nav|ads?(?![a-z]))|comment|review|carousel|slider|promo|advert|sponsor|banner|cookie|modal|popup|newsletter|also|other|recent/i;

export function fieldValueOf(document: Document, span: Span): FieldValue {
  return { document, facts: factsOf(document), span, line: lineAround(document, span.start) };
}

export const factsOf = derived((document): Facts => {
  const squeezed = squeezedLeaves(document);
  const headline = headlineOf(document);
  const { container } = proseOf(document);
  return {
    around: surroundingsOf(document),
    wording: wordingOf(document),
    markup: new Markup(document),
    neighbours: new Map<MentionType, Neighbours>(),
    squeezed,
    title: squeeze(document.title),
    titleWords: countWords(document.title),
    titleParts: document.title
      .split(/\s[-–—/]\s|[|:·•(),;»]|\s(?:at|by|in)\s/)
      .map(squeeze)
      .filter((part) => part),
    headline,
    headlineText: squeezed[headline.firstLeaf] ?? "",
    address: squeeze(URL.parse(document.baseUrl ?? "")?.pathname ?? ""),
    siteNames: siteNamesOf(document),
    firstProse: blocksOf(document).find(({ prose, start }) => prose && start >= container.start)?.firstLeaf ?? 0,
    echoes: echoesOf(document.leaves, squeezed),
    wordCounts: countWords(document.text.slice(0, Math.min(document.body.end, MAX_COUNTED_TEXT))),
    asides: asidesOf(document),
    repetitions: repetitionsOf(document),
    linksBefore: linkCounts(document),
    lookalikes: lookalikesOf(document),
  };
});

function siteNamesOf(document: Document): string[] {
  const host = (document.host ?? hostOf(document.baseUrl) ?? "").split(".").slice(0, -1);
  const declared = document.nodes.filter(({ name }) => name === "og:site_name").map((node) => textOf(document, node));
  return [...host, ...declared].map(squeeze).filter(({ length }) => length > 3);
}

function countWords(text: string): NumberMap {
  const words = wordHashesOf(text);
  const counts = new NumberMap(words.length / 4);
  for (const word of words) counts.add(word);
  return counts;
}

function echoesOf(leaves: Node[], squeezed: string[]): Map<string, Echoes> {
  const echoes = new Map<string, Echoes>();
  for (const { firstLeaf, flags } of leaves) {
    const ofText = entry(echoes, squeezed[firstLeaf]!, () => ({ shown: 0, embedded: 0, firstLeaf }));
    if (flags & Flag.embedded) ofText.embedded++;
    else ofText.shown++;
  }
  return echoes;
}

/** For each node, how many nodes have its path and class and its parent's class, and how many of them come before it. */
function lookalikesOf(document: Document) {
  const around = surroundingsOf(document);
  const counts = new NumberMap(document.nodes.length / 8);
  const keys = document.nodes.map((node) => {
    const { parent } = elementOf(node);
    return mix(mix(node.path, around.kind(node)), parent ? around.kind(parent) : 0);
  });
  return { keys, counts, ranks: keys.map((key) => counts.add(key) - 1) };
}

/** For each node, how many of the elements around it are named as asides. */
function asidesOf({ nodes, body }: Document): Uint8Array {
  const asides = new Uint8Array(nodes.length);
  const verdicts = new Map<string, boolean>();
  const saysAside = (name: string) => name !== "" && entry(verdicts, name, () => ASIDE.test(name));
  for (const node of nodes) {
    if (!node.parent) continue;
    const isPart = !isLeaf(node) && leafCount(node) < 0.6 * leafCount(body);
    const isAside = isPart && (saysAside(node.classes) || saysAside(node.id));
    asides[node.index] = asides[node.parent.index]! + Number(isAside);
  }
  return asides;
}
