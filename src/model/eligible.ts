import { mentionTypeOf } from "../annotate/index.ts";
import type { Column, Schema } from "../columns.ts";
import type { Document } from "../document/tree.ts";
import { strictTypeOf } from "../rules/locate.ts";
import { isChoice } from "../rules/targets.ts";
import type { Wanted } from "../template/fields.ts";
import type { Description } from "./describe.ts";

type Medium = Document["kind"];

/** The kinds of field in which a column's values can stand. Training, which gives no medium, learns from them all. */
function kindsOf(column: Column, medium?: Medium): string[] {
  if (column.format === "uri") return ["link", "text"];
  const type = mentionTypeOf(column);
  // A mail sets a name among titles and remarks, which only the annotator takes off.
  if (strictTypeOf(column) || (type === "person-name" && medium === "mail")) return [type!];
  return type ? ["text", type] : ["text"];
}

export function eligibleFor(column: Column, medium?: Medium): (field: Pick<Description, "kind" | "isList">) => boolean {
  const kinds = kindsOf(column, medium);
  return ({ kind, isList }) => kinds.includes(kind) && (!isList || column.shape === "list");
}

/** A choice that holds for the whole document is read from its phrases, and needs no field. */
export function isPlaced(column: Column): boolean {
  return !isChoice(column) || column.shape !== "one";
}

export function wantedBy({ columns }: Schema, medium?: Medium): Wanted {
  const placed = columns.filter(isPlaced);
  const lists = placed.filter(({ shape }) => shape === "list");
  const typesOf = (some: Column[]) => [...new Set(some.flatMap((column) => mentionTypeOf(column) ?? []))];
  return {
    text: placed.some((column) => kindsOf(column, medium).includes("text")),
    lists: lists.some((column) => kindsOf(column, medium).includes("text")),
    links: placed.some((column) => kindsOf(column, medium).includes("link")),
    rows: placed.some(({ shape }) => shape === "cell"),
    mentions: typesOf(placed),
    mentionLists: typesOf(lists),
  };
}
