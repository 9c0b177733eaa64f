import type { Drift } from "../../api/domain.ts";
import type { Result } from "../../schema/result.ts";
import { add } from "../../util/collections.ts";

/** Drift is judged on this many documents at a time. */
export const WINDOW = 20;

/** Only what held for half of the documents or more can be seen to stop. */
const USUAL_RATE = 0.5;
const FIT_DROP = 0.5;
const FILL_DROP = 0.25;

/** `documents` leaves out `no_record` pages, and `filled` counts only documents that rules fitted. */
export interface Counts {
  documents: number;
  fitted: number;
  noRecord: number;
  filled: Map<string, number>;
}

/** What an isolate counted from the time `at` on. */
export type TimedCounts = Counts & { at: number };

/** One source's traffic. */
export interface Health {
  /** When the source's rules last changed. Earlier traffic says nothing of them. */
  since: number;
  total: Counts;
  usual: Counts;
  recent: Counts;
  /** The window that is still filling. */
  open: Counts;
  layout: boolean;
  columns: string[];
}

export const noCounts = (): Counts => ({ documents: 0, fitted: 0, noRecord: 0, filled: new Map() });

export function newHealth(usual = noCounts(), total = noCounts(), since = 0): Health {
  return { since, total, usual, recent: noCounts(), open: noCounts(), layout: false, columns: [] };
}

export function count(counts: Counts, { status, method, record }: Result): void {
  if (status === "error") return;
  counts[status === "no_record" ? "noRecord" : "documents"]++;
  if (status === "no_record" || method !== "rules") return;
  counts.fitted++;
  for (const [column, isFilled] of fillsOf(record)) add(counts.filled, column, Number(isFilled));
}

/** By column key, so that one cell of a row can be seen to go empty. */
function fillsOf(record: Result["record"]): Map<string, boolean> {
  const fills = new Map<string, boolean>();
  for (const [name, value] of Object.entries(record)) {
    fills.set(name, Array.isArray(value) ? value.length > 0 : value !== null);
    for (const row of Array.isArray(value) ? value : []) {
      if (typeof row !== "object") continue;
      for (const [cell, held] of Object.entries(row)) {
        fills.set(`${name}.${cell}`, held !== null || fills.get(`${name}.${cell}`) === true);
      }
    }
  }
  return fills;
}

export function addCounts(to: Counts, from: Counts): void {
  to.documents += from.documents;
  to.fitted += from.fitted;
  to.noRecord += from.noRecord;
  for (const [column, filled] of from.filled) add(to.filled, column, filled);
}

const fell = (before: number, now: number, drop: number) => before >= USUAL_RATE && now < before * drop;

function emptiedColumns(before: Counts, now: Counts): string[] {
  const fillOf = ({ filled, fitted }: Counts, column: string) => (filled.get(column) ?? 0) / fitted;
  return [...before.filled.keys()].filter((column) => fell(fillOf(before, column), fillOf(now, column), FILL_DROP));
}

/** Adds counts and, when a window is full, judges it. A drifted window never becomes the usual. */
export function observe(health: Health, counts: TimedCounts): void {
  addCounts(health.total, counts);
  if (counts.at < health.since) return;
  addCounts(health.open, counts);
  if (health.open.documents < WINDOW) return;
  const { usual, open } = health;
  health.layout = fell(usual.fitted / usual.documents, open.fitted / open.documents, FIT_DROP);
  health.columns = open.fitted >= WINDOW / 2 ? emptiedColumns(usual, open) : [];
  if (!isDrifted(health)) addCounts(usual, open);
  health.recent = open;
  health.open = noCounts();
}

export const isDrifted = ({ layout, columns }: Health) => layout || columns.length > 0;

export function ratesOf({ documents, fitted, filled }: Counts): Drift["total"] {
  const share = (part: number, whole: number) => Math.round((1000 * part) / whole) / 1000;
  return {
    documents,
    fit: documents > 0 ? share(fitted, documents) : null,
    filled: Object.fromEntries([...filled].map(([column, times]) => [column, share(times, fitted)])),
  };
}

export function countsOf(results: Result[]): Counts {
  const counts = noCounts();
  for (const result of results) count(counts, result);
  return counts;
}
