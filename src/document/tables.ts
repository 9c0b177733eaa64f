// Where cells lie in a table with `rowspan` and `colspan`.
import type { Node } from "./tree.ts";

/** The HTML standard's bound. */
const MAX_COLSPAN = 1000;
/** Cells that reach down are remembered in this many columns. */
const MAX_COLUMNS = 100;
const NEAR_LEVELS = 5;

export const isCell = ({ tag }: Node): boolean => tag === "td" || tag === "th";

/** Follows one table's rows as they are read. */
export class TableGrid {
  hasHeader = false;
  private hasMerged = false;
  private row = 0;
  private column = 0;
  /** By column, the last row that a cell from above covers. */
  private coveredTo: number[] = [];

  /** No cell reaches from the head of a table into its body. */
  startGroup(): void {
    this.coveredTo.length = 0;
  }

  startRow(): void {
    this.row++;
    this.column = 0;
  }

  place(cell: Node, colspanText: string | undefined, rowspanText: string | undefined): void {
    const colspan = colspanText ? Math.min(MAX_COLSPAN, Math.max(1, Number.parseInt(colspanText, 10) || 1)) : 1;
    const rowspan = rowspanText === "0" ? Infinity : Math.max(1, Number.parseInt(rowspanText ?? "", 10) || 1);
    while ((this.coveredTo[this.column] ?? -1) >= this.row) this.column++;
    const { column } = this;
    this.column += colspan;
    for (let at = column; rowspan > 1 && at < Math.min(this.column, MAX_COLUMNS); at++)
      this.coveredTo[at] = this.row + rowspan - 1;
    this.hasHeader ||= cell.tag === "th";
    this.hasMerged ||= colspan > 1 || rowspan > 1;
    if (this.hasMerged) cell.details = { ...cell.details, cell: { column, colspan, rowspan } };
  }
}

function cellAround(node: Node): Node | undefined {
  let cell: Node | undefined = node;
  while (cell && !isCell(cell)) cell = cell.parent;
  return cell;
}

/** The data cell that a node is the content of. One that lies further out only lays the page out. */
export function nearCell(node: Node): Node | undefined {
  let cell: Node | undefined = node;
  while (cell && cell.tag !== "td") cell = node.depth - cell.depth < NEAR_LEVELS ? cell.parent : undefined;
  return cell;
}

/** From 0, or -1 without a cell. */
export function columnOf(cell: Node | undefined): number {
  return cell ? (cell.details?.cell?.column ?? cell.nth + (cell.parent!.children[0]!.tag === "th" ? 1 : 0)) : -1;
}

/** Whether a node lies in a cell that reaches down into the row of another. */
export function reachesDownTo(upper: Node, lower: Node): boolean {
  const cell = cellAround(upper);
  const [from, to] = [cell?.parent, cellAround(lower)?.parent];
  if (!cell || !from || !to || from.parent !== to.parent) return false;
  return to.nth > from.nth && to.nth < from.nth + (cell.details?.cell?.rowspan ?? 1);
}

/** Of the rows that head a table, the lowest cell above a column. */
export function headerAbove(rows: Node[], column: number): Node | undefined {
  const covers = ({ details, nth }: Node) => {
    const { column: first = nth, colspan = 1 } = details?.cell ?? {};
    return column >= first && column < first + colspan;
  };
  return rows.flatMap(({ children }) => children).findLast(covers);
}
