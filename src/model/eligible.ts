import { mentionTypeOf } from "../annotate/index.ts";
import type { Column, Schema } from "../columns.ts";
import { strictTypeOf } from "../rules/locate.ts";
import { isChoice } from "../rules/targets.ts";
import type { Wanted } from "../template/fields.ts";
import type { Description } from "./describe.ts";

/** The kinds of field in which a column's values can stand. */
function kindsOf(column: Column): string[] {
  if (column.format === "uri") return ["link", "text"];
  const type = mentionTypeOf(column);
  return strictTypeOf(column) ? [type!] : type ? ["text", type] : ["text"];
}

export function eligibleFor(column: Column): (field: Pick<Description, "kind" | "isList">) => boolean {
  const kinds = kindsOf(column);
  return ({ kind, isList }) => kinds.includes(kind) && (!isList || column.shape === "list");
}

/** A choice that holds for the whole document is read from its phrases, and needs no field. */
export function isPlaced(column: Column): boolean {
  return !isChoice(column) || column.shape !== "one";
}

export function wantedBy({ columns }: Schema): Wanted {
  const placed = columns.filter(isPlaced);
  const lists = placed.filter(({ shape }) => shape === "list");
  const typesOf = (some: Column[]) => [...new Set(some.flatMap((column) => mentionTypeOf(column) ?? []))];
  return {
    text: placed.some((column) => kindsOf(column).includes("text")),
    lists: lists.some((column) => kindsOf(column).includes("text")),
    links: placed.some((column) => kindsOf(column).includes("link")),
    rows: placed.some(({ shape }) => shape === "cell"),
    mentions: typesOf(placed),
    mentionLists: typesOf(lists),
  };
}
