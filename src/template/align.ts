// Partial tree alignment, from Zhai and Liu, "Web Data Extraction Based on Partial Tree Alignment" (DEPTA).
// Departures: equal text and classes weigh in, so that an optional row does not shift its neighbours; wide nodes
// are matched a window at a time; and what is still unplaced after the retries is inserted rather than dropped.

import { type Document, Flag, isLeaf, leafCount, type Node } from "../document/tree.ts";
import { sum, topBy } from "../util/collections.ts";
import { mix } from "../util/hash.ts";
import { contentHash } from "./cluster.ts";
import { surroundingsOf } from "./surroundings.ts";
import { PAIR_SCORE } from "./tuning.ts";

/** A place in a template: one node from each document that has it. */
export interface Slot {
  id: number;
  /** The hash of the tags down to here; only equal paths can match. */
  path: number;
  kind: number;
  /** For a text, the words that it held when it joined the seed. */
  phrase: number;
  /** For a row that opens with a label, the label's words. */
  label: number;
  children: Slot[];
  /** By document. */
  nodes: (Node | undefined)[];
}

/** For each slot, the position of its node among the siblings. */
type Partners = number[];
const UNPAIRED = -1;

const WINDOW = 48;
/** Pairs of subtrees scored for one document, by its size. Past that, only what the nodes themselves show counts. */
const WORK_PER_NODE = 40;

/** Of a larger page only the start is aligned, with the title and embedded data. Rules read the rest of its lists. */
export const MAX_ALIGNED_NODES = 12_000;

function isInReach({ index, depth, flags, parent }: Node): boolean {
  if (index < MAX_ALIGNED_NODES || depth === 1) return true;
  if (!(flags & (Flag.title | Flag.embedded))) return false;
  let head = parent!;
  while (head.depth > 1) head = head.parent!;
  return index - head.index < MAX_ALIGNED_NODES;
}

/** Aligns the documents of one template into one seed tree. */
export function alignDocuments(documents: Document[]): Slot {
  const ids = { next: 0 };
  const [first, ...others] = topBy([...documents.keys()], (at) =>
    documents.length > 1 ? documents[at]!.leaves.length + contentHash(documents[at]!) / 2 ** 31 : 0,
  );
  const seed = new Merger(documents, first!, ids).copy(documents[first!]!.nodes[0]!);
  const mergers = others.map((at) => new Merger(documents, at, ids));
  for (const merger of mergers) merger.mergeInto(seed);
  // The seed has grown since, so a retry may find a match where there was none.
  for (const merger of mergers) merger.retry();
  return seed;
}

export function slotsOf(seed: Slot, all: Slot[] = []): Slot[] {
  all.push(seed);
  for (const child of seed.children) slotsOf(child, all);
  return all;
}

/** Merges one document into the seed. */
class Merger {
  /** Where children were left over whose place in the seed is not unique. */
  private readonly ambiguous: { slot: Slot; node: Node }[] = [];
  private readonly document: Document;
  private readonly at: number;
  /** Then nothing is matched, and no slot needs its words. */
  private readonly isAlone: boolean;
  private readonly ids: { next: number };
  private readonly around;
  private readonly scores = new Map<number, number>();
  /** By node, since a match table asks for each many times. */
  private readonly kinds: Int32Array;
  private readonly labels: Int32Array;
  /** By node, and 0 until asked for: the score of a slot that is just like it, which none can pass. */
  private readonly ceilings: Int32Array;

  constructor(documents: Document[], at: number, ids: { next: number }) {
    const document = documents[at]!;
    this.isAlone = documents.length === 1;
    this.document = document;
    this.at = at;
    this.ids = ids;
    this.around = surroundingsOf(document);
    this.kinds = new Int32Array(document.nodes.length);
    this.labels = new Int32Array(document.nodes.length);
    this.ceilings = new Int32Array(document.nodes.length);
    for (const node of document.nodes) {
      this.kinds[node.index] = isLeaf(node) ? node.path : mix(node.path, this.around.kind(node));
      if (!this.isAlone) this.labels[node.index] = this.labelOf(node);
    }
  }

