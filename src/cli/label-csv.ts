// Reads labels.csv as spreadsheets save it.

import { readYesOrNo } from "../locale/words.ts";
import type { Column, Property, Schema } from "../schema/columns.ts";
import { checkLine, type LabelLine } from "../schema/labels.ts";
import { readCsv } from "../util/csv.ts";
import { messageOf } from "../util/errors.ts";
import { squeeze } from "../util/squeeze.ts";

const PAGE_HEADINGS = ["page", "file", "filename", "document"];
const PLAIN_NUMBER = /^-?\d+(?:[.,](?:\d\d?|\d{4,})|(?:[.,]\d+)?E[+-]\d+)?$/i;
const isTrue = (cell: string) => (/^[yn01]$/i.test(cell) ? /[y1]/i.test(cell) : readYesOrNo(cell));

/** `Date Posted` names `date_posted`. */
export function findProperty({ properties }: Schema, name: string): Property | undefined {
  const loose = properties.filter((property) => squeeze(property.name) === squeeze(name));
  return properties.find((property) => property.name === name) ?? (loose.length === 1 ? loose[0] : undefined);
}

export function parseCsv(text: string, schema: Schema): LabelLine[] {
  const isGroup = (name: string) => schema.properties.some(({ path }) => path[0] === name);
  const table = readCsv(
    text,
    (cells) => pageIndex(cells) >= 0 && cells.some((cell) => findProperty(schema, cell) || isGroup(cell)),
  );
  if (table)
    return [...table.rows.map(({ line, cells }) => readRow(line, table.headings, cells, schema)), ...table.faults];
  const expected = ["page", ...schema.properties.map(({ name }) => name)].join(",");
  return text.trim() ? [{ line: 1, fault: `No row names the columns. Start the file with: ${expected}` }] : [];
}

function pageIndex(headings: string[]): number {
  const squeezed = headings.map(squeeze);
  return PAGE_HEADINGS.map((heading) => squeezed.indexOf(heading)).find((index) => index >= 0) ?? -1;
}

function readRow(line: number, headings: string[], cells: string[], schema: Schema): LabelLine {
  if (cells.slice(headings.findLastIndex(Boolean) + 1).some(Boolean)) {
    return { line, fault: "The row has more cells than there are columns. Quote values that hold the separator." };
  }
  const page = pageIndex(headings);
  const fields: [string, unknown][] = [];
  let url: string | undefined;
  let fetchedAt: string | undefined;
  let partial: boolean | undefined;
  for (const [index, heading] of headings.entries()) {
    const cell = cells[index];
    if (!cell || !heading || index === page) continue;
    const column = findProperty(schema, heading)?.columns[0];
    if (!column && squeeze(heading) === "url") url = cell;
    else if (!column && squeeze(heading) === "fetchedat") fetchedAt = cell;
    else if (!column && squeeze(heading) === "partial") partial = isTrue(cell) ?? false;
    else {
      try {
        fields.push([
          heading,
          column ? readCell(cell, column) : /^(?:\{\s*"|null$)/.test(cell) ? JSON.parse(cell) : cell,
        ]);
      } catch (error) {
        return { line, fault: `The cell under "${heading}" is not valid JSON (${messageOf(error)}).` };
      }
    }
  }
  return checkLine(line, { page: cells[page], url, fetchedAt, partial, fields: Object.fromEntries(fields) });
}

function readCell(cell: string, column: Column): unknown {
  if (cell.toLowerCase() === "null") return null;
  if (column.shape === "cell" || /^\{\s*"/.test(cell) || (column.shape === "list" && /^\[.*\]$/s.test(cell))) {
    return JSON.parse(cell);
  }
  if (column.shape === "one") return readScalar(cell, column);
  return cell.split(/\s*\n\s*/).map((item) => readScalar(item, column));
}

/** `1.299` may mean either of two numbers, so it stays text and is looked up on the page as it is spelt. */
function readScalar(text: string, { type, options }: Column): unknown {
  if (type === "boolean") return isTrue(text) ?? text;
  if (type === "enum") return options?.find((option) => String(option).toLowerCase() === text.toLowerCase()) ?? text;
  const isNumber = (type === "number" || type === "integer") && PLAIN_NUMBER.test(text);
  return isNumber ? Number(text.replace(",", ".")) : text;
}
