import type { Document } from "../document/tree.ts";
import { locate } from "../rules/locate.ts";
import type { Property, Schema } from "../schema/columns.ts";
import type { Label } from "../schema/labels.ts";
import { groupBy, isObject, maxBy, own, sum } from "../util/collections.ts";

/** Shares a mail's label out among its parts: each property goes to the first part that shows most of its values. */
export function labelParts(
  schema: Schema,
  parts: Document[],
  label: Label | undefined,
): [Document, Label | undefined][] {
  if (parts.length === 1 || !label)
    return parts.filter((part, at) => !at || !part.isSecondary).map((part) => [part, label]);
  const shown = ([name, value]: [string, unknown], part: Document) => {
    const property = schema.properties.find((each) => each.name === name);
    return property && value !== null ? countShown(property, value, part) : 0;
  };
  const [placed, others] = [true, false].map((isShown) =>
    Object.entries(label.fields).filter((field) => parts.some((part) => shown(field, part)) === isShown),
  ) as [[string, unknown][], [string, unknown][]];
  const byPart = [...groupBy(placed, (field) => maxBy(parts, (part) => shown(field, part))!)];
  // What is absent, or stands nowhere as written, is said of the part that shows most.
  const main = maxBy(byPart, ([, fields]) => fields.length);
  if (!main) return [[parts[0]!, label]];
  main[1].push(...others);
  return byPart.map(([part, fields]) => [part, { ...label, fields: Object.fromEntries(fields) }]);
}

function countShown({ columns }: Property, value: unknown, part: Document): number {
  return sum([value].flat(), (item) =>
    sum(columns, (column) => {
      const cell = column.shape === "cell" && isObject(item) ? own(item, column.name) : item;
      return Number(cell != null && locate(part, column, cell).length > 0);
    }),
  );
}
