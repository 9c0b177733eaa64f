// Labelling the target site: "Bootstrapping Information Extraction from Semi-structured Web Pages", 3.3.
// Unlike the paper, columns are assigned together.

import { type Document, type Node, xpathOf } from "../document/tree.ts";
import type { Column } from "../schema/columns.ts";
import { isBlockColumn, isFieldColumn } from "../schema/columns.ts";
import type { Candidate } from "../schema/result.ts";
import { WHOLE } from "../template/cut.ts";
import { type Field, fieldsOf } from "../template/fields.ts";
import { repetitionsOf } from "../template/repetition.ts";
import { maxBy, mean, memoize, own, spread } from "../util/collections.ts";
import { openClassifier } from "./classifiers/index.ts";
import { drawnTogether } from "./cohesion.ts";
import { agreement, givesValues, hasSameValue, type Ranked } from "./contest.ts";
import { eligibleFor, wantedBy } from "./eligible.ts";
import { withUsualExtent } from "./extent.ts";
import { type Description, describeField } from "./features/describe.ts";
import { shippedGeneral } from "./general.ts";
import { chooseBlocks } from "./long-text/block-model.ts";
import { completeList } from "./mail-lists.ts";
import type { Model } from "./model.ts";
import { NO_PROFILE } from "./profile.ts";
import { isDependent } from "./related.ts";
import type { Answer, Refusal } from "./relevance.ts";
import { judgeRelevance } from "./relevance.ts";
import { rowsIn } from "./rows.ts";
import type { Pick } from "./segment.ts";
import { type Contest, settle } from "./settle.ts";
import { shortlistOf } from "./shortlist.ts";
import { ASSIGNMENT, VOTES } from "./tuning.ts";
import { withVotes } from "./votes.ts";

export interface Assignment {
  /** By column key, then by document. */
  picks: Map<string, Pick[][]>;
  /** By column key: the best fields with different values. */
  rankings: Map<string, Ranked[]>;
  isTruncated: boolean;
  /** About 1 for a document that is as much the domain's as its labelled ones. */
  fit: () => number;
  /** Why the documents hold no record, if they do not. Nothing is picked then. */
  refusal?: Refusal;
}

/** Aligns one template's documents, or takes one alone, and finds each column's field. */
export function assignColumns(model: Model, documents: Document[]): Assignment {
  const { schema } = model;
  const { contests, isTruncated } = contestsIn(model, documents);
  const settled = settle(model, contests, documents);
  const rankings = new Map([...settled].map(([{ key }, { top }]) => [key, top]));

  const picks: Assignment["picks"] = new Map();
  for (const column of schema.columns.filter(isBlockColumn)) {
    const blocksIn = (document: Document) =>
      chooseBlocks(schema, column, document, own(model.blocks, column.key), () => shippedGeneral().blocks);
    picks.set(
      column.key,
      documents.map(blocksIn).map((pick) => (pick ? [{ ...pick, cut: WHOLE }] : [])),
    );
  }
  const texts = [...picks.values()].map((byDocument) => mean(byDocument, ([pick]) => pick?.confidence ?? 0));
  const answers = [...settled].map(
    ([
      column,
      {
        top: [best],
        support: confidence,
      },
    ]): Answer => {
      const isTeaser = !!best?.field.spans.every(
        ([span], at) => !span || repetitionsOf(documents[at]!)[span.node.index],
      );
      return {
        column,
        best: best && { description: best.description, score: Math.min(1, best.score), confidence, isTeaser },
      };
    },
  );
  const { fit, refusal } = judgeRelevance(model, documents, answers, texts);
  if (refusal) return { picks: new Map(), rankings, isTruncated: false, fit, refusal };

  for (const [{ key, shape }, { top, free, confidence }] of settled) {
    if (shape !== "cell")
      picks.set(
        key,
        confidence >= ASSIGNMENT.absent
          ? picksOf(top[0]!, free, confidence).map((some, at) =>
              shape === "list" ? completed(documents[at]!, some) : some,
            )
          : documents.map(() => []),
      );
  }
  for (const { columns } of schema.properties.filter((property) => property.columns[0]!.shape === "cell")) {
    const cells = contests.filter(({ column }) => columns.includes(column));
    const rows = documents.map((document, at) => rowsIn(model, document, at, cells));
    for (const { key } of columns) {
      const picksIn = (ofDocument: Map<string, Pick>[]) =>
        ofDocument.flatMap((cell, row) => (cell.has(key) ? [{ ...cell.get(key)!, row }] : []));
      picks.set(key, rows.map(picksIn));
    }
  }
  return { picks, rankings, isTruncated, fit };
}

