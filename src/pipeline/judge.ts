import { isSelector } from "../rules/examples.ts";
import { shownText } from "../rules/locate.ts";
import type { Column, Schema } from "../schema/columns.ts";
import type { Label } from "../schema/labels.ts";
import type { Result, Row, Scalar } from "../schema/result.ts";
import { isObject, maxBy, own, sum } from "../util/collections.ts";
import { squeeze } from "../util/squeeze.ts";
import { wordF1 } from "../util/words.ts";
import { couldMean, findMentions, sameValue, strictTypeOf } from "../values/index.ts";

/** How one column of one document came out. */
export interface Outcome {
  column: string;
  /** A long text is right in part, by the F1 of its words. */
  right: number;
  given: number;
  expected: number;
  /** Undefined where the column is absent, or has no ranking. */
  inTop3?: boolean;
}

const listOf = <T>(value: T | T[] | null | undefined): T[] =>
  value === null || value === undefined ? [] : Array.isArray(value) ? value : [value];

/** Compares a result with its label. Columns about which the label says nothing are not judged. */
export function judge(schema: Schema, label: Label, { record, candidates }: Result): Outcome[] {
  return schema.properties.flatMap(({ name, columns }) => {
    const truth = own(label.fields, name);
    const wanted = listOf(truth);
    if (truth === undefined || wanted.some(isSelector)) return [];
    const given = listOf<unknown>(own(record, name)).slice(0, label.partial ? Math.max(1, wanted.length) : undefined);
    const column = columns[0]!;
    if (column.shape === "cell") return judgeRows(columns, wanted.filter(isObject), given as Row[]);
    const also = own(label.also, name) ?? [];
    const left = [...wanted];
    const right = sum(given as Scalar[], (value) => {
      const merits = left.map((each) => Math.max(...[each, ...also].map((answer) => meritOf(column, value, answer))));
      const best = Math.max(0, ...merits);
      if (best) left.splice(merits.indexOf(best), 1);
      return best;
    });
    const ranked = wanted.length ? own(candidates, column.key) : undefined;
    const inTop3 =
      ranked &&
      (right > 0 ||
        ranked.some(({ samples }) => [wanted[0], ...also].some((answer) => spells(column, samples[0]!, answer))));
    return [{ column: column.key, right, given: given.length, expected: wanted.length, inTop3 }];
  });
}

function meritOf(column: Column, value: Scalar, label: unknown): number {
  const isLong = column.mediaType && typeof value === "string" && typeof label === "string";
  return isLong ? wordF1(shownText(column, value), shownText(column, label)) : Number(sameValue(column, value, label));
}

function spells(column: Column, text: string, label: unknown): boolean {
  const type = strictTypeOf(column);
  return type
    ? findMentions(type, text, {}).some((mention) => couldMean(column, mention, {}, label))
    : squeeze(text) === squeeze(String(label));
}

/** A label that is no list names only the first item of a cell's list. */
function meritOfCell(column: Column, value: Scalar | Scalar[], label: unknown): number {
  const [values, labels] = [listOf(value), listOf(label)];
  const isWhole = !Array.isArray(label) || labels.length === values.length;
  return isWhole && labels.length ? Math.min(...labels.map((each, at) => meritOf(column, values[at]!, each))) : 0;
}

/** Rows are paired whole, so a shifted column costs. */
function judgeRows(columns: Column[], wanted: Record<string, unknown>[], given: Row[]): Outcome[] {
  const cell = (column: Column, truth: Record<string, unknown>, row: Row | undefined): Outcome[] => {
    const [label, value] = [own(truth, column.name), own(row, column.name) ?? null];
    if (label === undefined) return [];
    return [
      {
        column: column.key,
        right: value === null ? 0 : meritOfCell(column, value, label),
        given: Number(value !== null),
        expected: Number(listOf(label).length > 0),
      },
    ];
  };
  const cells = (truth: Record<string, unknown>, row: Row | undefined) =>
    columns.flatMap((column) => cell(column, truth, row));
  const left = new Set(given);
  const paired = wanted.flatMap((truth) => {
    const fit = (row: Row) => sum(cells(truth, row), ({ right }) => right);
    const best = maxBy(left, fit);
    return cells(truth, best && fit(best) && left.delete(best) ? best : undefined);
  });
  const nothing = Object.fromEntries(Object.keys(wanted[0] ?? given[0] ?? {}).map((name) => [name, null]));
  return [...paired, ...[...left].flatMap((row) => cells(nothing, row))];
}
