// The ways in which the general model is asked about one labelled source. Its users' domains may have many sources, a
// few or none, and columns whose names say much or nothing, so it learns from all of these.

import { dequal } from "dequal";
import type { Profile } from "../model/profile.ts";
import { NO_PROFILE } from "../model/profile.ts";
import { Profiler } from "../model/queries.ts";
import type { SourceSummary } from "../model/summary.ts";
import { POSED_WEIGHT } from "../model/tuning.ts";
import type { Column, Schema } from "../schema/columns.ts";
import { memoize } from "../util/collections.ts";

export interface Studied {
  schema: Schema;
  summary: SourceSummary;
}

/** A source judged by some profiles. */
export interface Posed extends Studied {
  profileOf: (column: Column) => Profile;
  weight: number;
}

/** Users label a handful of sources, so a corpus with more is also taken in such handfuls. */
const HANDFUL = 6;

const othersThan = <T>(items: T[], at: number) => [...items.slice(at + 1), ...items.slice(0, at)];

/** Sources with one schema. Each is judged by all the others, by a few, and by none. */
export function posedTogether(sources: Studied[]): Posed[] {
  const summaries = sources.map(({ summary }) => summary);
  const profiler = sources[0] && new Profiler(sources[0].schema, summaries);
  return sources.flatMap((source, at) => {
    const handful = (size: number) => profiler!.of(othersThan(summaries, at).slice(0, size));
    const few = handful(sources.length > 2 * HANDFUL ? 1 + (at % HANDFUL) : 1);
    const ways = [taught(source, profiler!.without(at)), taught(source, few), untaught(source)];
    // The sources of a large corpus take turns.
    const taken = sources.length > 100 ? [ways[at % 3]!] : sources.length > 20 ? ways.toSpliced(at % 3, 1) : ways;
    // Rows give many queries as it is.
    const hasRows = source.schema.columns.some(({ shape }) => shape === "cell");
    const goesUnnamed = !hasRows && (sources.length <= 100 || at % 3 === 0);
    return goesUnnamed ? [...taken, unnamed(source, handful(2 + (at % HANDFUL)))] : taken;
  });
}

/** Sources that each have a schema of their own. A column is judged by none, and by a few sources that have it too. */
export function posedApart(sources: Studied[]): Posed[] {
  return sources.flatMap(({ schema, summary }, at) => {
    const profileOf = memoize((column: Column) => {
      const peers = othersThan(sources, at)
        .filter((other) => other.schema.columns.some((theirs) => dequal(theirs, column)))
        .slice(0, 1 + (at % HANDFUL))
        .map((other) => other.summary);
      return new Profiler({ ...schema, columns: [column] }, peers).of()(column);
    });
    const columns = schema.columns.filter((column) => profileOf(column).sources > 0);
    return [
      untaught({ schema, summary }),
      (at % 2 ? taught : unnamed)({ schema: { ...schema, columns }, summary }, profileOf),
    ];
  });
}

const taught = (source: Studied, profileOf: Posed["profileOf"]): Posed => ({ ...source, profileOf, weight: 1 });

const untaught = (source: Studied): Posed => ({
  ...source,
  profileOf: () => NO_PROFILE,
  weight: POSED_WEIGHT.untaught,
});

/** With columns whose names say nothing, only their profiles can find them. */
function unnamed({ schema, summary }: Studied, profileOf: Posed["profileOf"]): Posed {
  const named = new Map(schema.columns.map((column): [Column, Column] => [{ ...column, name: "", hints: "" }, column]));
  return {
    schema: { ...schema, columns: [...named.keys()] },
    summary,
    profileOf: (column) => profileOf(named.get(column)!),
    weight: POSED_WEIGHT.unnamed,
  };
}
