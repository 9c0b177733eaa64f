import { entry } from "../collections.ts";
import type { Node } from "../document/tree.ts";
import { mix } from "../hash.ts";
import type { Slot } from "./align.ts";

/** How far below a repeated sibling its items may lie. */
const MAX_LEVELS = 7;

/**
 * The repeats of a template: for siblings that are alike, the like nodes inside them, by document. Siblings need not
 * be adjacent, so a run such as heading, text, heading, text gives one repeat of headings and one of texts.
 */
export function repeatsOf(seed: Slot, documents: number): Node[][][] {
  const groups = new Map<string, { slots: Slot[]; branches: Set<Slot> }>();
  const visit = (slot: Slot, ancestors: Slot[]) => {
    let [byKind, branch] = [0, slot];
    for (let level = 1; level <= Math.min(MAX_LEVELS, ancestors.length); level++) {
      const container = ancestors[ancestors.length - level]!;
      byKind = mix(byKind, branch.kind);
      // Once by class, and once by tags alone, for lists whose first or odd items have a class of their own.
      for (const likeness of level <= 3 ? [byKind, slot.path] : [byKind]) {
        const group = entry(groups, `${container.id}:${likeness}`, () => ({ slots: [], branches: new Set<Slot>() }));
        group.slots.push(slot);
        group.branches.add(branch);
      }
      branch = container;
    }
    ancestors.push(slot);
    for (const child of slot.children) visit(child, ancestors);
    ancestors.pop();
  };
  visit(seed, []);
  return [...groups.values()]
    .filter(({ branches }) => branches.size > 1)
    .map(({ slots }) => Array.from({ length: documents }, (_, at) => slots.flatMap((slot) => slot.nodes[at] ?? [])));
}
