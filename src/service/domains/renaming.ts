import type { Scores } from "../../api/domain.ts";
import type { Column, Property, Schema } from "../../schema/columns.ts";
import type { Label } from "../../schema/labels.ts";
import { flatLabel } from "../../schema/nesting.ts";
import { isObject, mapValues, own } from "../../util/collections.ts";
import { GleanerError } from "../../util/errors.ts";

const propertyOf = ({ key, name, shape }: Column) => (shape === "cell" ? key.slice(0, -name.length - 1) : key);

/** The names of the objects and rows that a column lies in, outermost first, and then its key. */
function namesAlong({ path: outer }: Property, { shape, path: inner }: Column): string[] {
  const path = shape === "cell" ? [...outer, ...inner] : outer;
  return path.map((_, at) => path.slice(0, at + 1).join("."));
}

/** All the names under which a label can have a value. */
export function namesIn({ properties }: Schema): string[] {
  return [...new Set(properties.flatMap((property) => property.columns.flatMap((one) => namesAlong(property, one))))];
}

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
  readonly #before: Schema;

  /** `renames` has the keys of columns, and the names of objects and lists of rows, whose members then follow. */
  constructor(before: Schema, after: Schema, renames: Record<string, string>) {
    this.#before = before;
    const [had, has] = [namesIn(before), namesIn(after)];
    for (const [name, renamed] of Object.entries(renames)) {
      if (!had.includes(name)) throw refusal(name, "the saved schema has no such column");
      if (!has.includes(renamed)) throw refusal(name, `the new schema has no column "${renamed}"`);
    }
    for (const property of before.properties) {
      for (const old of property.columns) {
        const name = namesAlong(property, old).findLast((each) => own(renames, each) !== undefined);
        const key = name === undefined ? old.key : renames[name] + old.key.slice(name.length);
        const column = after.columns.find((each) => each.key === key);
        if (column && key !== old.key) this.#add(old, column);
      }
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

  /** The members of a nested object come out under their dotted names, which a label may have too. */
  label(label: Label): Label {
    const { fields, also, ...rest } = flatLabel(this.#before, label);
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
