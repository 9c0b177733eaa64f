// The ways in which `gleaner extract` prints a batch of results.
import { valueAt } from "../schema/nesting.ts";
import type { MoneyRange, Result } from "../schema/result.ts";
import { isObject } from "../util/collections.ts";
import type { Heading } from "./reader.ts";

export type FormatName = "json" | "table" | "csv";
type Format = (results: Result[], headings: Heading[], isFirstBatch: boolean) => Promise<string>;

const MONEY_PARTS = ["min", "max", "currency", "period"] as const;
const SHOWN_LENGTH = 200;

const json: Format = async (results) => results.map((result) => `${JSON.stringify(result)}\n`).join("");

/** Starts with a byte-order mark, without which Excel garbles accents. Lists and rows are JSON in one cell. */
const csv: Format = async (results, headings, isFirstBatch) => {
  const { stringify } = await import("csv-stringify/sync");
  const own = (name: string) => (headings.some((heading) => heading.name === name) ? `_${name}` : name);
  const columns: [string, (result: Result) => unknown][] = [
    [own("id"), (result) => result.id],
    [own("status"), (result) => result.status],
    [own("source"), (result) => result.source],
  ];
  if (results[0]?.domain !== undefined) columns.push([own("domain"), (result) => result.domain]);
  for (const { name, path, isMoneyRange } of headings) {
    if (isMoneyRange) {
      for (const part of MONEY_PARTS) {
        columns.push([`${name}.${part}`, ({ record }) => (valueAt(record, path) as MoneyRange | null)?.[part]]);
      }
    } else columns.push([name, ({ record }) => valueAt(record, path)]);
  }
  columns.push([own("error"), (result) => result.error?.message]);
  columns.push([own("warnings"), (result) => warningLines(result).join("\n")]);
  const rows = results.map((result) => columns.map(([, cellOf]) => cellOf(result)));
  return stringify(isFirstBatch ? [columns.map(([name]) => name), ...rows] : rows, {
    bom: isFirstBatch,
    escape_formulas: true,
    // Where the separator is a semicolon or a tab, an unquoted one would start a cell that is not escaped.
    quoted_match: /[;\t\r]/,
    cast: { boolean: String, number: (value) => ({ value: String(value), escape_formulas: false }) },
  });
};

/** One document gets a line for each column, with its confidence. Several get a line each. */
const table: Format = async (results, allHeadings) => {
  const headings = allHeadings.filter(({ path }) => results.some(({ record }) => path[0]! in record));
  const { drawTable, shorten } = await import("./table.ts");
  const { printable } = await import("./terminal.ts");
  const shown = (record: Result["record"], { path, isMap }: Heading) => {
    const value = valueAt(record, path);
    const items =
      isMap && value ? Object.entries(value).map(([name, each]) => `${name}: ${showValue(each)}`) : [value].flat();
    return items.map((item) => shorten(showValue(item), SHOWN_LENGTH)).join("\n");
  };
  const names = headings.map(({ name }) => name);
  if (results.length > 1) {
    const rows = results.map(({ id, status, record }) => [id, status, ...headings.map((each) => shown(record, each))]);
    const warnings = results.flatMap((result) => warningLines(result).map((line) => `${result.id}: ${line}`));
    return printable(`${[drawTable(["document", "status", ...names], rows), ...warnings].join("\n")}\n`);
  }
  const result = results[0]!;
  // Models that share a column may have it in different places.
  const placeOf = ({ path }: Heading) => Object.keys(result.record).indexOf(path[0]!);
  const rows = headings
    .toSorted((a, b) => placeOf(a) - placeOf(b))
    .map((each) => [each.name, shown(result.record, each), showConfidence(valueAt(result.evidence, each.path))]);
  const body = result.error || !rows.length ? [] : [drawTable(["column", "value", "confidence"], rows)];
  return printable(`${[headline(result), ...body, ...warningLines(result)].join("\n")}\n`);
};

export const FORMATS: Record<FormatName, Format> = { json, csv, table };

export function headline({ id, status, domain, method, source }: Result): string {
  return `${id}: ${[status, domain && `domain ${domain}`, method && `method ${method}`, source && `source ${source}`].filter(Boolean).join(", ")}`;
}

export const warningLines = ({ warnings }: Result) => warnings.map(({ code, message }) => `${code}: ${message}`);

export function showValue(value: unknown): string {
  if (value === null || value === undefined) return "-";
  if (Array.isArray(value)) return value.map(showValue).join("; ");
  return typeof value === "object" ? Object.values(value).map(showValue).join(" · ") : String(value);
}

/** A list or a set of rows is as sure as its least sure value. */
function showConfidence(evidence: unknown): string {
  if (isObject(evidence) && typeof evidence.reason === "string") return evidence.reason;
  const lowest = lowestIn(evidence ?? {});
  return lowest === Infinity ? "" : lowest.toFixed(2);
}

function lowestIn(evidence: object): number {
  const { reason, confidence } = evidence as Record<string, unknown>;
  if (typeof reason === "string") return Infinity;
  if (typeof confidence === "number") return confidence;
  return Object.values(evidence).reduce((least, each) => Math.min(least, lowestIn(each)), Infinity);
}
