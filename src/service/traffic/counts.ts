// What is counted of results. None of it is text of a document.

import type { Drift } from "../../api/domain.ts";
import { wasMissed } from "../../pipeline/warnings.ts";
import type { Result, Scalar } from "../../schema/result.ts";
import { add, entry, isObject } from "../../util/collections.ts";
import { addLook, type Looks } from "./looks.ts";

/** `documents` leaves out `no_record` pages. The maps are by column key, and count the documents that rules fitted. */
export interface Counts {
  documents: number;
  fitted: number;
  noRecord: number;
  filled: Map<string, number>;
  overruled: Map<string, number>;
  looks: Map<string, Looks>;
}

/** What an isolate counted from the time `at` on. */
export type TimedCounts = Counts & { at: number };

export function noCounts(): Counts {
  return { documents: 0, fitted: 0, noRecord: 0, filled: new Map(), overruled: new Map(), looks: new Map() };
}

export function count(counts: Counts, { status, method, record, warnings }: Result): void {
  if (status === "error") return;
  counts[status === "no_record" ? "noRecord" : "documents"]++;
  if (status === "no_record" || method !== "rules") return;
  counts.fitted++;
  for (const [column, value] of firstValues(record)) {
    add(counts.filled, column, Number(value !== null && !wasMissed({ warnings }, column)));
    if (typeof value === "string" || typeof value === "number") addLook(looksIn(counts, column), value);
  }
  for (const { code, column } of warnings) if (code === "rule_overruled" && column) add(counts.overruled, column);
}

export function countsOf(results: Result[]): Counts {
  const counts = noCounts();
  for (const result of results) count(counts, result);
  return counts;
}

const looksIn = ({ looks }: Counts, column: string) => entry(looks, column, (): Looks => new Map());

/** By column key, so that one cell of a row can be seen to change. */
function firstValues(record: Result["record"]): Map<string, Scalar | object | null> {
  const values = new Map<string, Scalar | object | null>();
  for (const [name, value] of Object.entries(record)) {
    values.set(name, Array.isArray(value) ? (value[0] ?? null) : value);
    for (const row of Array.isArray(value) ? value : []) {
      for (const [cell, held] of isObject(row) ? Object.entries(row) : [])
        values.set(`${name}.${cell}`, values.get(`${name}.${cell}`) ?? held);
    }
  }
  return values;
}

/** Counts that release 0.1.0 stored lack some of the maps. */
export function addCounts(to: Counts, from: Counts): Counts {
  const addAll = <Key>(sums: Map<Key, number>, more?: Map<Key, number>) =>
    more?.forEach((times, key) => void add(sums, key, times));
  to.documents += from.documents;
  to.fitted += from.fitted;
  to.noRecord += from.noRecord;
  addAll(to.filled, from.filled);
  addAll(to.overruled, from.overruled);
  for (const [column, looks] of from.looks ?? []) addAll(looksIn(to, column), looks);
  return to;
}

export const copyCounts = (counts: Counts) => addCounts(noCounts(), counts);

export function ratesOf({ documents, fitted, filled }: Counts): Drift["total"] {
  const share = (part: number, whole: number) => Math.round((1000 * part) / whole) / 1000;
  return {
    documents,
    fit: documents > 0 ? share(fitted, documents) : null,
    filled: Object.fromEntries([...filled].map(([column, times]) => [column, share(times, fitted)])),
  };
}
