// A receipt checks itself: its items add up to its subtotal. That finds the items that look like none, such as a name with a colon.
import { type Document, leafAt, type Span, spanOf } from "../document/tree.ts";
import { cutsFor } from "../rules/occurrences.ts";
import type { Column } from "../schema/columns.ts";
import { WHOLE } from "../template/cut.ts";
import { lineAround } from "../template/mentions.ts";
import { readValue } from "../values/index.ts";
import { bareName, mayBeName, openingOf, shownAmounts } from "./mail-items.ts";
import { isSumLabel } from "./mail-rows.ts";
import type { Pick } from "./segment.ts";

interface ItemLine {
  name: Span;
  amount: Span;
}

type Row = Map<string, Pick>;

const CONFIDENCE = 0.8;
const MONEY = { type: "number", format: "money" } as const;
/** One amount equals another by chance, or because the mail repeats its total. */
const ITEMS = { fewest: 2, most: 200 };
const ROUNDING = 0.005;
/** Dots or dashes that lead from a name to its amount. */
const LEADER = /[\s.:…_–—-]+$/;

/** A receipt's rows, completed by the lines that add up. `leader` is the column of an item's name. */
export function asItemised(mail: Document, columns: Column[], leader: number, rows: Row[]): Row[] {
  const [name, amounts] = [columns[leader]!.key, columns.filter(({ format }) => format === "money")];
  const amount = amounts.length === 1 ? amounts[0]!.key : undefined;
  const pickOf = (span: Span, confidence: number): Pick => ({
    span,
    confidence,
    cut: cutsFor(mail, span.node, span, false)[0] ?? WHOLE,
  });
  const lines = amount ? itemisedLines(mail) : [];
  const lineOf = (row: Row) => lines.find((line) => line.amount === row.get(amount!)?.span);
  // Where most rows have other amounts, the column is something else, such as a unit price.
  const agree = lines.length > 0 && rows.filter(lineOf).length >= rows.length / 2;
  const completed = lines.map((line) => {
    const row = new Map(rows.find((each) => lineOf(each) === line) ?? [[amount!, pickOf(line.amount, CONFIDENCE)]]);
    return row.has(name) ? row : row.set(name, pickOf(line.name, CONFIDENCE));
  });
  return (agree ? completed : rows).map((row) => {
    const named = row.get(name);
    const bare = named && bareName(mail, named.span);
    return bare === named?.span ? row : row.set(name, pickOf(bare!, named!.confidence));
  });
}

/** The lines that add up to the first sum that has any, without those for shipping or tax. */
function itemisedLines(mail: Document): ItemLine[] {
  const amounts = shownAmounts(mail);
  const lines = amounts
    .filter(({ start }, at) => (amounts[at + 1]?.start ?? Infinity) > lineAround(mail, start).end)
    .map((amount) => ({
      amount,
      label: textBefore(mail, amount),
      value: Number(readValue(MONEY, amount.mention!, mail.context)?.value),
    }));
  for (const [end, { label, value }] of lines.entries()) {
    if (!label || !isSumLabel(label)) continue;
    for (let start = end - 1, left = value; start >= Math.max(0, end - ITEMS.most); start--) {
      left -= lines[start]!.value;
      if (!(Math.abs(left) < ROUNDING)) continue;
      const named = lines
        .slice(start, end)
        .map(({ amount, label }) => ({ amount, name: openingOf(mail, amount, amounts) ?? label }))
        .filter(({ name }) => !name || !isSumLabel(name));
      const items = named.filter((line): line is ItemLine => !!line.name && mayBeName(mail, line.name));
      if (items.length >= ITEMS.fewest && items.length === named.length) return items;
      break;
    }
  }
  return [];
}

/** The first text of an amount's line or, if it stands alone, of the line above. */
function textBefore(mail: Document, amount: Span): Span | undefined {
  const own = lineAround(mail, amount.start);
  const isAlone = !/\p{L}{2}/u.test(mail.text.slice(own.start, amount.start));
  if (isAlone && !own.start) return undefined;
  const line = isAlone ? lineAround(mail, own.start - 1) : own;
  const leaf = leafAt(mail, line.start + Math.max(0, mail.text.slice(line.start, line.end).search(/\p{L}{2}/u)));
  const start = Math.max(leaf.start, line.start);
  const text = mail.text.slice(start, Math.min(leaf.end, amount.start)).replace(LEADER, "");
  return text ? spanOf(mail, leaf, start, start + text.length) : undefined;
}
