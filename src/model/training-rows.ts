// Turns queries into rows of features. A page has hundreds of fields that are no column, and only the likeliest are kept.

import type { Column, Schema } from "../schema/columns.ts";
import { spread, topBy } from "../util/collections.ts";
import { hashText, seededRandom } from "../util/hash.ts";
import { featuresOf, WIDTH } from "./features/compare.ts";
import type { Table } from "./learning/boosting.ts";
import { joinTables } from "./learning/boosting.ts";
import { roleOf } from "./meaning/meaning.ts";
import type { Profile } from "./profile.ts";
import { addList, answersOf, type Profiler, queriesOf, shortened } from "./queries.ts";
import type { SourceSummary } from "./summary.ts";
import { PER_QUERY } from "./tuning.ts";

/** Rows of fields, with what is needed to judge the answers that they give. */
export interface FieldTable extends Table {
  queries: {
    column: string;
    profile: Pick<Profile, "sources" | "presence">;
    isAligned: boolean;
    isHeadline: boolean;
    start: number;
    values: number[];
    weight: number;
  }[];
}

export function joinFieldTables(tables: FieldTable[]): FieldTable {
  let offset = 0;
  const queries = tables.flatMap(({ queries, targets }) => {
    offset += targets.length;
    return queries.map((query) => ({ ...query, start: query.start + offset - targets.length }));
  });
  return { ...joinTables(tables), queries };
}

/** One source's rows, as judged by the given profiles. */
export function tableOf(
  schema: Schema,
  summary: SourceSummary,
  profileOf: (column: Column) => Profile,
  rank: (rows: Uint8Array) => ArrayLike<number>,
  ofSource = 1,
): FieldTable {
  const random = seededRandom(hashText(summary.name));
  const tables = queriesOf(schema, summary).map((whole) => {
    const query = shortened(schema, whole, profileOf(whole.column));
    // A source's pages are much alike, and together count as much as their alignment.
    const weight = ofSource / summary.views.filter(({ isAligned }) => isAligned === query.isAligned).length ** 0.75;
    const all = featuresOf(schema, query.column, profileOf(query.column), query.fields);
    const scores = rank(all);
    const { right, wrong } = answersOf(query);
    const ranked = topBy(wrong, (at) => scores[at]!);
    const chosen = [
      ...(query.column.shape === "cell"
        ? spread(right, PER_QUERY.right)
        : topBy(right, (at) => scores[at]!, PER_QUERY.right)),
      ...ranked.slice(0, PER_QUERY.mistaken),
      ...topBy(ranked.slice(PER_QUERY.mistaken), random, PER_QUERY.random),
    ];
    const table: Table = { rows: new Uint8Array(chosen.length * WIDTH), ends: [], weights: [], targets: [] };
    for (const [row, at] of chosen.entries()) table.rows.set(all.subarray(at * WIDTH, (at + 1) * WIDTH), row * WIDTH);
    addList(table, query, chosen, weight);
    const { column, isAligned, fields } = query;
    const { sources, presence } = profileOf(column);
    const values = chosen.map((at) => fields[at]!.value);
    const posed = {
      column: column.key,
      profile: { sources, presence },
      isAligned,
      isHeadline: roleOf(column) === "headline",
      start: 0,
      values,
      weight,
    };
    return { ...table, queries: column.shape === "cell" ? [] : [posed] };
  });
  return joinFieldTables(tables);
}

/** A domain's rows by source, with each held out in turn. */
export function heldOutTables(
  { schema, summaries, profiler }: { schema: Schema; summaries: SourceSummary[]; profiler: Profiler },
  rank: (rows: Uint8Array) => ArrayLike<number>,
): FieldTable[] {
  return summaries.map((summary, at) => tableOf(schema, summary, profiler.without(at), rank));
}
