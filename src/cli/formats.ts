// The ways in which `gleaner extract` prints a batch of results.
import type { Evidence, MoneyRange, Result, Value } from "../schema/result.ts";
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
  for (const { name, isMoneyRange } of headings) {
    if (isMoneyRange) {
      for (const part of MONEY_PARTS) {
        columns.push([`${name}.${part}`, ({ record }) => (record[name] as MoneyRange | null)?.[part]]);
      }
    } else columns.push([name, ({ record }) => record[name]]);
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
const table: Format = async (results, headings) => {
  const { drawTable, shorten } = await import("./table.ts");
  const { printable } = await import("./terminal.ts");
  const shown = (value: Value | undefined) =>
    [value]
      .flat()
      .map((item) => shorten(showValue(item), SHOWN_LENGTH))
      .join("\n");
  const names = headings.map(({ name }) => name);
  if (results.length > 1) {
    const rows = results.map(({ id, status, record }) => [id, status, ...names.map((name) => shown(record[name]))]);
    const warnings = results.flatMap((result) => warningLines(result).map((line) => `${result.id}: ${line}`));
    return printable(`${[drawTable(["document", "status", ...names], rows), ...warnings].join("\n")}\n`);
  }
  const result = results[0]!;
  const rows = names.map((name) => [name, shown(result.record[name]), showConfidence(result.evidence[name])]);
  const body = result.error ? [] : [drawTable(["column", "value", "confidence"], rows)];
  return printable(`${[headline(result), ...body, ...warningLines(result)].join("\n")}\n`);
};

export const FORMATS: Record<FormatName, Format> = { json, csv, table };

export function headline({ id, status, method, source }: Result): string {
  return `${id}: ${[status, method && `method ${method}`, source && `source ${source}`].filter(Boolean).join(", ")}`;
}

export const warningLines = ({ warnings }: Result) => warnings.map(({ code, message }) => `${code}: ${message}`);

export function showValue(value: unknown): string {
  if (value === null || value === undefined) return "-";
  if (Array.isArray(value)) return value.map(showValue).join("; ");
  return typeof value === "object" ? Object.values(value).map(showValue).join(" · ") : String(value);
}

/** A list or a set of rows is as sure as its least sure value. */
function showConfidence(evidence: Evidence | undefined): string {
  if (!evidence) return "";
  if (!Array.isArray(evidence)) return "reason" in evidence ? evidence.reason : evidence.confidence.toFixed(2);
  const cells = evidence.flatMap((item) => (typeof item.confidence === "number" ? [item] : Object.values(item)));
  const lowest = cells.reduce((least, cell) => ("reason" in cell ? least : Math.min(least, cell.confidence)), Infinity);
  return lowest === Infinity ? "" : lowest.toFixed(2);
}