function contestsIn(model: Model, documents: Document[]): { contests: Contest[]; isTruncated: boolean } {
  const { schema, profiles } = model;
  const columns = schema.columns.filter(isFieldColumn);
  const shortlists = columns.map((column) =>
    shortlistOf(schema, column, own(profiles, column.key) ?? NO_PROFILE, documents),
  );
  const nodes = shortlists.includes(undefined) ? undefined : new Set(shortlists.flatMap((some) => [...some!]));
  const wanted = { ...wantedBy(schema, documents[0]!.kind), nodes };
  const { fields, isTruncated } = fieldsOf(documents, wanted);
  // Only the fields that some column could take are described.
  const describe = memoize((field: Field) => describeField(field, documents, wanted.mentions));
  const fieldsIn = (shortlist: Set<Node> | undefined) =>
    shortlist ? fields.filter(({ spans }) => spans.some(([first]) => first && shortlist.has(first.node))) : fields;
  const contests = drawnTogether(
    columns.map((column, at) => contestOf(model, column, fieldsIn(shortlists[at]), documents, describe)),
    documents,
  );
  if (documents.length === 1 || !contests.some(({ addsUp }) => addsUp)) return { contests, isTruncated };
  const voters = spread([...documents.keys()], VOTES.documents).map((at) => ({
    at,
    ...contestsIn(model, [documents[at]!]),
  }));
  const voted = contests.map((contest, position) => {
    const ballots = new Map(voters.map(({ at, contests }) => [at, contests[position]!.ranked]));
    return contest.addsUp ? { ...contest, ranked: withVotes(contest.ranked, ballots) } : contest;
  });
  return { contests: voted, isTruncated };
}

function contestOf(
  { classifier, profiles, schema }: Model,
  column: Column,
  fields: Field[],
  documents: Document[],
  describe: (field: Field) => Description,
): Contest {
  const isEligible = eligibleFor(column, documents[0]!.kind);
  const eligible = fields.filter((field) => isEligible(field) && givesValues(column, field, documents));
  const profile = own(profiles, column.key) ?? NO_PROFILE;
  const { scores, reasons, ...scored } = openClassifier(classifier).score(
    column,
    profile,
    eligible.map(describe),
    schema,
  );
  const ranked: Ranked[] = [];
  for (const [at, score] of scores.entries())
    if (score > (isDependent(column) ? 0 : ASSIGNMENT.least))
      ranked.push({ field: eligible[at]!, description: describe(eligible[at]!), score, reasons: () => reasons(at) });
  ranked.sort((a, b) => b.score - a.score);
  const hasExtent = scored.addsUp && documents[0]!.kind === "page";
  return { ...scored, column, ranked: hasExtent ? withUsualExtent(column, profile, ranked) : ranked };
}

/** Where alignment has missed the field on a page, or the page has it elsewhere, a nearly as good field stands in. */
function picksOf(best: Ranked, ranked: Ranked[], confidence: number): Pick[][] {
  const least = ASSIGNMENT.standIn * best.score;
  const standIns = ranked.filter(
    ({ field, score }) => score >= least && (agreement(best.field, field, hasSameValue) ?? 1) >= 0.5,
  );
  return best.field.spans.map((_, at) => {
    const { field } = [best, ...standIns].find((each) => each.field.spans[at]!.length) ?? best;
    return field.spans[at]!.map((span) => ({ span, cut: field.cut, confidence }));
  });
}

function completed(document: Document, picks: Pick[]): Pick[] {
  if (document.kind === "page" || !picks.length) return picks;
  return completeList(
    document,
    picks.map(({ span }) => span),
  ).map((span) => ({ ...picks[0]!, span }));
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
