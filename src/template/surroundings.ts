import { columnOf, headerAbove, nearCell } from "../document/tables.ts";
import {
  commonAncestor,
  type Document,
  derived,
  elementOf,
  Flag,
  leafCount,
  type Node,
  textOf,
} from "../document/tree.ts";
import { characterAt, Is } from "../util/characters.ts";
import { entry } from "../util/collections.ts";
import { hashText, mix } from "../util/hash.ts";

const MAX_LABEL_LENGTH = 48;
/** How many texts without a word ("-", "3") may stand between a node and its neighbour. */
const MAX_SKIPPED = 2;
/** The codes of `a`, `A`, `T`, `9` and a space, as shapes write them. */
const [LOWER, UPPER, TITLE, DIGIT, SPACE] = [97, 65, 84, 57, 32];
const MAX_ALTERNATIVES = 50;
const MAX_HEADER_ROWS = 4;
const MAX_GROUP = 5;
const LABEL_TAGS = new Set(["dt", "th", "label"]);
/** Two digits that cling to a word belong to it, as in "ISBN-13". */
const WORD = /(?<![\p{L}\p{N}])\p{L}+(?:(?<=\p{L}{4})-?\d\d)?(?![\p{L}\p{N}])/gu;

/** A hash of a text's words that ignores numbers, punctuation, case and plurals. 0 if there is no word. */
export function hashWords(text: string): number {
  let hash = 0;
  for (const word of text.toLowerCase().replace("(s)", "").match(WORD) ?? []) {
    hash = mix(hash, hashText(word.slice(0, word.length - endingOf(word))));
  }
  return hash;
}

/** The length of the ending by which a plural differs from its singular. */
function endingOf(word: string): number {
  const isLong = word.length > 4;
  switch (word[word.length - 1]) {
    case "s":
      return isLong && word.endsWith("ies") ? 3 : word.endsWith("es") ? 2 : 1;
    case "n":
      return isLong && word.endsWith("en") ? 2 : 0;
    case "y":
      return isLong ? 1 : 0;
    case "e":
      return 1;
    default:
      return 0;
  }
}

/** The outline of a text: `17:55 h` gives `9:9 a`, and any run of capitalised words `T`. */
export function shapeOf(text: string): string {
  const shape: number[] = [];
  for (let at = 0, previous = 0; at < text.length && at < 40 && shape.length <= 8; at++) {
    const kind = kindOfCharacter(text, at);
    if (kind === previous) continue;
    previous = kind;
    const opensWord = kind === LOWER && shape.length > 0 && shape[shape.length - 1] === UPPER;
    if (opensWord) shape.pop();
    const next = opensWord ? TITLE : kind;
    const word = shape.length > 1 && shape[shape.length - 1] === SPACE ? shape[shape.length - 2] : 0;
    // A run of words counts as one.
    if ((word === TITLE && next === TITLE) || (next === LOWER && (word === TITLE || word === LOWER))) shape.pop();
    else shape.push(next);
  }
  if (shape.length > 8) shape.pop();
  return String.fromCharCode(...shape);
}

function kindOfCharacter(text: string, at: number): number {
  const code = text.charCodeAt(at);
  // Half of a surrogate pair is no letter.
  const character = code >= 0xd800 && code <= 0xdfff ? 0 : characterAt(text, at);
  if (character & Is.letter) return character & Is.upper ? UPPER : LOWER;
  return character & Is.digit ? DIGIT : Math.max(code, SPACE);
}

/** What stands around the nodes of one document. Rules and the classifier see a node through this. */
export class Surroundings {
  private readonly document: Document;
  private readonly phrases: Int32Array;
  private readonly kinds: Int32Array;
  private readonly labels: (Node | null | undefined)[];
  private readonly classKeys = new Map<string, number>();
  private readonly headerRows = new Map<Node, Node[]>();
  private headings: (Node | undefined)[] | undefined;

  constructor(document: Document) {
    this.document = document;
    this.labels = new Array(document.nodes.length);
    this.kinds = new Int32Array(document.nodes.length);
    this.phrases = new Int32Array(document.leaves.length).fill(-1);
  }

  /** The hash of the words in a node's first text. */
  phrase(node: Node | undefined): number {
    const leaf = node && leafCount(node) ? this.document.leaves[node.firstLeaf] : undefined;
    if (!leaf) return 0;
    if (this.phrases[leaf.firstLeaf]! < 0) {
      const end = Math.min(leaf.end, leaf.start + MAX_LABEL_LENGTH);
      this.phrases[leaf.firstLeaf] = hashWords(this.document.text.slice(leaf.start, end));
    }
    return this.phrases[leaf.firstLeaf]!;
  }

  isShort(node: Node): boolean {
    return node.end - node.start <= MAX_LABEL_LENGTH;
  }

  /** The text just before or after `from`. Alternatives are neighbours only of each other. */
  beside(node: Node, step: 1 | -1, from = node): Node | undefined {
    const { leaves } = this.document;
    let at = step > 0 ? from.endLeaf : from.firstLeaf - 1;
    for (let left = MAX_ALTERNATIVES; left && (leaves[at]?.flags ?? 0) & ~node.flags & Flag.alternative; left--)
      at += step;
    return leaves[at];
  }