  copy(node: Node): Slot {
    const nodes: Slot["nodes"] = [];
    nodes[this.at] = node;
    const children: Slot[] = [];
    for (const child of node.children) if (isInReach(child)) children.push(this.copy(child));
    return {
      id: this.ids.next++,
      path: node.path,
      kind: this.kinds[node.index]!,
      phrase: isLeaf(node) && !this.isAlone ? this.around.phrase(node) : 0,
      label: this.labels[node.index]!,
      children,
      nodes,
    };
  }

  mergeInto(seed: Slot): void {
    this.merge(seed, this.document.nodes[0]!, false);
    this.scores.clear();
  }

  retry(): void {
    for (const { slot, node } of this.ambiguous.splice(0)) {
      this.merge(slot, node, true);
      // A score holds only for the seed as it was.
      this.scores.clear();
    }
  }

  private merge(slot: Slot, node: Node, isRetry: boolean): void {
    slot.nodes[this.at] = node;
    if (!node.children.length) return;
    const slots = slot.children;
    const partners = isRetry ? this.pairAgain(slots, node.children) : this.pair(slots, node.children);
    const merged: Slot[] = [];
    let nextSlot = 0;
    let nextNode = 0;
    let leftOver = false;
    for (let s = 0; s <= slots.length; s++) {
      const n = s < slots.length ? partners[s]! : node.children.length;
      if (n === UNPAIRED) continue;
      const isUnique = s === nextSlot;
      while (nextSlot < s) merged.push(slots[nextSlot++]!);
      for (; nextNode < n; nextNode++) {
        if (!isInReach(node.children[nextNode]!)) continue;
        if (isUnique || isRetry) merged.push(this.copy(node.children[nextNode]!));
        else leftOver = true;
      }
      const child = slots[nextSlot++];
      const match = node.children[nextNode++];
      if (!child || !match) break;
      merged.push(child);
      if (child.nodes[this.at] !== match) this.merge(child, match, false);
    }
    if (merged.length > slots.length) slot.children = merged;
    if (leftOver) this.ambiguous.push({ slot, node });
    if (isRetry) for (const gap of this.ambiguous.splice(0)) this.merge(gap.slot, gap.node, true);
  }

  /** Keeps the pairs of the first try, and matches within the gaps between them. */
  private pairAgain(slots: Slot[], nodes: Node[]): Partners {
    const partners: Partners = [];
    let from = 0;
    for (let s = 0; s <= slots.length; s++) {
      const placed = slots[s]?.nodes[this.at];
      if (!placed && s < slots.length) continue;
      const to = placed ? nodes.indexOf(placed, from) : nodes.length;
      for (const n of this.pair(slots.slice(partners.length, s), nodes.slice(from, to)))
        partners.push(n === UNPAIRED ? n : from + n);
      if (placed) partners.push(to);
      from = to + 1;
    }
    return partners;
  }

  private pair(slots: Slot[], nodes: Node[]): Partners {
    if (slots.length === 1 && nodes.length === 1) return [slots[0]!.path === nodes[0]!.path ? 0 : UNPAIRED];
    if (this.haveNoChoice(slots, nodes)) return slots.map((_, at) => at);
    const partners = slots.map(() => UNPAIRED);
    for (let s = 0, n = 0; s < slots.length && n < nodes.length; ) {
      const isLast = slots.length - s <= WINDOW && nodes.length - n <= WINDOW;
      const found = this.bestPairs(slots.slice(s, s + WINDOW), nodes.slice(n, n + WINDOW));
      const kept = isLast ? found : found.slice(0, WINDOW / 2);
      for (const pair of kept) partners[s + pair.slot] = n + pair.node;
      if (isLast) break;
      s += (kept.at(-1)?.slot ?? WINDOW / 2) + 1;
      n += (kept.at(-1)?.node ?? WINDOW / 2) + 1;
    }
    return partners;
  }

  /** Whether both sides hold the same kinds in the same order, each once. Most do, and then no subtree needs a score. */
  private haveNoChoice(slots: Slot[], nodes: Node[]): boolean {
    return (
      slots.length === nodes.length &&
      slots.length <= WINDOW &&
      slots.every(
        (slot, at) =>
          slot.kind === this.kinds[nodes[at]!.index] &&
          !this.isOtherRow(slot, nodes[at]!) &&
          slots.findIndex(({ kind }) => kind === slot.kind) === at,
      )
    );
  }

