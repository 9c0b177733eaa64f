import { digestOfRules } from "./landmarks/skim.ts";
import type { SourceRules, Template } from "./rule.ts";

/** The same rules under other column keys. */
export function renameRules(rules: SourceRules, rename: (key: string) => string): SourceRules {
  return { ...rules, templates: rules.templates.map((template) => renameIn(template, rename)) };
}

function renameIn(template: Template, rename: (key: string) => string): Template {
  if (Object.keys(template.columns).every((key) => rename(key) === key)) return template;
  const columns = Object.entries(template.columns).map(([key, column]) => {
    const { layout } = column;
    return [rename(key), layout ? { ...column, layout: { ...layout, precedes: layout.precedes.map(rename) } } : column];
  });
  const { landmarks, ...rest } = template;
  const renamed = { ...rest, columns: Object.fromEntries(columns) };
  if (landmarks?.rules !== digestOfRules(template)) return renamed;
  return {
    ...renamed,
    landmarks: { ...landmarks, rules: digestOfRules(renamed), optional: landmarks.optional.map(rename) },
  };
}
