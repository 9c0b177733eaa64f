// One record from the parts of a mail. Parts about one thing complete each other, and the others are never mixed in.
import type { Property, Schema } from "../schema/columns.ts";
import { isChoice } from "../schema/columns.ts";
import type { CellEvidence, Evidence, Result, Row, Warning } from "../schema/result.ts";
import { maxBy, sum } from "../util/collections.ts";
import { squeeze } from "../util/squeeze.ts";
import { annotatorOf } from "../values/index.ts";

export interface PartResult {
  /** Flat. */
  result: Result;
  isSecondary: boolean;
}

const SEVERAL_RECORDS: Warning = {
  code: "several_records",
  message: "The mail holds several records. This is the first of them.",
};

/** A later part must be this much surer to overrule an earlier one. */
const HEAD_START = 0.9;

const isSame = (a: unknown, b: unknown) => squeeze(JSON.stringify(a)) === squeeze(JSON.stringify(b));

/** The first of `parts` is the mail's body, whose result gives the id, the source and the warnings. */
export function joinParts(schema: Schema, parts: PartResult[]): Result {
  const body = parts[0]!.result;
  if (parts.length === 1) return body;
  const filled = parts.filter(({ result }) => result.status !== "no_record");
  const warnings = new Set(parts.flatMap(({ result }) => result.warnings));
  const joined: PartResult[] = [];
  for (const part of filled.toSorted((a, b) => Number(a.isSecondary) - Number(b.isSecondary))) {
    if (!joined.some(({ result }) => conflict(schema, result, part.result))) joined.push(part);
    else if (!part.isSecondary) warnings.add(SEVERAL_RECORDS);
  }
  if (!joined.length) return { ...body, warnings: [...warnings] };
  const { method, template } = maxBy(joined, ({ result }) => sum(Object.values(result.evidence), worthOf))!.result;
  const [record, evidence] = [{ ...body.record }, { ...body.evidence }];
  for (const property of schema.properties) {
    const { name } = property;
    const giving = joined.filter(({ result }) => result.record[name] !== null);
    const rivals = giving.filter(({ isSecondary }) => isSecondary === giving[0]!.isSecondary);
    const best = maxBy(rivals, (part) => worthOf(part.result.evidence[name]!) * HEAD_START ** rivals.indexOf(part));
    if (!best) continue;
    // History repeats what was changed since, so only one message of it has a say.
    const sources = property.columns[0]!.shape === "cell" && !best.isSecondary ? rivals : [best];
    [record[name], evidence[name]] =
      sources.length > 1 ? allRows(property, best, sources) : [best.result.record[name]!, best.result.evidence[name]!];
  }
  const lacksRequired = schema.properties.some(({ name, required }) => required && record[name] === null);
  const { reason: _, ...rest } = body;
  return {
    ...rest,
    status: lacksRequired ? "partial" : "ok",
    method,
    template,
    record,
    evidence,
    warnings: [...warnings],
  };
}

/** The confidences of all the values in some evidence, added up. */
export function worthOf(evidence: Evidence | Record<string, CellEvidence>): number {
  if (typeof (evidence as { reason?: unknown }).reason === "string") return 0;
  const { confidence } = evidence as { confidence?: unknown };
  return typeof confidence === "number" ? confidence : sum(Object.values(evidence), worthOf);
}

/** Whether two results are about different things: by their codes if both have one, or else by most of their values. */
function conflict({ columns }: Schema, a: Result, b: Result): boolean {
  const shared = columns.filter(
    (column) =>
      column.shape === "one" && !isChoice(column) && a.record[column.key] !== null && b.record[column.key] !== null,
  );
  const codes = shared.filter(({ format }) => annotatorOf(format).identifies);
  const differs = ({ key }: { key: string }) => !isSame(a.record[key], b.record[key]);
  return codes.length ? codes.some(differs) : 2 * shared.filter(differs).length > shared.length;
}

/** The best part's rows, and those of any part that has other rows as full, as the ticket for the way back does. */
function allRows({ name }: Property, best: PartResult, parts: PartResult[]): [Row[], Evidence] {
  const rowsOf = ({ result }: PartResult) => result.record[name] as Row[];
  const cellsOf = (row: Row) => Object.keys(row).filter((key) => row[key] !== null);
  const repeats = (row: Row, other: Row) =>
    2 * cellsOf(row).filter((key) => isSame(row[key], other[key])).length >= cellsOf(row).length;
  const fewest = Math.min(...rowsOf(best).map((row) => cellsOf(row).length));
  const taken = [best];
  for (const part of parts) {
    const known = taken.flatMap(rowsOf);
    if (rowsOf(part).every((row) => cellsOf(row).length >= fewest && !known.some((other) => repeats(row, other))))
      taken.push(part);
  }
  const inOrder = parts.filter((part) => taken.includes(part));
  return [
    inOrder.flatMap(rowsOf),
    inOrder.flatMap(({ result }) => result.evidence[name] as Record<string, CellEvidence>[]),
  ];
}
