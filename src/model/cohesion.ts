// A record's values stand together. Of two likely places, the one beside the other columns' sure values gains.

import { commonAncestor, type Document, Flag, leafCount, type Node, nodesByPath, textOf } from "../document/tree.ts";
import type { Column } from "../schema/columns.ts";
import { surroundingsOf } from "../template/surroundings.ts";
import { sum, topBy } from "../util/collections.ts";
import type { Ranked } from "./contest.ts";
import { TRAIT, TRAIT_SCALE, type Trait } from "./features/traits.ts";
import { APART, COHESION } from "./tuning.ts";

/** Shares out anew what each column's shown fields have together, so that it is as sure as before to have a value. */
export function drawnTogether<C extends { column: Column; ranked: Ranked[]; addsUp?: boolean }>(
  contests: C[],
  documents: Document[],
): C[] {
  const shownIn = ({ field }: Ranked, at: number): Node | undefined => {
    const node = field.spans[at]![0]?.node;
    return node && !(node.flags & (Flag.embedded | Flag.title)) ? node : undefined;
  };
  const anchorsOf = ({ ranked }: C) => {
    const places = ranked
      .slice(0, COHESION.contenders)
      .filter((each) => each.description.value === ranked[0]!.description.value);
    const shown = places.find((each) => documents.some((_, at) => shownIn(each, at)));
    return shown && sum(places, ({ score }) => score) >= COHESION.anchor ? [shown] : [];
  };
  const anchors = contests.map((contest) => (contest.addsUp ? anchorsOf(contest) : []));
  return contests.map((contest, position) => {
    const others = anchors.toSpliced(position, 1).flat();
    const pulls = new Map<Ranked, number>();
    for (const each of contest.addsUp ? contest.ranked.slice(0, COHESION.contenders) : []) {
      const at = documents.findIndex((_, at) => shownIn(each, at) && others.some((other) => shownIn(other, at)));
      if (at < 0) continue;
      const { traits } = each.description;
      const apart = sum(Object.entries(APART), ([name, loss]) => (loss * traits[TRAIT[name as Trait]]!) / TRAIT_SCALE);
      const nodes = others.flatMap((other) => shownIn(other, at) ?? []);
      const around = Math.min(...nodes.map((node) => leafCount(commonAncestor(node, shownIn(each, at)!))));
      const twins = contest.column.shape === "one" ? twinsOf(documents[at]!, shownIn(each, at)!) : 1;
      const nearness = Math.max(COHESION.closest, around) ** -COHESION.power;
      pulls.set(each, (nearness * Math.exp(-apart)) / (twins < COHESION.twins ? 1 : twins ** 2));
    }
    const scale = sum(pulls.keys(), ({ score }) => score) / sum(pulls, ([{ score }, pull]) => score * pull);
    const ranked = contest.ranked.map((each) =>
      pulls.has(each) ? { ...each, score: each.score * pulls.get(each)! * scale } : each,
    );
    return { ...contest, ranked: topBy(ranked, ({ score }) => score) };
  });
}

/** How often a node's label stands before a like place. Several mean a list of other records, which must not add up. */
function twinsOf(document: Document, node: Node): number {
  const around = surroundingsOf(document);
  const label = around.label(node) ?? around.before(node);
  if (!label || !/\p{L}{3}/u.test(textOf(document, label))) return 1;
  const like = nodesByPath(document).get(label.path)!.slice(0, COHESION.looked);
  // The "Read more" that ends a list of teasers is no label of the heading after that list.
  const pathAfter = ({ firstLeaf }: Node) => document.leaves[firstLeaf + node.firstLeaf - label.firstLeaf]?.path;
  return like.filter((other) => around.phrase(other) === around.phrase(label) && pathAfter(other) === pathAfter(label))
    .length;
}
