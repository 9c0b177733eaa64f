// Labelling the target site: "Bootstrapping Information Extraction from Semi-structured Web Pages", 3.3.
// Unlike the paper, columns are assigned together, surest first, so that two do not take one field.

import { type Document, xpathOf } from "../document/tree.ts";
import { isSamePlace } from "../rules/locate.ts";
import type { Column } from "../schema/columns.ts";
import { isSpanColumn } from "../schema/columns.ts";
import type { Candidate } from "../schema/result.ts";
import { type Field, fieldsOf, kindOf } from "../template/fields.ts";
import { entry, maxBy, own, topBy } from "../util/collections.ts";
import type { Scored } from "./classifiers/classifier.ts";
import { openClassifier } from "./classifiers/index.ts";
import { agreement, givesValues, hasSameValue, type Ranked, topCandidates } from "./contest.ts";
import { eligibleFor, wantedBy } from "./eligible.ts";
import { type Description, describeField } from "./features/describe.ts";
import { findRows, type Pick } from "./find-rows.ts";
import type { Model } from "./model.ts";
import { holdsRecords } from "./relevance.ts";
import { profileOf } from "./training-rows.ts";

export interface Assignment {
  /** By column key, then by document. */
  picks: Map<string, Pick[][]>;
  /** By column key: the best fields with different values. */
  rankings: Map<string, Ranked[]>;
  isTruncated: boolean;
}

interface Contest {
  column: Column;
  /** Best first. */
  ranked: Ranked[];
  confidence: Scored["confidence"];
}

const CONSIDERED = 30;
const STAND_IN = { share: 0.6, score: 0.25 };
/** Under this confidence a column is absent, not merely unsure. */
const ABSENT = 0.15;

/** Aligns one template's documents, or takes one alone, and finds each column's field. */
export function assignColumns(model: Model, documents: Document[]): Assignment {
  const medium = documents[0]!.kind;
  const wanted = wantedBy(model.schema, medium);
  const { fields, isTruncated } = fieldsOf(documents, wanted);
  const kinds = fields.map(({ cut, isList }) => ({ kind: kindOf(cut), isList }));
  // Only the fields that some column could take are described.
  const described = new Map<Field, Description>();
  const describe = (field: Field) => entry(described, field, () => describeField(field, documents, wanted.mentions));
  const { score } = openClassifier(model.classifier);
  const contests = model.schema.columns.filter(isSpanColumn).map((column): Contest => {
    const isEligible = eligibleFor(column, medium);
    const eligible = fields.filter((field, at) => isEligible(kinds[at]!) && givesValues(column, field, documents));
    const profile = own(model.profiles, column.key) ?? profileOf(column, []);
    const { scores, confidence, reasons } = score(column, profile, eligible.map(describe), model.schema);
    const ranked: Ranked[] = [];
    for (const [at, score] of scores.entries())
      if (score > 0) ranked.push({ field: eligible[at]!, score, reasons: () => reasons(at) });
    return { column, confidence, ranked: ranked.sort((a, b) => b.score - a.score) };
  });

  const assignment: Assignment = { picks: new Map(), rankings: new Map(), isTruncated };
  const taken: Field[] = [];
  for (const { column, ranked, confidence } of topBy(contests, (contest) => contest.ranked[0]?.score ?? 0)) {
    const free = ranked.slice(0, CONSIDERED).filter(({ field }) => taken.every((other) => !isSameField(other, field)));
    const top = topCandidates(column, free, documents);
    assignment.rankings.set(column.key, top);
    if (column.shape === "cell") continue;
    const sureness = top[0] ? confidence(top[0].score, top[1]?.score ?? 0) : 0;
    if (sureness >= model.settings.minConfidence) taken.push(top[0]!.field);
    assignment.picks.set(column.key, sureness >= ABSENT ? picksOf(top[0]!, free, sureness) : documents.map(() => []));
  }
  for (const { columns } of model.schema.properties) {
    const cells = contests.filter(({ column }) => column.shape === "cell" && columns.includes(column));
    const rows = cells.length ? documents.map((document, at) => rowsIn(model, document, at, cells)) : [];
    for (const {
      column: { key },
    } of cells) {
      assignment.picks.set(
        key,
        rows.map((ofDocument) =>
          ofDocument.flatMap((cell, row) => (cell.has(key) ? [{ ...cell.get(key)!, row }] : [])),
        ),
      );
    }
  }
  const usual = contests.filter(({ column }) => (own(model.profiles, column.key)?.presence ?? 0) > 0.5);
  return holdsRecords(model, documents, usual) ? assignment : { ...assignment, picks: new Map(), isTruncated: false };
}

/** Two numbers or dates may well be equal. A text that is another column's, such as the heading again in the title, is that column. */
function isSameField(a: Field, b: Field): boolean {
  const isSame = a.cut.kind === "text" && b.cut.kind === "text" ? hasSameValue : isSamePlace;
  return (agreement(a, b, isSame) ?? 0) > 0.5;
}

/** Where alignment has missed the field on a page, or the page has it elsewhere, a nearly as good field stands in. */
function picksOf(best: Ranked, ranked: Ranked[], confidence: number): Pick[][] {
  const least = Math.max(STAND_IN.score, STAND_IN.share * best.score);
  const standIns = ranked.filter(
    ({ field, score }) => score >= least && (agreement(best.field, field, hasSameValue) ?? 1) >= 0.5,
  );
  return best.field.spans.map((_, at) => {
    const { field } = [best, ...standIns].find((each) => each.field.spans[at]!.length) ?? best;
    return field.spans[at]!.map((span) => ({ span, cut: field.cut, confidence }));
  });
}

function rowsIn(model: Model, document: Document, at: number, cells: Contest[]): Map<string, Pick>[] {
  const optionsOf = (ranked: Ranked[]) =>
    ranked.flatMap(({ field, score }) => field.spans[at]!.map((span) => ({ span, cut: field.cut, score })));
  return findRows(
    model,
    document,
    cells.map(({ column, ranked }) => ({ column, options: optionsOf(ranked) })),
  );
}

/** A column's top candidates, as one document shows them. */
export function candidatesOf(ranked: Ranked[], at: number, withReasons: boolean): Candidate[] {
  return ranked.map(({ field, score, reasons }) => {
    const shown = maxBy(field.spans, (spans) => Math.min(1, spans.length) + Number(spans === field.spans[at]) / 2)!;
    const others = field.isList ? [] : field.spans.flatMap((spans) => (spans === shown ? [] : spans));
    return {
      path: xpathOf(shown[0]!.node),
      samples: [...shown, ...others.slice(0, 2)].map(({ text }) => text),
      score: Math.round(score * 1000) / 1000,
      reasons: withReasons ? reasons() : [],
    };
  });
}
