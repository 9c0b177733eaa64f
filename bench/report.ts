// Figures as Markdown on standard output, and what is going on on standard error.
import { markdownTable } from "markdown-table";

export const percentile = (values, percent) =>
  values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1];
export const median = (values) => percentile(values, 50);

/** Two significant digits, or all of a whole number's. */
export const figure = (value) =>
  value.toLocaleString("en", value >= 10 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 2 });

export const times = (ratio) => `${figure(ratio)}×`;

/** With a digit more, for the summary. */
export const exactly = (ratio) => `${Number(ratio.toPrecision(3))}×`;

export const share = (part, whole) => (whole ? `${part} of ${whole} (${Math.round((100 * part) / whole)}%)` : "-");

export const say = (doing) => console.error(`[${Math.round(process.uptime())} s] ${doing}`);

export function printTable(title, rows) {
  if (rows.length === 0) return;
  const headings = [...new Set(rows.flatMap(Object.keys))];
  const cell = (value) => (typeof value === "number" ? figure(value) : (value ?? "-"));
  const lines = rows.map((row) => headings.map((heading) => cell(row[heading])));
  console.log(`### ${title}\n\n${markdownTable([headings, ...lines])}\n`);
}

/** A row of the summary. */
export const headline = (Work, Measured) => ({ Work, Measured });
