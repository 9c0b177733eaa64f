import type { Schema } from "../../schema/columns.ts";
import { entry } from "../../util/collections.ts";
import { readCsv } from "../../util/csv.ts";
import { GleanerError } from "../../util/errors.ts";

/** One property's selectors on one source, by column key. */
export interface SelectorEntry {
  source: string;
  property: string;
  selectors: Record<string, string>;
}

const folded = (name: string) => name.toLowerCase().replace(/[\s_-]+/g, "_");

/** Reads CSV with the heads source, column and selector, or with source and a head for each column. */
export function parseSelectorList(text: string, { properties }: Schema): SelectorEntry[] {
  const table = readCsv(text, (cells) => cells.length > 1 && cells.map(folded).includes("source"));
  if (!table) throw invalid('The list needs a line of heads, with "source" among them.');
  if (table.faults[0])
    throw invalid(`${table.faults[0].fault}. Put a selector that holds quotes in quotes, and double its own.`);
  const heads = table.headings;
  const rows = table.rows.map(({ cells }) => cells.map((cell) => cell.replace(/\s+/g, " ")));
  const cellOf = (row: string[], head: string) => row[heads.map(folded).indexOf(head)] ?? "";
  const isLong = ["column", "selector"].every((head) => heads.map(folded).includes(head));

  const entries = new Map<string, SelectorEntry>();
  for (const row of rows) {
    const source = cellOf(row, "source");
    if (row.slice(heads.length).some(Boolean))
      throw invalid(
        `A line of ${source} has more cells than there are heads. Put a selector that holds the delimiter in quotes.`,
      );
    const pairs = isLong
      ? [[cellOf(row, "column"), cellOf(row, "selector")] as const]
      : heads.map((head, at) => [head, row[at] ?? ""] as const).filter(([head]) => folded(head) !== "source");
    for (const [name, selector] of pairs.filter(([, selector]) => selector)) {
      if (!source) throw invalid(`The line with "${selector}" names no source.`);
      const columns = properties.flatMap((property) =>
        property.columns.map(({ key }) => ({ key, property: property.name })),
      );
      const column = columns.find(({ key }) => key === name) ?? columns.find(({ key }) => folded(key) === folded(name));
      if (!column)
        throw invalid(`The schema has no column "${name}". It has ${columns.map(({ key }) => key).join(", ")}.`);
      const { key, property } = column;
      const known = entry(
        entries,
        JSON.stringify([source, property]),
        (): SelectorEntry => ({ source, property, selectors: {} }),
      );
      if (Object.hasOwn(known.selectors, key) && known.selectors[key] !== selector)
        throw invalid(`${source} has two selectors for ${key}.`);
      known.selectors = { ...known.selectors, [key]: selector };
    }
  }
  if (entries.size === 0) throw invalid("The list has no selectors.");
  return [...entries.values()];
}

const invalid = (message: string) => new GleanerError("invalid_request", message);
