// What training will make of a label that is being written.

import type { Located, Mark } from "../../api/review.ts";
import type { Document } from "../../document/tree.ts";
import { applyRules } from "../../rules/apply.ts";
import { type Example, examplesOf, isSelector, pinTo, type Select } from "../../rules/examples.ts";
import { furtherRows } from "../../rules/further-rows.ts";
import { induceProperty } from "../../rules/template.ts";
import { isSpanColumn, type Property, type Schema } from "../../schema/columns.ts";
import type { Label } from "../../schema/labels.ts";
import { flatLabel } from "../../schema/nesting.ts";
import { markOf, selectIn, shownAmong } from "./marks.ts";
import type { Opened } from "./read.ts";

/** Finds a label's values, says which are not found, and proposes the rows that it leaves out. */
export function locateLabel(opened: Opened, schema: Schema, given: Label, places: Mark[] = []): Located {
  const { document } = opened;
  const label = flatLabel(schema, given);
  const select: Select = Object.values(label.fields).flat().some(isSelector) ? selectIn(opened) : () => [];
  const marks: Mark[] = [];
  const problems: Located["problems"] = [];
  const further: [string, unknown[]][] = [];
  for (const property of schema.properties.filter(({ columns }) => isSpanColumn(columns[0]!))) {
    const examples = examplesOf(document, property, label, select, ({ column = property.name, value, message }) =>
      problems.push({ column, message: typeof value === "string" ? `“${value}”: ${message}` : message }),
    );
    for (const [key, example] of examples) {
      pinTo(
        places.filter((place) => place.key === key),
        example,
      );
      for (const { options, row } of example.targets)
        marks.push(markOf({ key, span: (row === undefined && shownAmong(options)) || options[0]! }));
    }
    const rest = property.columns[0]!.shape === "one" ? [] : restOf(document, schema, property, examples);
    if (rest.length) further.push([property.name, rest]);
  }
  return { marks, problems, further: Object.fromEntries(further) };
}

/** What a rule made from the labelled rows reads in those that follow them. */
function restOf(document: Document, schema: Schema, property: Property, examples: Map<string, Example>): unknown[] {
  const { rows } = furtherRows([...examples.values()]);
  if (!rows.length) return [];
  const { start } = rows[0]!;
  const opened = [...examples].map(([key, example]): [string, Example[]] => [
    key,
    [{ ...example, unknown: [...example.unknown, { start, end: Infinity }] }],
  ]);
  const rules = Object.fromEntries(induceProperty(property, new Map(opened), "labelled"));
  const found = applyRules(document, schema, rules);
  const items = found.values.get(property.name);
  if (items) return items.filter(({ span }) => span.start >= start).map(({ span }) => span.text);
  return (found.rows.get(property.name) ?? [])
    .filter((cells) => [...cells.values()].some(({ span }) => span.start >= start))
    .map((cells) =>
      Object.fromEntries(property.columns.map(({ key, name }) => [name, cells.get(key)?.span.text ?? null])),
    );
}