  /** The nearest text with a word in it, before the node. */
  before(node: Node | undefined): Node | undefined {
    return node && this.wordsFrom(node, -1);
  }

  after(node: Node): Node | undefined {
    return this.wordsFrom(node, 1);
  }

  /** The text before the node, if the markup or a colon says that it names the node. */
  label(node: Node): Node | undefined {
    if (this.labels[node.index] === undefined) this.labels[node.index] = this.findLabel(node) ?? null;
    return this.labels[node.index] ?? undefined;
  }

  private findLabel(node: Node): Node | undefined {
    // A struck-out price stands between the current one and its label.
    const previous = this.beside(node, -1);
    if (previous && previous.flags & ~node.flags & Flag.struck) return this.label(previous);
    const before = this.before(node);
    if (!before || !this.isShort(before) || /\d{3}|\d\W\d|:\s*\d/.test(textOf(this.document, before))) return undefined;
    const between = this.document.text.slice(before.end - 1, node.start + 1);
    if (/^(?:[:：]|.\s?[:：])[^\d]*.$/s.test(between)) return before;
    if (/\d/.test(between.slice(1, -1))) return undefined;
    const shared = commonAncestor(before, node);
    let holder = before;
    while (holder.parent !== shared) holder = holder.parent!;
    if (leafCount(holder) > 2) return undefined;
    const opensPair = holder.tag === "td" && shared.children.length === 2;
    return LABEL_TAGS.has(holder.tag) || opensPair ? before : undefined;
  }

  /** The words that open the small group, such as a table row, that the node stands in. */
  rowLead(node: Node): Node | undefined {
    for (let group = node.parent; group && leafCount(group) <= leafCount(node) + MAX_GROUP; group = group.parent) {
      const first = this.document.leaves[group.firstLeaf]!;
      if (group.firstLeaf < node.firstLeaf && this.phrase(first)) return this.isShort(first) ? first : undefined;
    }
    return undefined;
  }

  /** The text before the first of the node's like siblings, which names a list as a whole. */
  listLabel(node: Node): Node | undefined {
    let item = node;
    while (item.parent?.children.length === 1) item = item.parent;
    const first = item.parent?.children.find((sibling) => sibling.tag === item.tag);
    const before = this.before(first);
    return before && this.isShort(before) ? before : undefined;
  }

  /** The cell that heads the node's table column. */
  header(node: Node): Node | undefined {
    const cell = nearCell(node);
    const row = cell?.parent;
    if (!cell || !row?.parent) return undefined;
    const rows = entry(this.headerRows, row.parent, () => this.findHeaderRows(row.parent!));
    if (rows.includes(row)) return undefined;
    const header = headerAbove(rows, columnOf(cell));
    return header && this.isShort(header) ? header : undefined;
  }

  /** The table's head, or its first row with the rows of `th` under it. A title across all columns heads none. */
  private findHeaderRows(table: Node): Node[] {
    const [first, ...next] = table.children.slice(0, MAX_HEADER_ROWS).filter(({ tag }) => tag !== "caption");
    if (!first) return [];
    const end = next.findIndex(({ children }) => !children.every(({ tag }) => tag === "th"));
    const rows =
      first.tag === "thead" ? first.children.slice(-MAX_HEADER_ROWS) : [first, ...next.slice(0, Math.max(0, end))];
    return rows.filter(({ children }) => children.length > 1 && children.every((each) => this.phrase(each)));
  }

  /** The last heading before the node. A short bold line counts as one. */
  heading(node: Node): Node | undefined {
    this.headings ??= this.findHeadings();
    return this.headings[node.firstLeaf];
  }

  /** A hash of the element's first class, which is most often what the element is; the rest say how it looks. */
  kind(node: Node): number {
    const { classes, index } = elementOf(node);
    if (!classes) return 0;
    this.kinds[index] ||= entry(this.classKeys, classes, () =>
      hashText(/\S*/.exec(classes.trim())![0].replace(/\d+/g, "")),
    );
    return this.kinds[index]!;
  }

  private wordsFrom(node: Node, step: 1 | -1): Node | undefined {
    for (let skipped = 0, leaf: Node | undefined = node; skipped <= MAX_SKIPPED; skipped++) {
      leaf = this.beside(node, step, leaf);
      if (!leaf || (leaf.flags ^ node.flags) & (Flag.embedded | Flag.title)) return undefined;
      if (this.phrase(leaf) && !(leaf.flags & ~node.flags & Flag.struck)) return leaf;
    }
    return undefined;
  }

  private findHeadings(): (Node | undefined)[] {
    const { text, leaves } = this.document;
    let last: Node | undefined;
    return leaves.map((leaf) => {
      if (leaf.flags & (Flag.embedded | Flag.title)) return undefined;
      const previous = last;
      const isBoldLine =
        leaf.flags & Flag.bold && text[leaf.start - 1] === "\n" && text[leaf.end] === "\n" && this.isShort(leaf);
      if (
        (leaf.flags & Flag.heading || isBoldLine) &&
        !(leaf.flags & Flag.alternative) &&
        /\p{L}/u.test(textOf(this.document, leaf))
      )
        last = leaf;
      return previous;
    });
  }
}

export const surroundingsOf = derived((document) => new Surroundings(document));
