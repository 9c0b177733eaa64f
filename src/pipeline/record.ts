import { markdownOf } from "../document/markdown.ts";
import { absolute } from "../document/read.ts";
import { type Document, isCutShort, textOf, xpathOf } from "../document/tree.ts";
import { conceptOf } from "../model/meaning/meaning.ts";
import type { Model } from "../model/model.ts";
import { taughtStatements } from "../model/phrases.ts";
import { type Findings, type Found, isGiven } from "../rules/apply.ts";
import { optionIn } from "../rules/choices/meaning.ts";
import { readChoice } from "../rules/choices/read.ts";
import { itemsFrom, withoutSplitRows } from "../rules/list-cells.ts";
import type { Cells } from "../rules/row-context.ts";
import { withMergedCells } from "../rules/rows.ts";
import type { Column, Schema } from "../schema/columns.ts";
import { isChoice, isSpanColumn, optionsOf } from "../schema/columns.ts";
import type { CellEvidence, Evidence, Result, Scalar, Value } from "../schema/result.ts";
import { own } from "../util/collections.ts";
import { isLink, readValue, strictTypeOf } from "../values/index.ts";
import { withoutStrayMarks } from "../values/marks.ts";

interface Cell<V = Scalar> {
  value: V | null;
  evidence: CellEvidence;
}

const absent = (): Cell => ({ value: null, evidence: { reason: "absent" } });

/** Types what was found, and keeps out of the record whatever is unsure or fails its check. */
export function recordOf(
  model: Model,
  document: Document,
  findings: Findings,
  pinpoint = false,
): Pick<Result, "status" | "record" | "evidence"> {
  const cellOf = (column: Column, found: Found | undefined) =>
    found
      ? typed(column, pinpoint ? { ...found, path: undefined } : found, document, model.settings.minConfidence)
      : absent();
  /** Its evidence is that of the first item. An item that is no value would leave a gap, so it voids the list. */
  const listOf = (column: Column, row: Cells<Found>, next: Cells<Found> | undefined): Cell<Scalar[]> => {
    const first = row.get(column.key);
    const others = [...row, ...(next ?? [])].flatMap(([, each]) => (each === first ? [] : each.span));
    const items = first
      ? itemsFrom(document, column, first.span, others).map((span) => cellOf(column, { ...first, span }))
      : [];
    const failed = items.length ? items.find(({ value }) => value === null) : absent();
    return { value: failed ? null : items.map(({ value }) => value!), evidence: (failed ?? items[0]!).evidence };
  };
  const entries = model.schema.properties.map(({ name, columns }): [string, Value, Evidence] => {
    const column = columns[0]!;
    if (column.shape === "cell") {
      const found = withMergedCells(withoutSplitRows(document, columns, findings.rows.get(name) ?? []));
      const rows = found.map((row, at) =>
        columns.map(
          (each) =>
            [each.name, each.isListCell ? listOf(each, row, found[at + 1]) : cellOf(each, row.get(each.key))] as const,
        ),
      );
      const kept = rows.filter((row) => row.some(([, { value }]) => value !== null));
      if (!kept.length)
        return [
          name,
          null,
          rows.flat().find(([, { evidence }]) => "text" in evidence)?.[1].evidence ?? absent().evidence,
        ];
      const pick = <K extends keyof Cell>(part: K) =>
        kept.map((row) => Object.fromEntries(row.map(([cell, each]) => [cell, each[part]])));
      return [name, pick("value"), pick("evidence")];
    }
    const cells = isSpanColumn(column)
      ? (findings.values.get(column.key) ?? []).map((found) => cellOf(column, found))
      : [cellOf(column, chosen(model, column, document, findings))];
    const kept = cells.filter(({ value }) => value !== null);
    if (column.shape === "list" && kept.length)
      return [name, kept.map(({ value }) => value!), kept.map(({ evidence }) => evidence)];
    const { value, evidence } = cells[0] ?? absent();
    return [name, value, evidence];
  });
  takeCurrencyFromPrice(model.schema, entries, findings);
  const isEmpty = model.schema.properties.every(
    ({ columns }, at) =>
      entries[at]![1] === null || (!isSpanColumn(columns[0]!) && model.schema.columns.some(isSpanColumn)),
  );
  if (isEmpty) for (const entry of entries) if (entry[1] !== null) entry.splice(1, 2, null, absent().evidence);
  const lacksRequired = model.schema.properties.some(({ required }, at) => required && entries[at]![1] === null);
  return {
    status: isEmpty ? "no_record" : lacksRequired ? "partial" : "ok",
    record: Object.fromEntries(entries.map(([name, value]) => [name, value])),
    evidence: Object.fromEntries(entries.map(([name, , evidence]) => [name, evidence])),
  };
}

