// The labels that CSS selectors give.

import type { Mark } from "../../api/review.ts";
import { commonAncestor, type Node } from "../../document/tree.ts";
import type { Cells } from "../../rules/row-context.ts";
import { assembleRows, layoutsOf } from "../../rules/rows.ts";
import type { Property } from "../../schema/columns.ts";
import type { Result } from "../../schema/result.ts";
import { groupBy, own, tally } from "../../util/collections.ts";
import { GleanerError } from "../../util/errors.ts";
import { markOf, type Placed, placesOf, selectIn } from "./marks.ts";
import type { Opened } from "./read.ts";

type Selectors = Record<string, string>;

/** A label, with the places that it was read from. */
export interface Pointed {
  label: unknown;
  places: Mark[];
}

const XPATH = /^\s*\(*\.{0,2}\/|\[@/;

export function checkSelectors({ columns }: Property, selectors: Selectors): void {
  for (const [key, selector] of Object.entries(selectors)) {
    if (!columns.some((column) => column.key === key)) {
      const keys = columns.map((column) => column.key).join(", ");
      throw new GleanerError("invalid_request", `A selector is for "${key}", which is not one of ${keys}.`);
    }
    if (XPATH.test(selector))
      throw new GleanerError("invalid_request", `“${selector}” is XPath. Give a CSS selector, such as main > h1.`);
  }
}

/** Of rows, a cell without a selector stays as it is read now. */
export function selected(opened: Opened, property: Property, selectors: Selectors, now: Result): Pointed {
  const select = selectIn(opened);
  const hasSelector = ({ key }: { key: string }) => own(selectors, key) !== undefined;
  const found = property.columns
    .filter(hasSelector)
    .flatMap((column) => select(own(selectors, column.key)!, column).map((span) => ({ key: column.key, span })));
  if (!found.length) return { label: null, places: [] };
  if (property.columns[0]!.shape !== "cell")
    return { label: { selector: own(selectors, property.name) }, places: found.map(markOf) };

  const present = placesOf(opened.document, property, own(now.evidence, property.name));
  // What a selector takes for one cell was wrongly read as another.
  const isSelected = ({ span }: Placed) =>
    found.some((each) => each.span.start < span.end && span.start < each.span.end && each.span.text === span.text);
  const rows = inRows(
    property,
    found,
    present.filter((cell) => !hasSelector(cell) && !isSelected(cell)),
  );
  const labelOf = (row: Cells<Placed>) =>
    Object.fromEntries(
      property.columns
        .filter((column) => hasSelector(column) || row.has(column.key))
        .map(({ key, name }) => [name, row.get(key)?.span.text ?? null]),
    );
  return { label: rows.map(labelOf), places: rows.flatMap((row) => [...row.values()].map(markOf)) };
}

/** Cells go by the element around their row and not by their count, so an empty one leaves a gap. */
function inRows({ columns }: Property, found: Placed[], present: Placed[]): Cells<Placed>[] {
  const partings = [...groupBy(found, ({ key }) => key).values()].flatMap((cells) =>
    cells.slice(1).map(({ span }, at) => commonAncestor(cells[at]!.span.node, span.node).depth + 1),
  );
  const depth = Math.max(0, ...partings);
  const rowOf = (node: Node): Node => (node.depth > depth ? rowOf(node.parent!) : node);
  const whole = [...groupBy([...found, ...present], ({ span }) => rowOf(span.node)).values()]
    .filter((cells) => cells.length > 1 && found.includes(cells[0]!))
    .map((cells) => new Map(cells.map(({ key, span }) => [key, span])));
  // Without an element for each row, as in a <dl>, the order of the cells tells.
  if (!whole.length) {
    const counts = tally([...found, ...present].map(({ key }) => key));
    return assembleRows([...found, ...present.filter(({ key }) => counts.get(key) === counts.get(found[0]!.key))], {});
  }
  const isInRows = (key: string) => whole.some((row) => row.has(key));
  const layouts = [...layoutsOf(columns, whole)].map(([key, layout]) => [
    key,
    { layout: { ...layout, shared: !isInRows(key) } },
  ]);
  return assembleRows([...found, ...present.filter(({ key }) => isInRows(key))], Object.fromEntries(layouts));
}
