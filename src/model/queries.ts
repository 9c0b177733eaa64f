// What a classifier learns from: each column against the fields of each view, judged by a profile that has not seen the
// view's source. Otherwise, as the web paper notes, the likenesses would look far better than they are on a new source.

import { type Column, isFieldColumn, type Schema } from "../schema/columns.ts";
import { entry, groupBy, memoize, own } from "../util/collections.ts";
import { mix } from "../util/hash.ts";
import { annotatorOf } from "../values/index.ts";
import { eligibleFor } from "./eligible.ts";
import { saltedIds } from "./features/bag.ts";
import type { Description } from "./features/describe.ts";
import { weighedBagsOf } from "./features/describe.ts";
import type { Lists } from "./learning/softmax.ts";
import type { WordLists } from "./learning/word-weights.ts";
import { fitWordWeights } from "./learning/word-weights.ts";
import { meaningsOf } from "./meaning/meaning.ts";
import { IS_COLUMN, mergeProfiles, type Profile } from "./profile.ts";
import { hasShortlist, shortlisted } from "./shortlist.ts";
import type { SourceSummary } from "./summary.ts";
import { IS_NOT_COLUMN, UNDECIDED } from "./truth.ts";
import { CELL_WEIGHT } from "./tuning.ts";

/** One column against the fields of one view that it could take. */
export interface Query {
  column: Column;
  fields: Description[];
  /** For each field, as `matchOf` says. */
  matches: number[];
  isAligned: boolean;
}

/** What one source teaches the word weights of a column, and its first stage. */
interface ListsOfColumn {
  words: WordLists;
  sketches: WordLists;
}

/** Sources are held out in so many folds at most, so that the cost is linear in their number. */
const FOLDS = { few: 10, many: 5 };
/** A field is one of the right ones within this much of the best F1, and a wrong one beyond that much. */
const SLACK = { right: 12, wrong: 25 };

export function queriesOf(schema: Schema, { views }: SourceSummary): Query[] {
  return schema.columns.filter(isFieldColumn).flatMap((column) => {
    const isEligible = eligibleFor(column);
    return views.flatMap(({ fields, matches, isAligned }) => {
      const eligible = own(matches, column.key)?.filter((_, at) => isEligible(fields[at]!));
      return eligible?.length ? [{ column, fields: fields.filter(isEligible), matches: eligible, isAligned }] : [];
    });
  });
}

/** What is left of a query after the first stage. */
export function shortened(schema: Schema, query: Query, profile: Profile): Query {
  const { column, fields, matches } = query;
  if (!hasShortlist(column, profile)) return query;
  const kept = shortlisted(meaningsOf(schema)(column), profile, [...fields.keys()], (at) => fields[at]!.sketch);
  return { ...query, fields: kept.map((at) => fields[at]!), matches: kept.map((at) => matches[at]!) };
}

/** The positions of the fields that are the column, and of those that surely are not. */
export function answersOf({ matches }: Query): { right: number[]; wrong: number[] } {
  const top = Math.max(...matches);
  const where = (test: (match: number) => boolean) => [...matches.keys()].filter((at) => test(matches[at]!));
  return {
    right: where((match) => match >= Math.max(IS_COLUMN, top - SLACK.right)),
    wrong: where((match) => match < Math.max(IS_NOT_COLUMN, top - SLACK.wrong) && match !== UNDECIDED),
  };
}

/** Adds a query's chosen fields to lists. The fields compete, unless the column is a cell, of which a page has many. */
export function addList(lists: Lists, { column, matches }: Query, chosen: number[], weight: number): void {
  for (const at of chosen) {
    lists.targets.push(Number(matches[at]! >= IS_COLUMN));
    if (column.shape !== "cell" && at !== chosen.at(-1)) continue;
    lists.ends.push(lists.targets.length);
    lists.weights.push(column.shape === "cell" ? weight * CELL_WEIGHT : weight);
  }
}

/** Makes a domain's profiles, from all its sources or from some. */
export class Profiler {
  readonly #summaries: SourceSummary[];
  readonly #pooled: boolean;
  /** By source, then by column. */
  readonly #words = new Map<SourceSummary, Map<Column, ListsOfColumn>>();
  readonly #byFold = new Map<number, (column: Column) => Profile>();

  /** With `pooled`, profiles are the web paper's: counts are added as they are, and words have no weights. */
  constructor(schema: Schema, summaries: SourceSummary[], pooled = false) {
    this.#summaries = summaries;
    this.#pooled = pooled;
    for (const summary of pooled ? [] : summaries) this.#words.set(summary, wordListsOf(schema, summary));
  }

  of(sources = this.#summaries): (column: Column) => Profile {
    return memoize((column) => {
      const known = sources.map(({ profiles }) => own(profiles, column.key)).filter((each) => each !== undefined);
      const merged = mergeProfiles(
        known.filter((each) => each !== null),
        known.length,
        this.#pooled,
      );
      const lists = sources.flatMap((source) => this.#words.get(source)?.get(column) ?? []);
      return {
        ...merged,
        words: fitWordWeights(lists.map(({ words }) => words)),
        sketch: fitWordWeights(lists.map(({ sketches }) => sketches)),
      };
    });
  }

  /** The profiles of the other sources than the one at this position. */
  without(position: number): (column: Column) => Profile {
    const folds = this.#summaries.length <= FOLDS.few ? FOLDS.few : FOLDS.many;
    const fold = position % folds;
    return entry(this.#byFold, fold, () => this.of(this.#summaries.filter((_, at) => at % folds !== fold)));
  }
}

const noLists = (): WordLists => ({ ends: [], weights: [], targets: [], words: [] });

function wordListsOf(schema: Schema, summary: SourceSummary): Map<Column, ListsOfColumn> {
  const byColumn = new Map<Column, ListsOfColumn>();
  const [all, withoutTokens] = [true, false].map((withTokens) =>
    memoize((field: Description) => new Int32Array(saltedIds(weighedBagsOf(field, withTokens)))),
  );
  for (const query of queriesOf(schema, summary)) {
    const { column, fields } = query;
    const { words, sketches } = entry(byColumn, column, () => ({ words: noLists(), sketches: noLists() }));
    const { right, wrong } = answersOf(query);
    const chosen = [...right, ...wrong];
    // Names and codes keep their shapes, not their tokens.
    const idsOf = annotatorOf(column.format).isPersonal ? withoutTokens! : all!;
    addList(words, query, chosen, 1);
    for (const at of chosen) words.words.push(idsOf(fields[at]!));
    // A node is right if any of its fields is.
    const nodes = [...groupBy(chosen, (at) => fields[at]!.sketch.reduce(mix, 0)).values()].map(([first]) => first!);
    addList(sketches, query, nodes, 1);
    for (const at of nodes) sketches.words.push(new Int32Array(fields[at]!.sketch));
  }
  return byColumn;
}
