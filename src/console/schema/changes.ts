// What a change of schema does to the columns that have labels and rules.

import type { Schema } from "../../schema/columns.ts";
import { own } from "../../util/collections.ts";
import { type ColumnDraft, namedIn } from "./drafts.ts";

type Renames = Record<string, string>;

/** The keys of the columns and of the lists of rows. */
const keysOf = ({ properties, columns }: Schema) =>
  new Set([...properties.map(({ name }) => name), ...columns.map(({ key }) => key)]);

function pairsOf(drafts: ColumnDraft[], from = "", to = ""): [string, string][] {
  return namedIn(drafts).flatMap(({ name, cells, original }) =>
    original ? [[from + original.name, to + name], ...pairsOf(cells, `${from}${original.name}.`, `${to}${name}.`)] : [],
  );
}

/** `drafts` tell a rename from a removal. JSON that was edited as text cannot. */
export function changesOf(
  before: Schema,
  after: Schema,
  drafts: ColumnDraft[] = [],
): { renames: Renames; removed: string[] } {
  const [had, has] = [keysOf(before), keysOf(after)];
  const renames = Object.fromEntries(
    pairsOf(drafts).filter(([from, to]) => from !== to && had.has(from) && has.has(to)),
  );
  const taken = new Set(Object.values(renames));
  const stays = (key: string) => own(renames, key) !== undefined || (has.has(key) && !taken.has(key));
  const removed = before.properties.flatMap(({ name, columns, isMap }) =>
    !stays(name) ? name : isMap ? [] : columns.map(({ key }) => key).filter((key) => !stays(key)),
  );
  return { renames, removed };
}
