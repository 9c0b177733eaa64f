import type { Document } from "../document/tree.ts";
import type { Column, Schema } from "../schema/columns.ts";
import { isFieldColumn } from "../schema/columns.ts";
import type { Wanted } from "../template/fields.ts";
import { annotatorOf, isLink, mentionTypeOf, strictTypeOf } from "../values/index.ts";
import type { Description } from "./features/describe.ts";

type Medium = Document["kind"];

/** The kinds of field in which a column's values can stand. Training, which gives no medium, learns from them all. */
function kindsOf(column: Column, medium?: Medium): string[] {
  if (isLink(column)) return ["link"];
  const type = mentionTypeOf(column);
  if (strictTypeOf(column) || (annotatorOf(type).isStrictInMail && medium === "mail")) return [type!];
  return type ? ["text", type] : ["text"];
}

export function eligibleFor(column: Column, medium?: Medium): (field: Pick<Description, "kind" | "isList">) => boolean {
  const kinds = kindsOf(column, medium);
  return ({ kind, isList }) => kinds.includes(kind) && (!isList || column.shape === "list");
}

export function wantedBy({ columns }: Schema, medium?: Medium): Wanted {
  const placed = columns.filter(isFieldColumn);
  const lists = placed.filter(({ shape }) => shape === "list");
  const typesOf = (some: Column[]) => [...new Set(some.flatMap((column) => mentionTypeOf(column) ?? []))];
  return {
    text: placed.some((column) => kindsOf(column, medium).includes("text")),
    lists: lists.some((column) => kindsOf(column, medium).includes("text")),
    links: placed.some((column) => kindsOf(column, medium).includes("link")),
    linkLists: lists.some(isLink),
    rows: placed.some(({ shape }) => shape === "cell"),
    mentions: typesOf(placed),
    mentionLists: typesOf(lists),
  };
}
