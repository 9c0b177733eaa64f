import { groupBy, maxBy } from "../collections.ts";
import type { Column, Schema } from "../columns.ts";
import { decodeRules, encodeRules, type SourceRules } from "../index.ts";
import { rulesObject } from "./entries.ts";

type Columns = SourceRules["templates"][number]["columns"];
type Rule = Columns[string];

export interface TypedRules {
  rules: SourceRules;
  types: string[];
}

const typeOf = ({ key, shape, type, format, options }: Column) => JSON.stringify([key, shape, type, format, options]);

export function writeRules(rules: SourceRules, schema: Schema): Uint8Array {
  return rulesObject.encode({ rules: encodeRules(rules), types: schema.columns.map(typeOf) });
}

export function readRules(stored: Uint8Array | null | undefined): TypedRules | undefined {
  if (!stored) return undefined;
  const { rules, types } = rulesObject.decode(stored);
  return { rules: decodeRules(rules), types };
}

/** The rules of the properties that a schema still has, with the types that they were made for. */
export function fitting(typed: TypedRules | undefined, schema: Schema): SourceRules | undefined {
  if (!typed) return undefined;
  const keys = new Set(schema.columns.filter((column) => typed.types.includes(typeOf(column))).map(({ key }) => key));
  if (keys.size === typed.types.length) return typed.rules;
  return dropRules(typed.rules, schema, (key) => !keys.has(key));
}

/** A template's rules by property, since the cells of a row only work together. */
function byProperty(schema: Schema, columns: Columns): Map<string, [string, Rule][]> {
  const rows = schema.properties.filter((property) => property.columns[0]?.shape === "cell");
  return groupBy(Object.entries(columns), ([key]) => rows.find(({ name }) => key.startsWith(`${name}.`))?.name ?? key);
}

/** Takes out some rules, and with them the other cells of their rows. The templates stay. */
export function dropRules(
  rules: SourceRules,
  schema: Schema,
  isDropped: (key: string, rule: Rule) => boolean,
): SourceRules {
  const templates = rules.templates.map((template) => {
    const kept = [...byProperty(schema, template.columns).values()].filter(
      (cells) => !cells.some((cell) => isDropped(...cell)),
    );
    return { ...template, columns: Object.fromEntries(kept.flat()) };
  });
  return { ...rules, templates };
}

/** Joins a source's rules, template by template. For each property the first rule wins, or the row with more cells. */
export function mergeRules(schema: Schema, ...all: (SourceRules | undefined)[]): SourceRules | undefined {
  const given = all.filter((rules) => rules !== undefined);
  if (given.length < 2) return given[0];
  const templates = [
    ...groupBy(
      given.flatMap((rules) => rules.templates),
      ({ id }) => id,
    ).values(),
  ].map((versions) => {
    const offers = groupBy(
      versions.flatMap(({ columns }) => [...byProperty(schema, columns)]),
      ([property]) => property,
    );
    const chosen = [...offers.values()].flatMap((offered) => maxBy(offered, ([, cells]) => cells.length)![1]);
    return { ...versions[0]!, columns: Object.fromEntries(chosen) };
  });
  return { ...given[0]!, hosts: [...new Set(given.flatMap(({ hosts }) => hosts))], templates };
}
