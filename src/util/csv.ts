import { parse } from "csv-parse/sync";

const DELIMITERS = [",", ";", "\t", "|"];

export interface CsvTable {
  headings: string[];
  rows: { line: number; cells: string[] }[];
  faults: { line: number; fault: string }[];
}

/** Reads CSV as spreadsheets save it: with any usual delimiter, a title above the headings, and empty rows. */
export function readCsv(text: string, isHeadings: (cells: string[]) => boolean): CsvTable | undefined {
  for (const delimiter of DELIMITERS) {
    const table: CsvTable = { headings: [], rows: [], faults: [] };
    let line = 1;
    parse(text.replace(/\r\n?/g, "\n"), {
      delimiter,
      bom: true,
      ltrim: true,
      relax_quotes: true,
      relax_column_count: true,
      skip_records_with_error: true,
      on_skip: (error) =>
        void table.faults.push({ line, fault: `The rows from here on cannot be read: ${error?.message}` }),
      on_record(raw: string[], { lines }) {
        const cells = raw.map((cell) => cell.trim());
        if (!table.headings.length) table.headings = isHeadings(cells) ? cells : [];
        else if (cells.some(Boolean) && cells.join() !== table.headings.join()) table.rows.push({ line, cells });
        line = lines + 1;
        return null;
      },
    });
    if (table.headings.length) return table;
  }
  return undefined;
}
