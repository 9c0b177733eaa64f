// Partial tree alignment, from Zhai and Liu, "Web Data Extraction Based on Partial Tree Alignment" (DEPTA).
// Departures: equal text and classes weigh in, so that an optional row does not shift its neighbours; wide nodes
// are matched a window at a time; and what is still unplaced after the retries is inserted rather than dropped.
import { topBy } from "../collections.ts";
import { type Document, Flag, isLeaf, leafCount, type Node } from "../document/tree.ts";
import { mix } from "../hash.ts";
import { contentHash } from "./cluster.ts";
import { surroundingsOf } from "./surroundings.ts";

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

type Pair = [slot: number, node: number];

const WINDOW = 48;
const WEIGHT = { node: 1, sameKind: 1, samePhrase: 4 };
/** Pairs of subtrees scored for one document, by its size. Past that, only what the nodes themselves show counts. */
const WORK_PER_NODE = 40;

/** Of a larger page only the start is aligned, with the title and embedded data. Rules read the rest of its lists. */
export const MAX_ALIGNED_NODES = 12_000;

function isInReach({ index, depth, flags }: Node): boolean {
  return index < MAX_ALIGNED_NODES || depth === 1 || (flags & (Flag.title | Flag.embedded)) !== 0;
}

/** Aligns the documents of one template into one seed tree. */
export function alignDocuments(documents: Document[]): Slot {
  const ids = { next: 0 };
  const [first, ...others] = topBy(
    [...documents.keys()],
    (at) => documents[at]!.leaves.length + contentHash(documents[at]!) / 2 ** 31,
  );
  const merger = (at: number) => new Merger(documents[at]!, at, ids);
  const seed = merger(first!).copy(documents[first!]!.nodes[0]!);
  const unplaced = others.flatMap((at) => {
    const merging = merger(at);
    merging.merge(seed, documents[at]!.nodes[0]!, false);
    return merging.ambiguous.map((gap) => ({ at, ...gap }));
  });
  // The seed has grown since, so a retry may find a match where there was none.
  for (const { at, slot, node } of unplaced) merger(at).merge(slot, node, true);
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
  readonly ambiguous: { slot: Slot; node: Node }[] = [];
  private readonly document: Document;
  private readonly at: number;
  private readonly ids: { next: number };
  private readonly around;
  private readonly scores = new Map<number, number>();

  constructor(document: Document, at: number, ids: { next: number }) {
    this.document = document;
    this.at = at;
    this.ids = ids;
    this.around = surroundingsOf(document);
  }

  copy(node: Node): Slot {
    const nodes: Slot["nodes"] = [];
    nodes[this.at] = node;
    const phrase = isLeaf(node) ? this.around.phrase(node) : 0;
    const children = node.children.filter(isInReach).map((child) => this.copy(child));
    return {
      id: this.ids.next++,
      path: node.path,
      kind: this.kindOf(node),
      phrase,
      label: this.labelOf(node),
      children,
      nodes,
    };
  }

  merge(slot: Slot, node: Node, isRetry: boolean): void {
    slot.nodes[this.at] = node;
    if (!node.children.length) return;
    const pairs = isRetry ? this.pairAgain(slot, node) : this.pair(slot.children, node.children);
    const merged: Slot[] = [];
    let [nextSlot, nextNode, leftOver] = [0, 0, false];
    for (const [s, n] of [...pairs, [slot.children.length, node.children.length] as Pair]) {
      const isUnique = s === nextSlot;
      while (nextSlot < s) merged.push(slot.children[nextSlot++]!);
      for (; nextNode < n; nextNode++) {
        if (!isInReach(node.children[nextNode]!)) continue;
        if (isUnique || isRetry) merged.push(this.copy(node.children[nextNode]!));
        else leftOver = true;
      }
      const [child, match] = [slot.children[nextSlot++], node.children[nextNode++]];
      if (!child || !match) break;
      merged.push(child);
      if (child.nodes[this.at] !== match) this.merge(child, match, false);
    }
    slot.children = merged;
    if (leftOver) this.ambiguous.push({ slot, node });
    if (isRetry) for (const gap of this.ambiguous.splice(0)) this.merge(gap.slot, gap.node, true);
  }

  /** Keeps the pairs of the first try, and matches within the gaps between them. */
  private pairAgain(slot: Slot, node: Node): Pair[] {
    const pairs: Pair[] = [];
    let [fromSlot, fromNode] = [0, 0];
    const matchGap = (toSlot: number, toNode: number) => {
      for (const [s, n] of this.pair(slot.children.slice(fromSlot, toSlot), node.children.slice(fromNode, toNode))) {
        pairs.push([fromSlot + s, fromNode + n]);
      }
    };
    slot.children.forEach((child, s) => {
      const placed = child.nodes[this.at];
      if (!placed) return;
      const n = node.children.indexOf(placed, fromNode);
      matchGap(s, n);
      pairs.push([s, n]);
      [fromSlot, fromNode] = [s + 1, n + 1];
    });
    matchGap(slot.children.length, node.children.length);
    return pairs;
  }

  private pair(slots: Slot[], nodes: Node[]): Pair[] {
    if (slots.length === 1 && nodes.length === 1) return slots[0]!.path === nodes[0]!.path ? [[0, 0]] : [];
    const pairs: Pair[] = [];
    for (let [s, n] = [0, 0]; s < slots.length && n < nodes.length; ) {
      const isLast = slots.length - s <= WINDOW && nodes.length - n <= WINDOW;
      const found = this.bestPairs(slots.slice(s, s + WINDOW), nodes.slice(n, n + WINDOW));
      const kept = isLast ? found : found.slice(0, WINDOW / 2);
      for (const [i, j] of kept) pairs.push([s + i, n + j]);
      if (isLast) break;
      const [i, j] = kept.at(-1) ?? [WINDOW / 2, WINDOW / 2];
      [s, n] = [s + i + 1, n + j + 1];
    }
    return pairs;
  }

  private bestPairs(slots: Slot[], nodes: Node[]): Pair[] {
    const table = this.matchTable(slots, nodes);
    const width = nodes.length + 1;
    const pairs: Pair[] = [];
    for (let [s, n] = [slots.length, nodes.length]; s > 0 && n > 0; ) {
      const best = table[s * width + n];
      // Leaving the later item out on a tie pairs the earliest ones.
      if (best === table[(s - 1) * width + n]) s--;
      else if (best === table[s * width + n - 1]) n--;
      else pairs.push([--s, --n]);
    }
    return pairs.reverse();
  }

  /** Simple tree matching's table. An item whose kind the other side has too is only tried against that kind. */
  private matchTable(slots: Slot[], nodes: Node[]): number[] {
    const kinds = nodes.map((node) => this.kindOf(node));
    const labels = nodes.map((node) => this.labelOf(node));
    const nodeHasTwin = kinds.map((kind) => slots.some((slot) => slot.kind === kind));
    const width = nodes.length + 1;
    const table = new Array<number>((slots.length + 1) * width).fill(0);
    for (let s = 0; s < slots.length; s++) {
      const slot = slots[s]!;
      const slotHasTwin = kinds.includes(slot.kind);
      for (let n = 0; n < nodes.length; n++) {
        const isSameKind = slot.kind === kinds[n];
        const mayMatch = isSameKind || (slot.path === nodes[n]!.path && !slotHasTwin && !nodeHasTwin[n]);
        const at = (s + 1) * width + n + 1;
        const isOtherRow = slot.label && labels[n] && slot.label !== labels[n];
        const score = mayMatch && !isOtherRow ? this.score(slot, nodes[n]!) + (isSameKind ? WEIGHT.sameKind : 0) : 0;
        table[at] = Math.max(table[at - 1]!, table[at - width]!, table[at - width - 1]! + score);
      }
    }
    return table;
  }

  private score(slot: Slot, node: Node): number {
    if (isLeaf(node))
      return WEIGHT.node + (slot.phrase === this.around.phrase(node) ? (slot.phrase ? WEIGHT.samePhrase : 1) : 0);
    const [slots, nodes] = [slot.children, node.children];
    if (slots.length === 1 && nodes.length === 1) {
      if (slots[0]!.path !== nodes[0]!.path) return WEIGHT.node;
      return (
        WEIGHT.node +
        this.score(slots[0]!, nodes[0]!) +
        (slots[0]!.kind === this.kindOf(nodes[0]!) ? WEIGHT.sameKind : 0)
      );
    }
    const key = slot.id * this.document.nodes.length + node.index;
    let score = this.scores.get(key);
    if (score === undefined) {
      if (!slots.length || !nodes.length || this.scores.size > WORK_PER_NODE * this.document.nodes.length)
        return WEIGHT.node;
      score = WEIGHT.node + this.matchTable(slots.slice(0, WINDOW), nodes.slice(0, WINDOW)).at(-1)!;
      this.scores.set(key, score);
    }
    return score;
  }

  private labelOf(node: Node): number {
    if (node.children.length !== 2 || leafCount(node) < 2 || leafCount(node) > 4) return 0;
    const [lead] = node.children as [Node];
    const isLabel = lead.tag === "th" || lead.tag === "dt" || this.document.text[lead.end - 1] === ":";
    return isLabel && leafCount(lead) === 1 && this.around.isShort(lead) ? this.around.phrase(lead) : 0;
  }

  private kindOf(node: Node): number {
    return isLeaf(node) ? node.path : mix(node.path, this.around.kind(node));
  }
}
