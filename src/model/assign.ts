// Labelling the target site: "Bootstrapping Information Extraction from Semi-structured Web Pages", 3.3.
// Unlike the paper, columns are assigned together, so that two do not take one field.
import { readValue } from "../annotate/index.ts";
import { groupBy, maxBy, mean, own, topBy } from "../collections.ts";
import type { Column } from "../columns.ts";
import { type Document, type Span, xpathOf } from "../document/tree.ts";
import { isSamePlace, valueKey } from "../rules/locate.ts";
import type { Cut } from "../template/cut.ts";
import { type Field, fieldsOf } from "../template/fields.ts";
import type { Candidate } from "../types.ts";
import { scoreFields } from "./classify.ts";
import { describeField } from "./describe.ts";
import { eligibleFor, isPlaced, wantedBy } from "./eligible.ts";
import { findRows } from "./find-rows.ts";
import type { Model } from "./model.ts";
import { holdsRecords } from "./relevance.ts";

export interface Ranked {
  field: Field;
  score: number;
  reasons: () => string[];
}

/** A place that was picked for a value. */
export interface Pick {
  span: Span;
  cut: Cut;
  confidence: number;
  row?: number;
}

export interface Assignment {
  /** By column key, then by document. */
  picks: Map<string, Pick[][]>;
  /** By column key: the best fields with different values. */
  rankings: Map<string, Ranked[]>;
  isTruncated: boolean;
}

const CONSIDERED = 40;
const STAND_IN_SHARE = 0.6;
/** Under this confidence a column is absent, not merely unsure. */
const ABSENT = 0.15;

/** Aligns one template's documents, or takes one alone, and finds each column's field. */
export function assignColumns(model: Model, documents: Document[]): Assignment {
  const wanted = wantedBy(model.schema);
  const { fields, isTruncated } = fieldsOf(documents, wanted);
  const described = fields.map((field) => ({ field, ...describeField(field, documents, wanted.mentions) }));
  const contests = model.schema.columns.filter(isPlaced).map((column) => {
    const isEligible = eligibleFor(column);
    const eligible = described.filter((each) => isEligible(each) && givesValues(column, each.field, documents));
    const { scores, confidence, reasons } = scoreFields(model, column, eligible);
    const ranked = eligible.map(({ field }, at): Ranked => ({ field, score: scores[at]!, reasons: () => reasons(at) }));
    return {
      column,
      confidence,
      ranked: topBy(
        ranked.filter(({ score }) => score > 0),
        ({ score }) => score,
      ),
    };
  });

  const picks = new Map<string, Pick[][]>();
  const rankings = new Map(contests.map(({ column, ranked }) => [column.key, distinct(ranked.slice(0, CONSIDERED))]));
  const usual = contests.filter(({ column }) => (own(model.profiles, column.key)?.presence ?? 0) > 0.5);
  if (
    !holdsRecords(
      model,
      documents,
      usual.map(({ ranked }) => ranked[0]?.score ?? 0),
    )
  )
    return { picks, rankings, isTruncated: false };

  const taken: { column: Column; field: Field }[] = [];
  for (const { column, ranked, confidence } of topBy(
    contests.filter(({ column }) => column.shape !== "cell"),
    ({ ranked }) => ranked[0]?.score ?? 0,
  )) {
    const free = ranked
      .slice(0, CONSIDERED)
      .filter(({ field }) => !taken.some((other) => agreement(other.field, field, isSamePlace) > 0.5));
    const [leader, ...others] = distinct(pooled(free));
    const best = leader && (column.shape === "list" ? completed(leader, free) : withoutWording(leader, others));
    const runnerUp = others.find(({ field }) => !holds(best!.field, field) && field !== best!.field);
    const sureness = leader ? confidence(leader.score, runnerUp?.score ?? 0) : 0;
    if (best)
      rankings.set(column.key, [
        { ...best, score: leader!.score },
        ...others.filter(({ field }) => field !== best.field),
      ]);
    if (best && sureness >= model.settings.minConfidence) taken.push({ column, field: best.field });
    // Where alignment has missed the field on a page, or the page has it elsewhere, a nearly as good field stands in.
    const isStandIn = ({ field, score }: Ranked) =>
      score >= STAND_IN_SHARE * best!.score && !(agreement(best!.field, field, hasSameValue) < 0.5);
    const standIns = best ? [best, ...free.filter(isStandIn)] : [];
    picks.set(
      column.key,
      documents.map((_, at) => {
        const { field } = standIns.find((each) => each.field.spans[at]!.length) ?? {};
        return field && sureness >= ABSENT
          ? field.spans[at]!.map((span) => ({ span, cut: field.cut, confidence: sureness }))
          : [];
      }),
    );
  }
  for (const { columns } of model.schema.properties.filter((property) => property.columns[0]!.shape === "cell")) {
    const cells = contests.filter(({ column }) => columns.includes(column));
    const byDocument = documents.map((document, at) =>
      findRows(
        model,
        document,
        cells.map(({ column, ranked }) => ({
          column,
          options: ranked.flatMap(({ field, score }) =>
            field.spans[at]!.map((span) => ({ span, cut: field.cut, score })),
          ),
        })),
      ),
    );
    for (const { key } of columns)
      picks.set(
        key,
        byDocument.map((rows) => rows.flatMap((cells, row) => (cells.has(key) ? [{ ...cells.get(key)!, row }] : []))),
      );
  }
  return { picks, rankings, isTruncated };
}