  private bestPairs(slots: Slot[], nodes: Node[]): { slot: number; node: number }[] {
    const table = this.matchTable(slots, nodes);
    const width = nodes.length + 1;
    const pairs = [];
    for (let s = slots.length, n = nodes.length; s > 0 && n > 0; ) {
      const best = table[s * width + n];
      // Leaving the later item out on a tie pairs the earliest ones.
      if (best === table[(s - 1) * width + n]) s--;
      else if (best === table[s * width + n - 1]) n--;
      else pairs.push({ slot: --s, node: --n });
    }
    return pairs.reverse();
  }

  /** Simple tree matching's table. An item whose kind the other side has too is only tried against that kind. */
  private matchTable(slots: Slot[], nodes: Node[]): number[] {
    const { kinds } = this;
    const width = nodes.length + 1;
    const table: number[] = [];
    for (let n = 0; n < width; n++) table.push(0);
    let nodeHasTwin: boolean[] | undefined;
    for (const slot of slots) {
      const slotHasTwin = nodes.some(({ index }) => kinds[index] === slot.kind);
      if (!slotHasTwin) nodeHasTwin ??= nodes.map(({ index }) => slots.some(({ kind }) => kind === kinds[index]));
      table.push(0);
      for (let n = 0; n < nodes.length; n++) {
        const node = nodes[n]!;
        const mayMatch = slotHasTwin ? slot.kind === kinds[node.index] : slot.path === node.path && !nodeHasTwin![n];
        const unpaired = Math.max(table[table.length - 1]!, table[table.length - width]!);
        const before = table[table.length - width - 1]! + (slotHasTwin ? PAIR_SCORE.sameKind : 0);
        // In a menu that all pages share, this leaves little more than the diagonal to be scored.
        const mayGain = mayMatch && before + this.ceilingOf(node) > unpaired && !this.isOtherRow(slot, node);
        table.push(mayGain ? Math.max(unpaired, before + this.score(slot, node)) : unpaired);
      }
    }
    return table;
  }

  private score(slot: Slot, node: Node): number {
    if (isLeaf(node)) return slot.phrase === this.around.phrase(node) ? this.ceilingOf(node) : PAIR_SCORE.node;
    const slots = slot.children;
    const nodes = node.children;
    if (!slots.length || !nodes.length) return PAIR_SCORE.node;
    if (slots.length === 1 && nodes.length === 1) {
      if (slots[0]!.path !== nodes[0]!.path) return PAIR_SCORE.node;
      const isSameKind = slots[0]!.kind === this.kinds[nodes[0]!.index];
      return PAIR_SCORE.node + this.score(slots[0]!, nodes[0]!) + (isSameKind ? PAIR_SCORE.sameKind : 0);
    }
    const key = slot.id * this.document.nodes.length + node.index;
    let score = this.scores.get(key);
    if (score === undefined) {
      if (this.scores.size > WORK_PER_NODE * Math.min(MAX_ALIGNED_NODES, this.document.nodes.length))
        return PAIR_SCORE.node;
      score = PAIR_SCORE.node + this.matchTable(firstWindow(slots), firstWindow(nodes)).at(-1)!;
      this.scores.set(key, score);
    }
    return score;
  }

  private ceilingOf(node: Node): number {
    this.ceilings[node.index] ||= isLeaf(node)
      ? PAIR_SCORE.node + (this.around.phrase(node) ? PAIR_SCORE.samePhrase : PAIR_SCORE.bothWordless)
      : PAIR_SCORE.node + sum(firstWindow(node.children), (child) => this.ceilingOf(child) + PAIR_SCORE.sameKind);
    return this.ceilings[node.index]!;
  }

  private isOtherRow({ label }: Slot, { index }: Node): boolean {
    return label !== 0 && this.labels[index] !== 0 && label !== this.labels[index];
  }

  private labelOf(node: Node): number {
    if (node.children.length !== 2 || leafCount(node) < 2 || leafCount(node) > 4) return 0;
    const [lead] = node.children as [Node];
    const isLabel = lead.tag === "th" || lead.tag === "dt" || this.document.text[lead.end - 1] === ":";
    return isLabel && leafCount(lead) === 1 && this.around.isShort(lead) ? this.around.phrase(lead) : 0;
  }
}

function firstWindow<T>(items: T[]): T[] {
  return items.length > WINDOW ? items.slice(0, WINDOW) : items;
}
