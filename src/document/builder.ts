import { LIMITS } from "../schema/limits.ts";
import { GleanerError } from "../util/errors.ts";
import { hashText, mix } from "../util/hash.ts";
import { numberJoint } from "./split-number.ts";
import { type Document, Flag, type Node, TEXT } from "./tree.ts";

/** What stands between two texts, weakest first. */
export const Gap = { none: 0, element: 1, space: 2, line: 3 } as const;

const NO_CHILDREN: Node[] = [];
const TEXT_HASH = hashText(TEXT);
const UNTIDY = /[^\S ]| {2}|\u034f|[\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069]/;
const INVISIBLE = /\u034f|[\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g;
const ENDS_NUMBER = /[\d.,€]/;
const OPENS_NUMBER = /^[.,]?\d/;
const NUMBER_LENGTH = 20;
const BINDS_RIGHT = /[\p{Ps}\p{Pi}\p{Sc}/#@'-]/u;
const BINDS_LEFT = /[\p{Pe}\p{Pf},.;:!?%/@'²³®™-]/u;

/** Grows the compact tree from open, text and close events. HTML, plain text and JSON all go through it. */
export class TreeBuilder {
  nodes: Node[] = [];
  leaves: Node[] = [];
  alternatives: Node[] = [];
  current: Node;
  /** Names the next text, as an icon before it does. */
  icon = "";
  /** Where in the markup the reader stands. */
  offset = 0;
  private readonly pieces: string[] = [];
  /** The latest node of each path, from which the next takes its position among its siblings. */
  private readonly latest = new Map<number, Node>();
  /** The nodes of an earlier build that is done again. They are used again, so that they keep their identity. */
  private earlier = NO_CHILDREN;
  private length = 0;
  private gap: number = Gap.none;
  private lastCharacter = "";

  constructor() {
    this.current = this.create("html", undefined, 0);
  }

  /** Goes on with a document's head, from when it had `kept` children. What came after those must be written again. */
  static reopen({ nodes, leaves, alternatives, text }: Document, kept: number): TreeBuilder {
    const head = nodes[0]!.children.pop()!;
    const [first] = head.children.splice(kept);
    const [index, firstLeaf] = [first?.index ?? nodes.length, first?.firstLeaf ?? leaves.length];
    const length = leaves[firstLeaf - 1]?.end ?? 0;
    const builder = new TreeBuilder();
    builder.earlier = nodes;
    builder.nodes = nodes.slice(0, index);
    builder.leaves = leaves.slice(0, firstLeaf);
    builder.alternatives = alternatives.filter((leaf) => leaf.index < index);
    builder.pieces.push(text.slice(0, length));
    builder.length = length;
    builder.current = head;
    return builder;
  }

  /** The last character of the line that is being written, or "" at the start of one. */
  get lineEnd(): string {
    return this.gap === Gap.line ? "" : this.lastCharacter;
  }

  get text(): string {
    return this.pieces.join("");
  }

  separate(gap: number): void {
    if (gap > this.gap) this.gap = gap;
  }

  open(tag: string, flags = 0): Node {
    if (this.current.depth >= LIMITS.nesting) {
      throw new GleanerError("document_too_deep", `Elements are nested deeper than the limit of ${LIMITS.nesting}.`);
    }
    this.current = this.create(tag, this.current, flags);

    return this.current;
  }

  /** An element without a text or a link is dropped, unless one is yet to come. */
  close(awaitsLink = false): Node {
    const node = this.current;
    this.current = node.parent!;
    if (node.children.length || node.link || awaitsLink || node.depth === 1) {
      this.measure(node);
      this.adopt(node);
    } else {
      this.nodes.pop();
    }
    return node;
  }

  write(raw: string, flags = 0): void {
    let spaced = raw;
    let text = raw.trim();
    // Most texts are blank, or untidy at their edges only.
    if ((text && UNTIDY.test(text)) || raw.includes("\ufeff")) {
      spaced = raw.replace(INVISIBLE, "").replace(/\s+/g, " ");
      text = spaced.trim();
    }
    if (spaced[0] !== text[0]) this.separate(Gap.space);
    if (!text) return;
    const separator = this.length ? (this.jointBefore(text) ?? this.separatorBefore(text[0]!)) : "";
    const leaf = this.create(TEXT, this.current, flags);
    leaf.start = this.length + separator.length;
    leaf.end = this.length = leaf.start + text.length;
    leaf.endLeaf = this.leaves.push(leaf);
    leaf.name = this.icon;
    this.adopt(leaf);
    if (leaf.flags & Flag.alternative) this.alternatives.push(leaf);
    this.pieces.push(separator, text);
    this.lastCharacter = text.at(-1)!;
    this.gap = spaced.endsWith(this.lastCharacter) ? Gap.none : Gap.space;
    if (!(leaf.flags & Flag.alternative)) this.icon = "";
  }

  /** Closes elements until the current one is at `depth`. */
  closeTo(depth: number): void {
    while (this.current.depth > depth) this.close();
    this.measure(this.current);
  }

  /** Runs `fill` inside a new element that stands on lines of its own. */
  block(tag: string, flags: number, fill: (node: Node) => void): void {
    const depth = this.current.depth;
    this.separate(Gap.line);
    fill(this.open(tag, flags));
    this.closeTo(depth);
    this.separate(Gap.line);
  }

  private adopt(child: Node): void {
    // Most elements have one child, and a first push would reserve room for seventeen.
    if (this.current.children.length) this.current.children.push(child);
    else this.current.children = [child];
  }

  private jointBefore(text: string): string | undefined {
    if (!ENDS_NUMBER.test(this.lastCharacter) || !OPENS_NUMBER.test(text)) return undefined;
    const before = this.pieces
      .slice(-3)
      .map((piece) => piece.slice(-NUMBER_LENGTH))
      .join("");
    return numberJoint(
      before,
      text,
      this.current,
      this.gap === Gap.line ? "line" : this.gap === Gap.space ? "space" : "none",
    );
  }

  private separatorBefore(next: string): string {
    if (this.gap === Gap.line) return "\n";
    if (this.gap === Gap.none) return "";
    if (isDigit(this.lastCharacter) && isDigit(next)) return "\t";
    // Style sheets often part elements that the markup does not.
    return this.gap === Gap.element && (BINDS_RIGHT.test(this.lastCharacter) || BINDS_LEFT.test(next)) ? "" : " ";
  }

  private measure(node: Node): void {
    node.endLeaf = this.leaves.length;
    node.start = this.leaves[node.firstLeaf]?.start ?? this.length;
    node.end = this.length;
  }

  private create(tag: string, parent: Node | undefined, flags: number): Node {
    if (this.nodes.length >= LIMITS.nodes) {
      throw new GleanerError("too_many_nodes", `The document has more nodes than the limit of ${LIMITS.nodes}.`);
    }
    const path = mix(parent?.path ?? 0, tag === TEXT ? TEXT_HASH : hashText(tag));
    const sibling = this.latest.get(path);
    let node: Node = {
      tag,
      index: this.nodes.length,
      parent,
      children: NO_CHILDREN,
      depth: parent ? parent.depth + 1 : 0,
      nth: sibling && sibling.parent === parent ? sibling.nth + 1 : 0,
      start: this.length,
      end: this.length,
      firstLeaf: this.leaves.length,
      endLeaf: this.leaves.length,
      flags: flags | (parent?.flags ?? 0),
      classes: "",
      id: "",
      name: "",
      link: "",
      details: undefined,
      path,
      offset: this.offset,
    };
    if (node.index < this.earlier.length) node = Object.assign(this.earlier[node.index]!, node);
    this.latest.set(path, node);
    this.nodes.push(node);
    return node;
  }
}

function isDigit(character: string): boolean {
  return character >= "0" && character <= "9";
}
