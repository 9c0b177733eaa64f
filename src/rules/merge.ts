// Joins sets of rules for one source, and takes rules out of them.
import { dequal } from "dequal/lite";
import type { Schema } from "../schema/columns.ts";
import { groupBy, own } from "../util/collections.ts";
import type { ColumnRules, SourceRules, Template } from "./rule.ts";

const MAX_ALTERNATIVES = 8;
type Columns = Template["columns"];

/** A template's rules by property, since the cells of a row only work together. */
function byProperty(schema: Schema, columns: Columns): Map<string, [string, ColumnRules][]> {
  const rows = schema.properties.filter((property) => property.columns[0]?.shape === "cell");
  return groupBy(Object.entries(columns), ([key]) => rows.find(({ name }) => key.startsWith(`${name}.`))?.name ?? key);
}

/** Takes out some rules, and with them the other cells of their rows. The templates stay. */
export function dropRules(
  rules: SourceRules,
  schema: Schema,
  isDropped: (key: string, rule: ColumnRules) => boolean,
): SourceRules {
  const templates = rules.templates.map((template) => {
    const kept = [...byProperty(schema, template.columns).values()].filter(
      (cells) => !cells.some((cell) => isDropped(...cell)),
    );
    return { ...template, columns: Object.fromEntries(kept.flat()) };
  });
  return { ...rules, templates };
}

/** A template's id changes with its documents, but it goes on sharing an outline with its earlier self. */
export function isSameTemplate(a: Template, b: Template): boolean {
  if (a.id === b.id) return true;
  const saysTheSame = a.kind === b.kind && a.core.sentences.join() === b.core.sentences.join();
  return saysTheSame && a.outlines.some((outline) => b.outlines.includes(outline));
}

/** Joins the templates of two sets of rules. `join` makes the columns of one that both have. */
function joinTemplates(
  first: SourceRules,
  second: SourceRules,
  join: (columns: Columns, other: Columns) => Columns,
): SourceRules {
  const left = new Set(second.templates);
  const templates = first.templates.map((template) => {
    const same = [...left].filter((other) => isSameTemplate(template, other));
    // A namesake belongs to the template of its own id.
    const other =
      same.find(({ id }) => id === template.id) ??
      same.find(({ id }) => !first.templates.some((sibling) => sibling.id === id));
    if (!other) return template;
    left.delete(other);
    return { ...template, columns: join(template.columns, other.columns) };
  });
  return { ...first, hosts: [...new Set([...first.hosts, ...second.hosts])], templates: [...templates, ...left] };
}

/** Joins a source's rules. For each property of a template the first rule wins, or a fuller row if no person chose. */
export function mergeRules(schema: Schema, ...all: (SourceRules | undefined)[]): SourceRules | undefined {
  const join = (columns: Columns, other: Columns) => {
    const chosen = byProperty(schema, columns);
    for (const [property, cells] of byProperty(schema, other)) {
      const known = chosen.get(property) ?? [];
      if (cells.length > known.length && known[0]?.[1].origin !== "reviewed") chosen.set(property, cells);
    }
    return Object.fromEntries([...chosen.values()].flat());
  };
  const given = all.filter((rules) => rules !== undefined);
  return given.length > 0 ? given.reduce((first, second) => joinTemplates(first, second, join)) : undefined;
}

/** For a site in the middle of a change: in the given columns, the second rules are tried where the first find nothing. */
export function withFallbacks(
  first: SourceRules,
  second: SourceRules,
  isChosen: (key: string) => boolean,
): SourceRules {
  return joinTemplates(first, second, (columns, other) => {
    const joined = Object.entries(columns).map(([key, rule]): [string, ColumnRules] => {
      const fallback = isChosen(key) ? own(other, key) : undefined;
      if (!fallback?.rules.length || dequal(rule, fallback)) return [key, rule];
      // What a person said is absent stays so, and the answer is as sure as the less sure rule.
      if (rule.rules.length === 0 && rule.origin !== "inferred") return [key, rule];
      const rules = [...rule.rules, ...fallback.rules.filter((one) => !rule.rules.some((known) => dequal(known, one)))];
      const confidence = Math.min(
        ...[rule, fallback].filter((one) => one.rules.length > 0).map((one) => one.confidence),
      );
      return [key, { ...rule, origin: "inferred", confidence, rules: rules.slice(0, MAX_ALTERNATIVES) }];
    });
    return Object.fromEntries(joined);
  });
}
