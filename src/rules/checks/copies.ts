// Pages repeat their values for machines, in JSON-LD and `<meta>`. A copy is known by the path of its key.

import { type Document, derived, elementOf, Flag, isLeaf, type Node, type Span } from "../../document/tree.ts";
import type { Column } from "../../schema/columns.ts";
import { applyCut, LINK, WHOLE } from "../../template/cut.ts";
import { mentionsIn } from "../../template/mentions.ts";
import { groupBy } from "../../util/collections.ts";
import { squeeze } from "../../util/squeeze.ts";
import { strictTypeOf } from "../../values/index.ts";
import type { MentionType } from "../../values/types.ts";
import { valueKey } from "../locate.ts";
import { type Role, roleInName } from "./roles.ts";
import type { Setting } from "./setting.ts";

const MAX_COPIES = 4;

/** State blobs are left out: they hold other records under the same keys. */
const markupByPath = derived(({ nodes }) => {
  const holders: Node[] = [];
  const collect = (node: Node) => {
    if (isLeaf(node) || node.link) holders.push(node);
    else node.children.forEach(collect);
  };
  for (const block of nodes[0]!.children[1]?.children ?? [])
    if (block.flags & Flag.embedded && (block.tag === "meta" || block.tag === "json-ld")) collect(block);
  return groupBy(holders, ({ path }) => path);
});

/** What stands at a path, as mentions of a type or as texts and links. Shops write 0 where they state no price. */
export function copiesAt(document: Document, path: number, type: MentionType | undefined): Span[] {
  return (markupByPath(document).get(path) ?? []).flatMap((node) => {
    if (!type) return applyCut(document, node, node.link ? LINK : WHOLE);
    return mentionsIn(document, node, type)
      .slice(0, 1)
      .filter(({ mention }) => type !== "money" || mention!.key !== "0");
  });
}

/** A date that is ambiguous as shown has a key for each reading. */
export function agrees(copy: Span, { span, anchor = span }: Setting): boolean {
  return (
    valueKey(anchor) === valueKey(copy) ||
    (copy.mention !== undefined && valueKey(anchor).split("|").includes(valueKey(copy)))
  );
}

/** The paths that hold the value on all the samples, and nothing on the pages that have no value. */
export function learnCopies(
  column: Column,
  samples: { document: Document; setting: Setting }[],
  lacking: Document[],
  type: MentionType | undefined,
  wanted: Role | undefined,
): number[] {
  const [{ document, setting }] = samples as [(typeof samples)[number]];
  if (setting.span.node.flags & Flag.embedded || (strictTypeOf(column) && !type)) return [];
  const varies = samples.some((each) => valueKey(each.setting.span) !== valueKey(setting.span));
  const isCopy = ([path, [node]]: [number, Node[]]) => {
    const { name, parent } = elementOf(node!);
    const role = type && roleInName(name, type);
    // `price` equals the regular price, and `dateModified` the first date, until the day that it matters.
    if (wanted === "former" || wanted === "updated" ? role !== wanted : role === "former" || role === "updated")
      return false;
    // One value may be in any key by chance.
    if (!varies && role !== "published" && !squeeze(`${parent!.name} ${name}`).includes(squeeze(column.name)))
      return false;
    return (
      samples.every((each) => copiesAt(each.document, path, type).some((copy) => agrees(copy, each.setting))) &&
      lacking.every((other) => !copiesAt(other, path, type).length)
    );
  };
  return [...markupByPath(document)]
    .filter(isCopy)
    .slice(0, MAX_COPIES)
    .map(([path]) => path);
}
