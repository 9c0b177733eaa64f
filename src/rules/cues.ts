import { columnOf, nearCell } from "../document/tables.ts";
import {
  CUT,
  type Document,
  derived,
  elementOf,
  Flag,
  isLeaf,
  type Node,
  nodesByPath,
  type Range,
  type Span,
  textOf,
} from "../document/tree.ts";
import { stockWordsIn } from "../template/audience.ts";
import { lineAround } from "../template/mentions.ts";
import { xpathHashes } from "../template/signature.ts";
import { hashWords, type Surroundings, shapeOf, surroundingsOf } from "../template/surroundings.ts";
import { add } from "../util/collections.ts";
import { hashText, mix } from "../util/hash.ts";

/** One independent sign by which a place is known again. Its value is a hash; 0 says that the sign is missing. */
interface Definition {
  weight: number;
  /** Cues that a redesign breaks together. */
  family?: "classes" | "paths";
  /** Set for cues that only count positions. */
  counts?: boolean;
  /** Set for cues that depend on the rest of the page. Says whether an excerpt hides if this node's is `hash`. */
  isUnseen?: (document: Document, node: Node, hash: number) => boolean;
  /** Set for cues that are the same for all nodes with one path. */
  followsPath?: boolean;
  /** Set for cues that are so cheap that storing them would cost more. */
  isCheap?: boolean;
  ofNode?: (document: Document, node: Node) => number;
  /** For cues that tell the values within one node apart. `rank` is the span's place among them. */
  ofSpan?: (document: Document, span: Span, rank: number) => number;
  /** The text that the hash is made of. */
  wording?: (document: Document, span: Span) => Range | undefined;
}

export type Cue = Definition & { slot: number };

const NEARBY = 32;
/** The state that the markup itself gives a node. What only a class conceals has the cue `styling`. */
const stateOf = ({ flags }: Node) =>
  (flags & Flag.plainlyHidden ? Flag.hidden : 0) |
  (flags & Flag.plainlyStruck ? Flag.struck : 0) |
  (flags & (Flag.embedded | Flag.title));

function ancestor(node: Node, levels: number): Node | undefined {
  let found: Node | undefined = elementOf(node);
  for (let level = 0; level < levels; level++) found = found?.parent;
  return found;
}

function enclosing(node: Node, has: (node: Node) => unknown, nth = 0): Node | undefined {
  let left = nth;
  for (let found = elementOf(node).parent; found; found = found.parent) if (has(found) && left-- === 0) return found;
  return undefined;
}

const hashName = (name: string | undefined) => (name ? hashText(name.replace(/\d+/g, "")) : 0);

const ABSOLUTE = { family: "paths", isCheap: true } as const;
const isEmbedded = (node: Node) => (node.flags & Flag.embedded) !== 0;
/** An excerpt lacks some blocks of embedded data. */
const isUncounted = (node: Node | undefined) => node?.depth === 2 && isEmbedded(node);

function isHeadingUnseen(document: Document, node: Node): boolean {
  return document.text.lastIndexOf(CUT, node.start) >= (surroundingsOf(document).heading(node)?.start ?? 0);
}

function nthAt(levels: number): Definition {
  return {
    weight: 0.6,
    counts: true,
    isCheap: true,
    isUnseen: (_, node) => isUncounted(ancestor(node, levels)),
    ofNode: (_, node) => (ancestor(node, levels)?.nth ?? -1) + 1,
  };
}

function outerClass(nth: number): Definition {
  const ofNode = (document: Document, node: Node) => {
    const outer = enclosing(node, ({ classes }) => classes, nth);
    return outer ? surroundingsOf(document).kind(outer) : 0;
  };
  return { weight: nth ? 1 : 1.5, family: "classes", ofNode };
}

function neighbour(weight: number, find: (around: Surroundings, node: Node) => Node | undefined): Definition {
  return {
    weight,
    ofNode: (document, node) => surroundingsOf(document).phrase(find(surroundingsOf(document), node)),
    wording: (document, { node }) => find(surroundingsOf(document), node),
  };
}

function wordsAt(weight: number, find: (document: Document, span: Span) => Range | undefined): Definition {
  const ofSpan: Definition["ofSpan"] = (document, span) => {
    const range = find(document, span);
    return range ? hashWords(textOf(document, range)) : 0;
  };
  return { weight, ofSpan, wording: find };
}

