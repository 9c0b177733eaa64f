import type { Node } from "../document/tree.ts";
import { tally } from "../util/collections.ts";
import { mix } from "../util/hash.ts";
import type { Slot } from "./align.ts";

/** How far below a repeated sibling its items may lie. */
const MAX_LEVELS = 7;
const MAX_LEVELS_BY_TAGS = 3;

/** The like slots below one container. They are a repeat if they lie in more than one of its children. */
interface Group {
  slots: Slot[];
  firstBranch: Slot;
  isRepeat: boolean;
}

/** A slot on the way down, and the child of it that is being visited. */
interface Container {
  byLikeness?: Map<number, Group>;
  branch: Slot;
  /** Without a sibling of its tag, nothing in the branch can be repeated here. */
  hasSiblings: boolean;
}

/**
 * The repeats of a template: for siblings that are alike, the like nodes inside them, by document. Siblings need not
 * be adjacent, so a run such as heading, text, heading, text gives one repeat of headings and one of texts. With `paths`,
 * only nodes that have one of them are looked at.
 */
export function repeatsOf(seed: Slot, documents: number, paths?: Set<number>): Node[][][] {
  const groups: Group[] = [];
  const join = (container: Container, likeness: number, slot: Slot) => {
    container.byLikeness ??= new Map();
    const { byLikeness, branch } = container;
    let group = byLikeness.get(likeness);
    if (!group) {
      group = { slots: [], firstBranch: branch, isRepeat: false };
      byLikeness.set(likeness, group);
      groups.push(group);
    }
    group.slots.push(slot);
    group.isRepeat ||= branch !== group.firstBranch;
  };
  const containers: Container[] = [];
  const visit = (slot: Slot) => {
    const levels = paths?.has(slot.path) === false ? 0 : Math.min(MAX_LEVELS, containers.length);
    for (let level = 1, byKind = 0; level <= levels; level++) {
      const container = containers[containers.length - level]!;
      byKind = mix(byKind, container.branch.kind);
      if (!container.hasSiblings) continue;
      // Once by class, and once by tags alone, for lists whose first or odd items have a class of their own.
      join(container, byKind, slot);
      if (level <= MAX_LEVELS_BY_TAGS) join(container, slot.path, slot);
    }
    if (!slot.children.length) return;
    const container = { byLikeness: undefined, branch: slot, hasSiblings: false };
    const counts = slot.children.length > 1 ? tally(slot.children.map(({ path }) => path)) : undefined;
    containers.push(container);
    for (const child of slot.children) {
      container.branch = child;
      container.hasSiblings = counts !== undefined && counts.get(child.path)! > 1;
      visit(child);
    }
    containers.pop();
  };
  visit(seed);
  return groups.filter(({ isRepeat }) => isRepeat).map(({ slots }) => nodesOf(slots, documents));
}

function nodesOf(slots: Slot[], documents: number): Node[][] {
  const byDocument: Node[][] = [];
  for (let at = 0; at < documents; at++)
    byDocument.push(slots.map(({ nodes }) => nodes[at]).filter((node) => node !== undefined));
  return byDocument;
}
