import Table from "cli-table3";
import { printable } from "./terminal.ts";

const DEFAULT_WIDTH = 160;
const NARROWEST_COLUMN = 10;
const PADDING = 2;

/** Draws a table. Its widest columns wrap so that it fits the terminal. */
export function drawTable(head: string[], rows: string[][]): string {
  const cells = [head, ...rows].map((row) => row.map(printable));
  const longestLine = (text = "") => text.split("\n").reduce((most, line) => Math.max(most, line.length), 1);
  const natural = head.map((_, index) => cells.reduce((most, row) => Math.max(most, longestLine(row[index])), 1));
  const room = (process.stdout.columns || DEFAULT_WIDTH) - head.length * (PADDING + 1) - 1;
  let cap = room;
  while (cap > NARROWEST_COLUMN && natural.reduce((sum, width) => sum + Math.min(width, cap), 0) > room) cap--;
  const table = new Table({
    head: cells[0],
    colWidths: natural.map((width) => (width > cap ? Math.max(cap, NARROWEST_COLUMN) + PADDING : null)),
    wordWrap: true,
    wrapOnWordBoundary: false,
    style: { head: [], border: [], compact: true },
  });
  for (const row of cells.slice(1)) table.push(row);
  return table.toString();
}

export const percent = (share: number | null): string => (share === null ? "-" : (share * 100).toFixed(1));

export const shorten = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text;