function matchIn(document: Document, start: number, end: number, pattern: RegExp): Range | undefined {
  const match = pattern.exec(document.text.slice(start, end));
  return match ? { start: start + match.index, end: start + match.index + match[0].length } : undefined;
}

const shapeAt = (document: Document, leaf: Node | undefined) => (leaf ? hashText(shapeOf(textOf(document, leaf))) : 0);

/** For each node, how many nodes with its path and class came before it. */
const ordinals = derived(() => new Map<Node, number>());

function ordinalOf(document: Document, node: Node): number {
  const known = ordinals(document);
  if (!known.has(node)) {
    const counts = new Map<number, number>();
    for (const each of nodesByPath(document).get(node.path)!)
      known.set(each, add(counts, surroundingsOf(document).kind(each)));
  }
  return known.get(node)!;
}

/** An element that was emptied may have held like nodes, if it comes earlier and has the path of an ancestor. */
function isOrdinalUnseen(document: Document, node: Node, ordinal: number): boolean {
  if (ordinalOf(document, node) > ordinal) return false;
  for (let around: Node | undefined = node; around; around = around.parent) {
    const { index, path } = around;
    const isEmptied = (each: Node) =>
      each.index < index && each.children.length === 1 && document.text[each.start] === CUT;
    if (nodesByPath(document).get(path)!.some(isEmptied)) return true;
  }
  return isEmbedded(node);
}

