// A table whose header names the columns is read by that header. Until labels show otherwise, nothing says more.

import { type Document, Flag, leafCount, type Node, textOf } from "../document/tree.ts";
import { withMergedCells } from "../rules/rows.ts";
import type { Column, Schema } from "../schema/columns.ts";
import { applyCut, type Cut, LINK, WHOLE } from "../template/cut.ts";
import { surroundingsOf } from "../template/surroundings.ts";
import { groupBy, maxBy, topBy } from "../util/collections.ts";
import { isLink, strictTypeOf } from "../values/index.ts";
import { stemsOf } from "./features/words.ts";
import { type CellOptions, cellsOf } from "./find-records.ts";
import type { Option } from "./find-rows.ts";
import { meaningsOf, namingOf } from "./meaning/meaning.ts";
import type { Pick } from "./segment.ts";
import { TABLE } from "./tuning.ts";

/** Undefined if no table's header names half of the columns. */
export function findTable(document: Document, schema: Schema, cells: CellOptions[]): Map<string, Pick>[] | undefined {
  const around = surroundingsOf(document);
  const headed = document.nodes.filter(
    (node) => (node.tag === "td" || node.tag === "th") && !(node.flags & Flag.hidden) && around.header(node),
  );
  const rows = [...groupBy(headed, (cell) => cell.parent!.parent!).values()].flatMap((table) => {
    // A cell across several columns is a subheading or a total.
    const plain = table.filter(({ details }) => (details?.cell?.colspan ?? 1) === 1);
    const named = namedIn(
      document,
      schema,
      cells,
      groupBy(plain, (cell) => around.header(cell)!),
    );
    if (named.size < Math.max(Math.min(2, cells.length), cells.length / 2)) return [];
    const elements = [...new Set(plain.map(({ parent }) => parent!))];
    const offered = cells.map(({ column, options }) => ({ column, options: named.get(column) ?? options }));
    return withMergedCells(cellsOf(document, elements, offered)).filter(({ size }) => size >= named.size / 2);
  });
  const capped = (pick: Pick) => ({ ...pick, confidence: Math.min(pick.confidence, TABLE.confidence) });
  return rows.length > 1 ? rows.map((row) => new Map([...row].map(([key, pick]) => [key, capped(pick)]))) : undefined;
}

/** Gives each header to the column that it names best, if the cells under it hold that column's kind of value. */
function namedIn(document: Document, schema: Schema, cells: CellOptions[], byHeader: Map<Node, Node[]>) {
  const pairs = cells.flatMap(({ column }) =>
    [...byHeader.keys()].flatMap((header) => {
      const text = textOf(document, header);
      const weight = namingOf(meaningsOf(schema)(column), text);
      return weight ? [{ column, header, fit: weight - TABLE.perWord * stemsOf(text).length }] : [];
    }),
  );
  const [named, taken] = [new Map<Column, Option[]>(), new Set<Node>()];
  for (const { column, header } of topBy(pairs, ({ fit }) => fit)) {
    if (named.has(column) || taken.has(header)) continue;
    const options = byHeader.get(header)!.flatMap((cell) => optionIn(document, column, cell) ?? []);
    if (options.length < TABLE.filled * byHeader.get(header)!.length) continue;
    named.set(column, options);
    taken.add(header);
  }
  return named;
}

function optionIn(document: Document, column: Column, cell: Node): Option | undefined {
  const type = strictTypeOf(column);
  const cut: Cut = isLink(column) ? LINK : type ? { kind: "mention", type } : WHOLE;
  const leaf = document.leaves[cell.firstLeaf];
  const node = !leafCount(cell) ? cell : isLink(column) ? leaf!.parent! : leafCount(cell) === 1 ? leaf! : cell;
  const span = maxBy(applyCut(document, node, cut), ({ mention }) => mention?.strength ?? 0);
  return span && { span, cut, score: TABLE.score };
}
