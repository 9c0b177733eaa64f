// People label the first rows of a long list and stop. Taken as whole, such a label teaches a rule to shut out the rest.
import {
  commonAncestor,
  type Document,
  elementOf,
  isLeaf,
  type Node,
  nodesByPath,
  type Span,
  textOf,
} from "../document/tree.ts";
import { mentionsIn } from "../template/mentions.ts";
import { firstPast, mean } from "../util/collections.ts";
import type { Example } from "./examples.ts";

/** How many further rows show that a label stops early. A table's totals look like rows until other documents repeat them. */
const ENOUGH = { compared: 2, alone: 6 };

/** One column's values, each in a row of its own. */
type Run = Span[];

/**
 * The elements that follow the labelled rows or items of one property, and are built like them. `others` are
 * documents of the same template: a row whose text they repeat is wording, and ends the list.
 */
export function furtherRows(examples: Example[], others: Document[] = []): { rows: Node[]; isSure: boolean } {
  const runs = examples.flatMap(runsOf);
  const isOneRow = runs.length > 1 && examples.every(({ targets }) => targets.every(({ row }) => row === 0));
  const oneRow = isOneRow ? runs.map(([span]) => span!.node).reduce(commonAncestor) : undefined;
  const isWording = (node: Node) =>
    mean(others, (other) => Number(textsAt(other, node).includes(textOf(examples[0]!.document, node)))) > 0.5;
  let isCompared = false;
  let fewest: Node[] | undefined;
  for (const run of runs) {
    const last = oneRow ?? lastRowOf(run);
    if (!last) continue;
    const isTelling = others.length > 0 && !run[0]!.mention && !run.every(({ node }) => isWording(node));
    const alike = alikeAfter(examples[0]!.document, last, run.at(-1)!);
    const end = isTelling ? alike.findIndex(({ cell }) => isWording(cell)) : -1;
    const rows = alike.slice(0, end < 0 ? undefined : end).map(({ row }) => row);
    isCompared ||= isTelling;
    if (!fewest || rows.length < fewest.length) fewest = rows;
  }
  const rows = fewest ?? [];
  return { rows, isSure: rows.length >= ENOUGH[isCompared ? "compared" : "alone"] };
}

const textsAt = (document: Document, { path }: Node) =>
  (nodesByPath(document).get(path) ?? []).map((node) => textOf(document, node));

/** A list may stand in several places. What a selector finds has no label, and is meant as it is. */
function runsOf({ targets }: Example): Run[] {
  const [first] = targets;
  if (first?.label === undefined) return [];
  return first.options.slice(0, first.row === undefined ? 8 : 1).flatMap(({ node }) => {
    const run = targets.flatMap(({ options }) => options.find((span) => span.node.path === node.path) ?? []);
    return run.length === targets.length ? [run.sort((a, b) => a.start - b.start)] : [];
  });
}

/** The last value's row: the outermost element that holds it and not the value before. */
function lastRowOf(run: Run): Node | undefined {
  if (run.length < 2) return undefined;
  let row = run.at(-1)!.node;
  const list = commonAncestor(run.at(-2)!.node, row);
  while (row.depth > list.depth + 1) row = row.parent!;
  return row === list || isLeaf(row) ? undefined : row;
}

/** The later siblings of a row that have a cell where it has this one. */
function alikeAfter(document: Document, last: Node, { node, mention }: Span): { row: Node; cell: Node }[] {
  const element = elementOf(node);
  const onPath = nodesByPath(document).get(node.path)!;
  const isAlike = (cell: Node) =>
    elementOf(cell).classes === element.classes &&
    (element === last || elementOf(cell).nth === element.nth) &&
    (!mention || mentionsIn(document, cell, mention.type).length > 0);
  return (last.parent?.children ?? []).flatMap((row) => {
    if (row.index <= last.index || row.tag !== last.tag) return [];
    const within = (offset: number) => firstPast(onPath, ({ start }) => start >= offset);
    const cell = onPath.slice(within(row.start), within(row.end)).find(isAlike);
    return cell ? [{ row, cell }] : [];
  });
}