/** A page seldom spells out its currency's code, but its price implies it. Labels say otherwise where they exist. */
function takeCurrencyFromPrice(
  { properties }: Schema,
  entries: [string, Value, Evidence][],
  { rules }: Findings,
): void {
  const [price, currency] = ["price", "currency"].map(
    (concept) =>
      entries[
        properties.findIndex(({ columns: [column] }) => column!.shape === "one" && conceptOf(column!) === concept)
      ],
  );
  const evidence = price?.[2];
  if (!currency || !evidence || !("origin" in evidence)) return;
  if ((rules?.get(currency[0])?.origin ?? "inferred") !== "inferred") return;
  const { currency: code, ...seen } = evidence;
  if (code && !/^[A-Z]{3}$/.test(String(currency[1]))) currency.splice(1, 2, code, seen);
}

export function noRecord({ properties }: Schema): Pick<Result, "status" | "record" | "evidence"> {
  const each = <T>(make: () => T) => Object.fromEntries(properties.map(({ name }) => [name, make()]));
  return { status: "no_record", record: each(() => null), evidence: each(() => absent().evidence) };
}

function typed(column: Column, found: Found, document: Document, minConfidence: number): Cell {
  const hasLines = column.mediaType !== undefined || found.span.text.length > 200;
  const text = found.span.blocks
    ? found.span.blocks.map((block) => textOf(document, block)).join("\n")
    : found.span.text.replace(/[\t\n]/g, (space) => (space === "\n" && hasLines ? space : " "));
  const reading = found.failedCheck ? undefined : read(column, found, text, document);
  const doubts = found.review?.doubts;
  const seen = {
    text,
    confidence: rounded(found.confidence),
    path: found.path ?? xpathOf(found.span.node),
    ...(doubts?.length ? { doubts } : {}),
  };
  if (isCutShort(document, found.span)) return { value: null, evidence: { reason: "cut_short", ...seen } };
  if (!isGiven(found)) return { value: null, evidence: { reason: "unsure", ...seen } };
  if (!reading || (typeof reading.value === "string" && column.pattern?.test(reading.value) === false))
    return { value: null, evidence: { reason: "failed_check", ...seen } };
  if (found.confidence < minConfidence) return { value: null, evidence: { reason: "unsure", ...seen } };
  return {
    value: reading.value,
    evidence: { ...seen, origin: found.origin, ...(reading.currency ? { currency: reading.currency } : {}) },
  };
}

function read(
  column: Column,
  { span, conventions, option }: Found,
  text: string,
  document: Document,
): { value: Scalar; currency?: string } | undefined {
  if (strictTypeOf(column)) return span.mention && readValue(column, span.mention, document.context, conventions);
  let value: Scalar | undefined;
  if (isChoice(column)) value = optionsOf(column)[option ?? optionIn(column, text, document.context.language) ?? -1];
  else if (column.mediaType === "text/markdown" && span.blocks) value = markdownOf(document, span.blocks);
  else if (span.start === span.end) value = absolute(text, document.baseUrl) ?? text;
  // "www.example.org" has no scheme, but the link around it has.
  else if (isLink(column)) value = absolute(text) ?? absolute(span.node.parent?.link, document.baseUrl);
  else value = withoutStrayMarks(text, conventions);
  return value === undefined ? undefined : { value };
}

function chosen(
  { choices }: Model,
  column: Column,
  document: Document,
  { values, rules }: Findings,
): Found | undefined {
  const stored = rules?.get(column.key);
  const isOfFormat1 =
    !stored && [...(rules?.values() ?? [])].some((each) => each?.rules.some(({ baseline }) => !baseline));
  // A template's own labels outrank those of other sources.
  const taught = () =>
    stored?.choice && stored.origin !== "inferred" && stored.choice.usual !== undefined
      ? []
      : taughtStatements(own(choices, column.key) ?? [], document, isOfFormat1);
  return readChoice(document, column, stored, values.get(column.key)?.[0], taught);
}

const rounded = (confidence: number) => Math.floor(confidence * 1000) / 1000;
