// What stands among a mail's rows, is written like them, and is none of them.
import type { Document, Span } from "../document/tree.ts";
import { wordsFor } from "../locale/words.ts";
import { valueKey } from "../rules/locate.ts";
import type { Cells } from "../rules/row-context.ts";
import { stockWordsIn } from "../template/audience.ts";
import { groupBy, maxBy } from "../util/collections.ts";
import { lazy } from "../util/text.ts";
import { annotatorOf, couldMean, readValue } from "../values/index.ts";

type Row = Cells<{ span: Span }>;

const sumWords = lazy(() => new Set(wordsFor("cues", "sum")));
const replacedWords = lazy(() => new Set(wordsFor("cues", "replaced")));
const wordsIn = (text: string): string[] => text.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
const DATE = { type: "string", format: "date" } as const;
const LONGEST_FLIGHT_MS = 2 * 86_400_000;
const OWN_DAY_SHARE = 0.3;
const MAX_LABEL_WORDS = 5;
/** How far above a row the words that call it the old one may stand. */
const HEADING_REACH = 80;

/** "Order total", "VAT (20%)", "Sold by Finch": but for one word at most, it has only the stock words of mail. */
export function isSumLabel({ text, mention }: Span): boolean {
  const words = wordsIn(text);
  if (mention || words.length > MAX_LABEL_WORDS || !words.some((word) => sumWords().has(word))) return false;
  return words.length - stockWordsIn(text).length <= Number(sumWords().has(words[0]!) || sumWords().has(words.at(-1)!));
}

/** A mail's own day is mostly that of the booking or the order, where the mail names other days too. */
export function discountOwnDay({ context }: Document, items: { span: Span; scores: number[] }[]): void {
  const days = items.filter(({ span }) => span.mention?.type === "date");
  const own = days.filter(({ span }) => couldMean(DATE, span.mention!, context, context.sent));
  if (context.sent && own.length < days.length)
    for (const item of own) item.scores = item.scores.map((score) => OWN_DAY_SHARE * score);
}

/** Whether two values may be the start and the end of one flight. A day of booking or of expiry is neither. */
export function maySpanFlight({ context }: Document, start: Span, end: Span): boolean {
  if (start.mention?.type !== "date") return true;
  const [from, to] = [start, end].map(({ mention }) => Date.parse(String(readValue(DATE, mention!, context)?.value)));
  // Across the date line a flight may land on the day before.
  return !(Math.abs(to! - from!) > LONGEST_FLIGHT_MS);
}

/** Each end of a leg may have a day beside its time. The day of departure is the one beside the first time. */
export function dayOfDeparture<C extends { span: Span }>(day: C, times: C[], others: C[]): C {
  const [departs, arrives] = times.map(({ span }) => span.node.firstLeaf);
  const at = day.span.node.firstLeaf;
  if (arrives === undefined || Math.abs(at - arrives) >= Math.abs(at - departs!)) return day;
  const isTwin = ({ span }: C) => span.mention?.type === "date" && span.node.firstLeaf - departs! === at - arrives;
  return others.find(isTwin) ?? day;
}

/** Of the rows that tell of one flight, as a notice of a change shows it before and after, keeps the one that holds. */
export function withoutReplaced<R extends Row>(document: Document, rows: R[]): R[] {
  const spansOf = (row: Row) => [...row.values()].map(({ span }) => span);
  const identityOf = (row: R) => {
    const traits = spansOf(row).map((span) => ({ span, ...annotatorOf(span.mention?.type) }));
    const naming = traits.filter(
      ({ definesKind, isUniqueInRow, headsRows }) => definesKind || isUniqueInRow || headsRows,
    );
    return traits.some(({ definesKind }) => definesKind)
      ? [...new Set(naming.map(({ span }) => valueKey(span)))].slice(0, 4).join()
      : row;
  };
  const isCalledOld = (row: Row) => {
    const start = Math.min(...spansOf(row).map((span) => span.start));
    return wordsIn(document.text.slice(Math.max(0, start - HEADING_REACH), start)).some((word) =>
      replacedWords().has(word),
    );
  };
  const groups = [...groupBy(rows, identityOf).values()];
  // One heading stands above all the old rows, so the first group says which side is the old one.
  const isOldFirst = groups.some(([first, second]) => second && isCalledOld(first!));
  const kept = new Set(groups.map((group) => maxBy(isOldFirst ? group.toReversed() : group, ({ size }) => size)));
  return rows.filter((row) => kept.has(row));
}