/** A value that stands in several likely places is likelier than one that stands in one. */
function pooled(ranked: Ranked[]): Ranked[] {
  const raised = ranked.map((each) => {
    const echo = ranked.find(
      ({ field }) =>
        agreement(field, each.field, hasSameValue) >= 0.8 && !(agreement(field, each.field, isSamePlace) > 0.5),
    );
    return { ...each, score: each.score + 0.25 * (1 - each.score) * (echo?.score ?? 0) };
  });
  return topBy(raised, ({ score }) => score);
}

/** One item of a list looks much like the whole list. Its likely siblings belong to it too. */
function completed(best: Ranked, ranked: Ranked[]): Ranked {
  const pathOf = ({ field }: Ranked) => field.spans.flat()[0]!.node.path;
  const siblings = ranked.filter(
    (other) =>
      other.score >= 0.5 * best.score &&
      pathOf(other) === pathOf(best) &&
      JSON.stringify(other.field.cut) === JSON.stringify(best.field.cut),
  );
  if (best.field.isList) return best;
  const whole = ranked.find(
    ({ field, score }) =>
      field.isList && score >= 0.6 * best.score && holds(field, best.field),
  );
  if (whole) return whole;
  const spans = best.field.spans.map((_, at) => {
    const items = siblings
      .flatMap(({ field }) => (field.isList ? [] : field.spans[at]!))
      .sort((a, b) => a.start - b.start);
    return [...groupBy(items, valueKey).values()].map(([first]) => first!);
  });
  return { ...best, field: { ...best.field, isList: true, spans } };
}

/** "Blue Heron Review" on every page is the name and a word of the template's, if the bare name is a likely field too. */
function withoutWording(best: Ranked, others: Ranked[]): Ranked {
  const bare = others.find(({ field, score }) => {
    const rests = field.spans.flatMap(([span], at) => {
      const whole = best.field.spans[at]![0];
      return span && whole
        ? [valueKey(whole).includes(valueKey(span)) ? valueKey(whole).replace(valueKey(span), " ") : String(at)]
        : [];
    });
    return (
      score >= 0.4 * best.score &&
      rests.length >= 5 &&
      new Set(rests).size === 1 &&
      /^ \p{L}+$|^\p{L}+ $/u.test(rests[0]!) &&
      !/\d/.test(valueKey(field.spans.flat()[0]!))
    );
  });
  return bare ?? best;
}

/** Whether a list has the other field's values among its items. */
function holds(list: Field, part: Field): boolean {
  const present = [...part.spans.keys()].filter((at) => part.spans[at]!.length);
  return (
    list.isList &&
    mean(present, (at) =>
      Number(part.spans[at]!.every((span) => list.spans[at]!.some((item) => isSamePlace(item, span)))),
    ) >= 0.8
  );
}

/** A field of ranges is no use to a column that holds one number. */
function givesValues(column: Column, { spans, cut }: Field, documents: Document[]): boolean {
  // A mail sets a name among titles and remarks, which only the annotator takes off.
  if (column.format === "person-name" && documents[0]!.kind === "mail") return cut.kind === "mention";
  if (column.type !== "number" && column.type !== "integer") return true;
  const readable = spans.flatMap((found, at) =>
    found.map(({ mention }) => readValue(column, mention!, documents[at]!.context, { decimalComma: false })),
  );
  return mean(readable, (reading) => Number(reading !== undefined)) > 0.3;
}

const hasSameValue = (a: Span, b: Span) => valueKey(a) === valueKey(b);

/** The share of the documents with both fields in which they are the same. NaN if there is no such document. */
function agreement(a: Field, b: Field, isSame: (a: Span, b: Span) => boolean): number {
  const both = [...a.spans.keys()].filter((at) => a.spans[at]!.length && b.spans[at]!.length);
  const agrees = (at: number) =>
    a.spans[at]!.length === b.spans[at]!.length &&
    a.spans[at]!.every((span, item) => isSame(span, b.spans[at]![item]!));
  return both.length ? mean(both, (at) => Number(agrees(at))) : Number.NaN;
}

function distinct(ranked: Ranked[]): Ranked[] {
  const kept: Ranked[] = [];
  for (const each of ranked)
    if (kept.length < 3 && kept.every(({ field }) => agreement(field, each.field, hasSameValue) < 0.8)) kept.push(each);
  return kept;
}

/** A column's top candidates, as one document shows them. */
export function candidatesOf(ranked: Ranked[], at: number, withReasons: boolean): Candidate[] {
  return ranked.map(({ field, score, reasons }) => {
    const shown = maxBy(field.spans, (spans) => Math.min(1, spans.length) + Number(spans === field.spans[at]) / 2)!;
    const others = field.isList
      ? []
      : field.spans
          .filter((spans) => spans !== shown)
          .flat()
          .slice(0, 2);
    return {
      path: xpathOf(shown[0]!.node),
      samples: [...shown, ...others].map(({ text }) => text),
      score: Math.round(score * 1000) / 1000,
      reasons: withReasons ? reasons() : [],
    };
  });
}
