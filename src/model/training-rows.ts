import type { Column, Schema } from "../schema/columns.ts";
import { isSpanColumn } from "../schema/columns.ts";
import { own, spread, sum, topBy } from "../util/collections.ts";
import { hashText, seededRandom } from "../util/hash.ts";
import { askForest, growForest } from "./classifiers/trees.ts";
import { eligibleFor } from "./eligible.ts";
import type { Bag } from "./features/bag.ts";
import { DIRECTIONS, featuresOf, likenessOf, WIDTH } from "./features/compare.ts";
import type { Description } from "./features/describe.ts";
import { IS_COLUMN, mergeProfiles, type Profile } from "./profile.ts";
import type { SourceSummary } from "./summary.ts";
import { IS_NOT_COLUMN, NEAR, UNDECIDED } from "./truth.ts";

/** Each row holds WIDTH features, then 1 if the field is the column and 0 if not. */
export type TrainingRows = Uint8Array;
export const ROW = WIDTH + 1;

/** Training rows from other domains: numbers only. */
export type Prior = { domain: string; features: string[]; rows: TrainingRows; vocabulary: Bag }[];

/** One column against the fields of one view, with a profile that has not seen the view's source. */
interface Query {
  column: Column;
  profile: Profile;
  fields: Description[];
  matches: number[];
}

/** A query's fields as rows of features. */
interface Measured {
  rows: Uint8Array;
  matches: number[];
}

const PER_QUERY = { positives: 6, alike: 8, random: 8, mistaken: 10 };
/** Each value has many fields that are a little too long or too short. All of them would drown what its label and place say. */
const NEAR_SHARE = 0.25;
const MINING_TREES = 12;
/** Features wait for the miner up to this many bytes. The rest are computed again, so that a wide schema fits a Worker. */
const MAX_HELD = 8_000_000;

export function profileOf(column: Column, summaries: SourceSummary[], pooled = false): Profile {
  const known = summaries.map(({ profiles }) => own(profiles, column.key)).filter((profile) => profile !== undefined);
  return mergeProfiles(
    known.filter((profile) => profile !== null),
    known.length,
    pooled,
  );
}

/** The queries that one source poses, with the profiles given. */
export function queriesOf(schema: Schema, summary: SourceSummary, profileFor: (column: Column) => Profile): Query[] {
  return schema.columns.filter(isSpanColumn).flatMap((column) => {
    const profile = profileFor(column);
    const isEligible = eligibleFor(column);
    return summary.views.flatMap((view) => {
      const matches = own(view.matches, column.key)?.filter((_, at) => isEligible(view.fields[at]!));
      return matches ? [{ column, profile, fields: view.fields.filter(isEligible), matches }] : [];
    });
  });
}

/**
 * A domain's training rows. Each source is held out in turn, as in the web paper, or the similarities would look far
 * better than they are on a new source. With `sparse`, each is also judged by one other source and by none, which is
 * how a prior learns to serve a domain that has just begun.
 */
export function trainingRowsOf(schema: Schema, summaries: SourceSummary[], sparse: boolean): TrainingRows {
  // A query is posed anew rather than kept: a Worker unpacks the fields of one source at a time.
  const posedBy = (at: number) => {
    const others = [...summaries.slice(at + 1), ...summaries.slice(0, at)];
    const judgedBy = (some: SourceSummary[]) => queriesOf(schema, summaries[at]!, (column) => profileOf(column, some));
    const few = sparse
      ? [
          ...judgedBy(others.slice(0, 1)).filter((_, index) => index % 2 === 0),
          ...judgedBy([]).filter((_, index) => index % 4 === at % 4),
        ]
      : [];
    return [...judgedBy(others), ...few].map(
      ({ column, profile, fields, matches }): Measured => ({ matches, rows: featuresOf(column, profile, fields) }),
    );
  };
  let bytes = 0;
  const sources = summaries.map(({ name }, at) => {
    const random = seededRandom(hashText(name));
    const posed = posedBy(at);
    bytes += sum(posed, ({ rows }) => rows.length);
    return { held: bytes <= MAX_HELD ? posed : undefined, choices: posed.map((each) => choose(each, random)) };
  });
  // A page has hundreds of fields that are no column. A small forest finds the ones that are worth learning from.
  const first = sources.flatMap(({ choices }) => choices.map(({ examples }) => examples));
  const miner = askForest(growForest({ rows: joinRows(first), directions: DIRECTIONS }, MINING_TREES), WIDTH)!;
  const parts = sources.flatMap(({ held, choices }, at) =>
    (held ?? posedBy(at)).flatMap((measured, query) => {
      const { examples, spare } = choices[query]!;
      const scores = miner(measured.rows);
      const mistaken = spare.filter((index) => scores[index]! > 0);
      return [
        examples,
        labelled(
          measured,
          topBy(mistaken, (index) => scores[index]!, PER_QUERY.mistaken),
        ),
      ];
    }),
  );
  return joinRows(parts);
}

/** The examples to learn from in any case, and the other fields that are not the column. */
function choose(measured: Measured, random: () => number): { examples: TrainingRows; spare: number[] } {
  const { matches, rows } = measured;
  const top = Math.max(...matches);
  const indices = [...matches.keys()];
  const negatives = indices.filter(
    (index) =>
      matches[index]! < Math.max(IS_NOT_COLUMN, top - 25) &&
      matches[index] !== UNDECIDED &&
      (matches[index] !== NEAR || random() < NEAR_SHARE),
  );
  const positives = indices.filter((index) => matches[index]! >= Math.max(IS_COLUMN, top - 12));
  const likeness = likenessOf(rows);
  const chosen = new Set([
    ...spread(positives, PER_QUERY.positives),
    ...topBy(negatives, (index) => likeness[index]!, PER_QUERY.alike),
    ...topBy(negatives, random, PER_QUERY.random),
  ]);
  return { examples: labelled(measured, [...chosen]), spare: negatives.filter((index) => !chosen.has(index)) };
}

function labelled({ matches, rows }: Measured, chosen: number[]): TrainingRows {
  const examples = new Uint8Array(chosen.length * ROW);
  chosen.forEach((index, at) => {
    examples.set(rows.subarray(index * WIDTH, (index + 1) * WIDTH), at * ROW);
    examples[at * ROW + WIDTH] = Number(matches[index]! >= IS_COLUMN);
  });
  return examples;
}

export function joinRows(parts: TrainingRows[]): TrainingRows {
  const joined = new Uint8Array(sum(parts, ({ length }) => length));
  parts.reduce((offset, part) => {
    joined.set(part, offset);
    return offset + part.length;
  }, 0);
  return joined;
}