/** Cheap cues come first, so that most nodes are ruled out before any text is looked at. */
const TABLE = {
  state: { weight: 2, isCheap: true, ofNode: (_, node) => stateOf(node) + 1 },
  styling: {
    weight: 1,
    family: "classes",
    isCheap: true,
    ofNode: (_, node) => (node.flags & (Flag.hidden | Flag.struck)) + 1,
  },
  tag: { weight: 1, followsPath: true, ofNode: (_, node) => hashText(elementOf(node).tag) },
  path: { weight: 1, ...ABSOLUTE, followsPath: true, ofNode: (_, node) => node.path },
  xpath: {
    weight: 0.6,
    ...ABSOLUTE,
    counts: true,
    isUnseen: (_, node) => isEmbedded(node),
    ofNode: (document, node) => xpathHashes(document)[node.index]!,
  },
  tail: {
    weight: 1.5,
    followsPath: true,
    ofNode: (_, node) => {
      const { tag, parent } = elementOf(node);
      return hashText(parent?.parent?.tag ?? "", hashText(parent?.tag ?? "", hashText(tag)));
    },
  },
  kind: { weight: 2, family: "classes", ofNode: (document, node) => surroundingsOf(document).kind(node) || 1 },
  classes: {
    weight: 1,
    family: "classes",
    ofNode: (_, node) => (elementOf(node).classes ? hashText(elementOf(node).classes.replace(/\d{3,}/g, "")) : 0),
  },
  name: { weight: 3, ofNode: (_, node) => hashName(elementOf(node).id || elementOf(node).name) },
  outerClass: outerClass(0),
  secondClass: outerClass(1),
  outerId: {
    weight: 1,
    ofNode: (_, node) => {
      const outer = enclosing(node, ({ id, name }) => id || name);
      return hashName(outer?.id || outer?.name);
    },
  },
  nthText: { weight: 0.6, counts: true, isCheap: true, ofNode: (_, node) => (isLeaf(node) ? node.nth + 1 : 0) },
  nth: nthAt(0),
  // A cell that reaches down from the row above moves the `nth` of the others, but not their column.
  column: {
    weight: 0.7,
    counts: true,
    ofNode: (_, node) => columnOf(nearCell(node)) + 1,
  },
  colspan: { weight: 0.3, ofNode: (_, node) => (nearCell(node) ? (nearCell(node)!.details?.cell?.colspan ?? 1) : 0) },
  nthParent: nthAt(1),
  nthGrandparent: nthAt(2),
  nthThird: nthAt(3),
  nthFifth: {
    weight: 0.6,
    isUnseen: (_, node) => isUncounted(ancestor(node, 4)) || isUncounted(ancestor(node, 5)),
    counts: true,
    ofNode: (_, node) => mix(ancestor(node, 4)?.nth ?? 0, ancestor(node, 5)?.nth ?? 0),
  },
  occurrence: {
    weight: 0.6,
    isUnseen: isOrdinalUnseen,
    isCheap: true,
    family: "classes",
    counts: true,
    ofNode: ordinalOf,
  },
  icon: { weight: 2, ofNode: (document, node) => hashName(document.leaves[node.firstLeaf]?.name) },
  label: neighbour(4, (around, node) => around.label(node)),
  // A mail's label that may not be stored still has words that may.
  stockLabel: {
    weight: 3,
    ofSpan: (document, { node, start }) => {
      if (document.kind !== "mail") return 0;
      const label =
        start > node.start
          ? { start: Math.max(node.start, start - NEARBY), end: start }
          : surroundingsOf(document).label(node);
      const words = label ? stockWordsIn(textOf(document, label)) : [];
      return words.length ? hashText(words.slice(-2).join(" ")) : 0;
    },
  },
  header: neighbour(4, (around, node) => around.header(node)),
  before: neighbour(2, (around, node) => around.before(node)),
  after: neighbour(2, (around, node) => around.after(node)),
  rowLead: neighbour(2, (around, node) => around.rowLead(node)),
  listLabel: neighbour(1, (around, node) => around.listLabel(node)),
  heading: { ...neighbour(1.2, (around, node) => around.heading(node)), isUnseen: isHeadingUnseen },
  shapeBefore: {
    weight: 0.4,
    ofNode: (document, node) => shapeAt(document, surroundingsOf(document).beside(node, -1)),
  },
  shapeAfter: { weight: 0.4, ofNode: (document, node) => shapeAt(document, surroundingsOf(document).beside(node, 1)) },
  lineLead: wordsAt(2, (document, span) => {
    const { start } = lineAround(document, span.start);
    return matchIn(document, start, Math.min(span.start, start + NEARBY), /\p{L}+/u);
  }),
  wordBefore: wordsAt(2.5, (document, { node, start }) =>
    matchIn(document, Math.max(node.start, start - NEARBY), start, /\p{L}+(?=[^\p{L}\p{N}]*$)/u),
  ),
  wordAfter: wordsAt(3, (document, { node, end }) =>
    matchIn(document, end, Math.min(node.end, end + NEARBY), /^[^\p{L}\p{N}]*\p{L}+/u),
  ),
  rank: { weight: 1, counts: true, ofSpan: (_, __, rank) => rank + 1 },
  opening: {
    weight: 0.8,
    ofSpan: (document, { node, start }) =>
      hashText(shapeOf(document.text.slice(Math.max(node.start, start - 2), start))),
  },
  shape: { weight: 0.5, ofSpan: (_, span) => hashText(shapeOf(span.text)) },
  hasDigit: { weight: 0.5, ofSpan: (_, span) => (/\d/.test(span.text) ? 2 : 1) },
  // Any number from 1500 to 2099 looks like a year.
  hasMonth: { weight: 0.5, ofSpan: (_, { mention }) => Number(mention?.hasMonth === true) },
} satisfies Record<string, Definition>;

export type CueName = keyof typeof TABLE;
export const CUE_NAMES = Object.keys(TABLE) as [CueName, ...CueName[]];
/** All cues get the same keys in the same order, so that the matcher's loop sees one shape. */
export const CUES = Object.fromEntries(
  CUE_NAMES.map((name, slot): [CueName, Cue] => {
    const { weight, family, counts, isUnseen, followsPath, isCheap, ofNode, ofSpan, wording }: Definition = TABLE[name];
    return [name, { slot, weight, family, counts, isUnseen, followsPath, isCheap, ofNode, ofSpan, wording }];
  }),
) as Record<CueName, Cue>;

const tables = derived((): (number[] | undefined)[] => new Array(CUE_NAMES.length));

/** Reads a node cue. Induction asks for each many times, and the columns of a template share most. */
export function nodeCue({ slot, isCheap, ofNode }: Cue, document: Document, node: Node): number {
  if (isCheap) return ofNode!(document, node);
  const all = tables(document);
  all[slot] ??= new Array(document.nodes.length);
  const table = all[slot];
  table[node.index] ??= ofNode!(document, node);
  return table[node.index]!;
}

export function cueValue(name: CueName, document: Document, span: Span, rank: number): number {
  return CUES[name].ofSpan?.(document, span, rank) ?? nodeCue(CUES[name], document, span.node);
}
