// The engine knows only flat properties and cells, named by their paths. Labels and records have the schema's shape.
import { groupBy, isObject, own } from "../util/collections.ts";
import type { Property, Schema } from "./columns.ts";
import type { Label } from "./labels.ts";
import type { Result } from "./result.ts";

type Fields = Record<string, unknown>;
type Placed = { name: string; path: string[] };

export const isNested = ({ path, isMap, columns }: Property): boolean =>
  path.length > 1 || isMap === true || columns.some((column) => column.path.length > 1);

/** A label under the engine's names. One that has them already stays as it is, and so does what the schema lacks. */
export function flatLabel({ properties }: Schema, label: Label): Label {
  if (!properties.some(isNested)) return label;
  const entries = Object.entries(flattened(label.fields, properties)).map(([name, value]) => {
    const property = properties.find((each) => each.name === name);
    const rows =
      property?.isMap && isObject(value) ? Object.entries(value).map(([name, value]) => ({ name, value })) : value;
    if (property?.columns[0]?.shape !== "cell" || !Array.isArray(rows)) return [name, value];
    return [name, rows.map((row) => (isObject(row) ? flattened(row, property.columns) : row))];
  });
  return { ...label, fields: Object.fromEntries(entries) };
}

/** `null` for an object says that all its members are absent. */
function flattened(fields: Fields, members: Placed[]): Fields {
  const entriesOf = (name: string, value: unknown): [string, unknown][] => {
    const inside = members.filter((member) => member.path.length > 1 && member.name.startsWith(`${name}.`));
    if (!inside.length || members.some((member) => member.name === name)) return [[name, value]];
    if (value === null) return inside.map((member) => [member.name, null]);
    return isObject(value)
      ? Object.entries(value).flatMap(([key, each]) => entriesOf(`${name}.${key}`, each))
      : [[name, value]];
  };
  return Object.fromEntries(Object.entries(fields).flatMap(([name, value]) => entriesOf(name, value)));
}

/** A result in the schema's shape. */
export function nestedResult({ properties }: Schema, result: Result): Result {
  if (!properties.some(isNested)) return result;
  const warnings = [...result.warnings];
  const parts = new Map<Placed, [value: unknown, evidence: unknown]>();
  for (const property of properties) {
    const [value, evidence] = [own(result.record, property.name), own(result.evidence, property.name)];
    if (property.columns[0]!.shape !== "cell" || !Array.isArray(value)) {
      parts.set(property, [value, evidence]);
      continue;
    }
    const inRows = (rows: unknown) =>
      (rows as Fields[]).map((row) => nested(property.columns, ({ name }) => own(row, name)));
    const [rows, proofs] = [inRows(value), inRows(evidence)];
    if (!property.isMap) {
      parts.set(property, [rows, proofs]);
      continue;
    }
    const kept = new Map<unknown, number>();
    for (const [at, { name, value }] of rows.entries())
      if (name !== null && value !== null && !kept.has(name)) kept.set(name, at);
    if (kept.size < rows.length) {
      const message = `Left out of "${property.name}": ${rows.length - kept.size} with no name, no value, or a name that came before.`;
      warnings.push({ code: "skipped", message });
    }
    const byName = (all: Fields[]) => Object.fromEntries([...kept].map(([name, at]) => [name, all[at]!.value]));
    parts.set(property, kept.size ? [byName(rows), byName(proofs)] : [null, { reason: "absent" }]);
  }
  const [record, evidence] = [0, 1].map((part) => nested(properties, (property) => parts.get(property)![part]));
  return { ...result, record, evidence, warnings } as Result;
}

/** Puts each member's value at its path. An inner object without any value is `null`. */
export function nested<Member extends { path: string[] }>(
  members: Member[],
  valueFor: (member: Member) => unknown,
  depth = 0,
): Fields {
  return Object.fromEntries(
    [...groupBy(members, ({ path }) => path[depth]!)].map(([key, inside]) => {
      if (inside[0]!.path.length === depth + 1) return [key, valueFor(inside[0]!) ?? null];
      const object = nested(inside, valueFor, depth + 1);
      return [key, Object.values(object).some((value) => value !== null) ? object : null];
    }),
  );
}

export function valueAt(nesting: unknown, path: string[]): unknown {
  return path.reduce((value, key) => (isObject(value) ? own(value, key) : undefined), nesting);
}
