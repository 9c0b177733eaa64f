import type { Scores } from "../../api/domain.ts";
import type { Column, Schema } from "../../schema/columns.ts";
import type { Label } from "../../schema/labels.ts";
import { isObject, mapValues, own } from "../../util/collections.ts";
import { GleanerError } from "../../util/errors.ts";

const propertyOf = ({ key, name, shape }: Column) => (shape === "cell" ? key.slice(0, -name.length - 1) : key);

const refusal = (key: string, why: string) => new GleanerError("invalid_schema", `Cannot rename "${key}": ${why}.`);

/** What is left under a name that is taken over belongs to a column that was removed, and goes. */
function renameKeys<Value>(record: Record<string, Value>, names: Map<string, string>): Record<string, Value> {
  const taken = new Set(names.values());
  const kept = Object.entries(record).filter(([name]) => names.has(name) || !taken.has(name));
  return Object.fromEntries(kept.map(([name, value]) => [names.get(name) ?? name, value]));
}

/** The columns that a change of schema gives new names, and how what is stored about them follows. */
export class Renaming {
  /** New keys by old ones. */
  readonly keys = new Map<string, string>();
  readonly #properties = new Map<string, string>();
  /** By the old name of their property. */
  readonly #cells = new Map<string, Map<string, string>>();

  /** `renames` has keys of columns, or names of lists of rows, whose cells then follow. */
  constructor(before: Schema, after: Schema, renames: Record<string, string>) {
    const stray = Object.keys(renames).find(
      (key) => !before.columns.some((old) => [old.key, propertyOf(old)].includes(key)),
    );
    if (stray !== undefined) throw refusal(stray, "the saved schema has no such column");
    for (const old of before.columns) {
      const rows = old.shape === "cell" ? own(renames, propertyOf(old)) : undefined;
      const key = own(renames, old.key) ?? (rows === undefined ? old.key : `${rows}.${old.name}`);
      const column = after.columns.find((each) => each.key === key);
      if (column && key !== old.key) this.#add(old, column);
      else if (
        !column &&
        (own(renames, old.key) !== undefined ||
          (rows !== undefined && !after.properties.some(({ name }) => name === rows)))
      )
        throw refusal(old.key, `the new schema has no column "${key}"`);
    }
    this.#checkClashes(before, after);
  }

  property(name: string): string {
    return this.#properties.get(name) ?? name;
  }

  /** A property's value, in a label or a record, with its rows' cells renamed. */
  value(property: string, value: unknown): unknown {
    const cells = this.#cells.get(property);
    return cells && Array.isArray(value) ? value.map((row) => (isObject(row) ? renameKeys(row, cells) : row)) : value;
  }

  label({ fields, also, ...rest }: Label): Label {
    const values = Object.entries(fields).map(([name, value]) => [name, this.value(name, value)]);
    const renamed = renameKeys(Object.fromEntries(values), this.#properties);
    return { ...rest, fields: renamed, also: also && renameKeys(also, this.#properties) };
  }

  scores(scores: Scores | null): Scores | null {
    return scores && mapValues(scores, (columns) => renameKeys(columns, this.keys));
  }

  #add(old: Column, column: Column): void {
    const [from, to] = [propertyOf(old), propertyOf(column)];
    if ((old.shape === "cell") !== (column.shape === "cell") || (this.#properties.get(from) ?? to) !== to)
      throw refusal(old.key, "a column cannot move into a row, or out of one");
    this.keys.set(old.key, column.key);
    this.#properties.set(from, to);
    if (old.shape === "cell") this.#cells.set(from, new Map(this.#cells.get(from)).set(old.name, column.name));
  }

  /** Two columns under one name would lose the labels of one, and so would a row that is torn apart. */
  #checkClashes(before: Schema, after: Schema): void {
    for (const [key, renamed] of this.keys) {
      const other = before.columns.find((old) => old.key !== key && (this.keys.get(old.key) ?? old.key) === renamed);
      if (other) throw refusal(key, `"${other.key}" has that name. Rename or remove it first`);
    }
    for (const [name, renamed] of this.#properties) {
      const other = before.properties.find((old) => old.name !== name && this.property(old.name) === renamed);
      if (other) throw refusal(name, `"${other.name}" has that name. Rename or remove it first`);
      const staying = before.columns.find(
        (old) =>
          propertyOf(old) === name && !this.keys.has(old.key) && after.columns.some(({ key }) => key === old.key),
      );
      if (staying && renamed !== name) throw refusal(name, "a column cannot move into a row, or out of one");
    }
  }
}
