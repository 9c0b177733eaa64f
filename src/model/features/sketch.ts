// What is seen of a node at a glance: a few dozen hashed words and signs. Describing its fields costs fifty times as much.

import { type Document, derived, elementOf, Flag, leafCount, type Node } from "../../document/tree.ts";
import { shapeOf } from "../../template/surroundings.ts";
import { entry } from "../../util/collections.ts";
import { hashText, mix } from "../../util/hash.ts";
import { idOfHash } from "./bag.ts";
import { ownershipOf } from "./entities.ts";
import { isNamed, sectionOf } from "./markup.ts";
import { type Facts, factsOf } from "./page-facts.ts";
import { stemsOf } from "./words.ts";

/** So few that a table of their weights stays in the processor's cache. */
export const SKETCH_IDS = 2 ** 16;

/** Where a word stands. In each of these it has another id. */
export const SLOT = {
  name: 0x1d3b,
  outerName: 0x6a47,
  opening: 0x93c5,
  before: 0xb2e9,
  after: 0xcf61,
  heading: 0xe4ad,
};

export const idInSlot = (word: number, slot: number) => (word ^ slot) & (SKETCH_IDS - 1);

const MAX = { opening: 24, name: 60, words: 8, link: 40, levels: 5 };
const NONE: number[] = [];

/** Counts that are about as large share a step. */
const stepOf = (count: number) => (count < 0 ? Math.clz32(-count) - 32 : 32 - Math.clz32(count));

const wordsOf = (text: string) => stemsOf(text).slice(0, MAX.words).map(idOfHash);

class Sketcher {
  readonly #document: Document;
  readonly #facts: Facts;
  readonly #sketches: (number[] | undefined)[];
  readonly #openings: (number[] | undefined)[];
  readonly #names = new Map<string, number[]>();

  constructor(document: Document) {
    this.#document = document;
    this.#facts = factsOf(document);
    this.#sketches = new Array(document.nodes.length);
    this.#openings = new Array(document.leaves.length);
  }

  of(node: Node): number[] {
    this.#sketches[node.index] ??= this.#sketch(node);
    return this.#sketches[node.index]!;
  }

  #sketch(node: Node): number[] {
    const ids = signsOf(this.#document, this.#facts, node);
    for (let at = 0; at < ids.length; at++) ids[at] = idInSlot(mix(at + 1, ids[at]!), 0);
    let each: Node | undefined = elementOf(node);
    if (node.flags & Flag.link) this.#addName(ids, SLOT.name, sectionOf(each));
    this.#addName(ids, SLOT.name, node.name);
    for (let level = 0, named = 0; each && level < MAX.levels && named < 3; each = each.parent, level++) {
      if (!isNamed(each)) continue;
      const slot = named++ ? SLOT.outerName : SLOT.name;
      this.#addName(ids, slot, each.classes);
      this.#addName(ids, slot, each.id);
      if (each !== node) this.#addName(ids, slot, each.name);
    }
    add(ids, SLOT.opening, this.#openingAt(node.firstLeaf));
    if (node.link) add(ids, SLOT.opening, wordsOf(node.link.slice(-MAX.link)));
    if (node.flags & Flag.embedded) return ids;
    const { around } = this.#facts;
    const before = this.#openingAt(node.firstLeaf - 1);
    add(ids, SLOT.before, before.length ? before : this.#openingAt(node.firstLeaf - 2));
    add(ids, SLOT.after, this.#openingAt(node.endLeaf));
    add(ids, SLOT.heading, this.#openingAt((around.header(node) ?? around.heading(node))?.firstLeaf ?? -1));
    return ids;
  }

  #addName(ids: number[], slot: number, name: string): void {
    if (!name) return;
    const words = entry(this.#names, name, () => wordsOf(name.slice(0, MAX.name)));
    add(ids, slot, words);
  }

  #openingAt(at: number): number[] {
    const { leaves, text } = this.#document;
    if (at < 0 || at >= leaves.length) return NONE;
    const { start, end } = leaves[at]!;
    this.#openings[at] ??= wordsOf(text.slice(start, Math.min(end, start + MAX.opening)));
    return this.#openings[at]!;
  }
}

function add(ids: number[], slot: number, words: number[]): void {
  for (let at = 0; at < words.length; at++) ids.push(idInSlot(words[at]!, slot));
}

function signsOf(document: Document, facts: Facts, node: Node): number[] {
  const { headline, firstProse, squeezed, title, echoes, asides, repetitions, lookalikes } = facts;
  const { flags, index, firstLeaf, start, end } = node;
  const text = squeezed[firstLeaf] ?? "";
  const ofText = echoes.get(text);
  const length = stepOf(end - start);
  const texts = stepOf(leafCount(node));
  const isShown = !(flags & Flag.embedded);
  return [
    flags,
    flags & (Flag.chrome | Flag.hidden | Flag.embedded),
    isShown ? hashText(elementOf(node).tag) : 0,
    length,
    texts,
    mix(length, texts),
    hashText(shapeOf(document.text.slice(start, Math.min(end, start + MAX.opening)))),
    isShown ? stepOf(firstLeaf - headline.firstLeaf) : 99,
    isShown ? stepOf(firstLeaf - firstProse) : 99,
    text.length > 2 && title.includes(text) ? 1 + Math.round((3 * text.length) / title.length) : 0,
    mix(stepOf(ofText?.shown ?? 0), Math.min(2, ofText?.embedded ?? 0)),
    Math.min(2, asides[index]!),
    repetitions[index]!,
    stepOf(lookalikes.counts.get(lookalikes.keys[index]!)),
    stepOf(lookalikes.ranks[index]!),
    Math.round(10 * ownershipOf(document)[index]!),
  ];
}

const sketcherOf = derived((document) => new Sketcher(document));

/** Mail has none: it is short, and its words may be a person's. */
export const sketchOf = (document: Document, node: Node): number[] =>
  document.kind === "page" ? sketcherOf(document).of(node) : NONE;
