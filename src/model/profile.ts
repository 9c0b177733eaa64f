import { z } from "zod";
import type { Column } from "../schema/columns.ts";
import { add, groupBy, mean, sum } from "../util/collections.ts";
import { annotatorOf } from "../values/index.ts";
import { bagOfWeights, countOf, distributionOf, idOf, idOfHash, MAX_COUNT } from "./features/bag.ts";
import { BAGS, type BagName, type Description } from "./features/describe.ts";
import { TRAIT_SCALE, TRAITS } from "./features/traits.ts";
import { integersShape } from "./learning/trees.ts";

/** The bags in which single words are indicative. */
export const INDICATIVE = [
  "tokens",
  "shape",
  "classWords",
  "labelWords",
  "headingWords",
  "nearWords",
] as const satisfies BagName[];

const traitsShape = z.array(z.number()).length(TRAITS.length);

/** What one source shows of a column that it has. */
export const sourceProfileShape = z.object({
  bags: z.array(integersShape).length(BAGS.length),
  traits: traitsShape,
  /** For each word of INDICATIVE bags: the share of the fields with that word that are the column. */
  indicative: z.array(integersShape).length(INDICATIVE.length),
  /** For each key of embedded data: how well it held the column, and across sources how likely it is to. */
  keys: integersShape,
  /** For a cell: its usual place in the row, from 0 to 1. */
  order: z.number(),
});

/** In a file, bags and traits go by their names. */
export const storedProfileShape = sourceProfileShape.extend({
  bags: z.record(z.string(), integersShape),
  indicative: z.record(z.string(), integersShape),
  traits: z.record(z.string(), z.number()),
  spreads: z.record(z.string(), z.number()),
  /** The weights of single words. */
  words: integersShape.default([]),
  /** Those of the words and signs in sketches. */
  sketch: integersShape.default([]),
  sources: z.int(),
  /** The share of the sources that have the column, of those whose labels say. */
  presence: z.number(),
});

export type SourceProfile = z.infer<typeof sourceProfileShape>;
type StoredProfile = z.infer<typeof storedProfileShape>;

/** What a column looks like across sources. */
export type Profile = SourceProfile & { spreads: number[] } & Pick<
    StoredProfile,
    "sources" | "presence" | "words" | "sketch"
  >;

export function storeProfile(profile: Profile): StoredProfile {
  const named = <T>(names: readonly string[], values: T[]) =>
    Object.fromEntries(names.map((name, at) => [name, values[at]!]));
  return {
    ...profile,
    bags: named(BAGS, profile.bags),
    indicative: named(INDICATIVE, profile.indicative),
    traits: named(TRAITS, profile.traits),
    spreads: named(TRAITS, profile.spreads),
  };
}

/** A bag that the file lacks is empty, and of a trait that it lacks any value is usual. */
export function openProfile(stored: StoredProfile): Profile {
  return {
    ...stored,
    bags: BAGS.map((name) => stored.bags[name] ?? []),
    indicative: INDICATIVE.map((name) => stored.indicative[name] ?? []),
    traits: TRAITS.map((name) => stored.traits[name] ?? 0),
    spreads: TRAITS.map((name) => stored.spreads[name] ?? TRAIT_SCALE),
  };
}

/** From this F1 on, in percent, a field is the column. */
export const IS_COLUMN = 75;

const SIZE = { trigrams: 500, bag: 200, indicative: 150, keys: 60, keysOfSource: 300 };

export function sourceProfileOf(
  column: Column,
  own: Description,
  fields: Description[],
  matches: number[],
  order: number,
): SourceProfile {
  // Names and codes keep their shapes, not their tokens.
  const isKept = (name: BagName) =>
    !annotatorOf(column.format).isPersonal || (name !== "tokens" && name !== "trigrams");
  const isColumn = matches.map((match) => match >= IS_COLUMN);
  const positives = [own, ...fields.filter((_, at) => isColumn[at])];
  const keys = new Map<number, number>();
  for (const [at, { key }] of fields.entries())
    if (key) keys.set(idOfHash(key), Math.max(keys.get(idOfHash(key)) ?? 0, matches[at]! / 100));
  const indicative = INDICATIVE.map((name) => {
    const at = BAGS.indexOf(name);
    const [inColumn, elsewhere] = [new Map<number, number>(), new Map<number, number>()];
    for (const field of isKept(name) ? positives : [])
      for (const entry of field.bags[at]!) add(inColumn, idOf(entry), field === own ? 1 : 0.5);
    fields.forEach((field, index) => {
      if (!isColumn[index])
        for (const entry of field.bags[at]!) if (inColumn.has(idOf(entry))) add(elsewhere, idOf(entry));
    });
    // Term frequency against field frequency: a word counts if the column has it and few other fields do.
    const shares = [...inColumn].map(([id, count]): [number, number] => [
      id,
      Math.min(1, count) / Math.sqrt(1 + (elsewhere.get(id) ?? 0) / (2 * Math.max(1, count))),
    ]);
    return bagOfWeights(new Map(shares), SIZE.indicative, 1);
  });
  return {
    bags: BAGS.map((name, at) => (isKept(name) ? own.bags[at]! : [])),
    traits: own.traits,
    indicative,
    keys: bagOfWeights(keys, SIZE.keysOfSource, 1),
    order,
  };
}

/** `known` is the number of sources whose labels say whether they have the column. With `pooled`, counts are added as they are, as in the web paper; otherwise every source weighs the same. */
export function mergeProfiles(profiles: SourceProfile[], known: number, pooled: boolean): Profile {
  const bags = BAGS.map((name, at) => {
    const weights = new Map<number, number>();
    for (const { bags } of profiles) {
      const entries = pooled
        ? bags[at]!.map((entry) => [idOf(entry), countOf(entry)] as const)
        : distributionOf(bags[at]!);
      for (const [id, weight] of entries) add(weights, id, weight);
    }
    return pooled
      ? bagOfWeights(weights, Infinity, Math.max(MAX_COUNT, ...weights.values()))
      : bagOfWeights(weights, name === "trigrams" ? SIZE.trigrams : SIZE.bag);
  });
  const indicative = INDICATIVE.map((_, at) => {
    const weights = new Map<number, number>();
    for (const profile of profiles)
      for (const entry of profile.indicative[at]!) add(weights, idOf(entry), countOf(entry) / MAX_COUNT);
    return bagOfWeights(weights, SIZE.indicative, profiles.length || 1);
  });
  const traits = TRAITS.map((_, at) => Math.round(mean(profiles, (profile) => profile.traits[at]!)));
  const spreads = traits.map((usual, at) =>
    Math.round(mean(profiles, (profile) => Math.abs(profile.traits[at]! - usual))),
  );
  const keys = [
    ...groupBy(
      profiles.flatMap((profile) => profile.keys),
      idOf,
    ),
  ].map(([id, seen]): [number, number] => [
    id,
    sum(seen, (each) => (countOf(each) / MAX_COUNT) ** 2) / (seen.length + 1),
  ]);
  const order = Math.round((100 * sum(profiles, (profile) => profile.order)) / (profiles.length || 1)) / 100;
  return {
    bags,
    indicative,
    keys: bagOfWeights(new Map(keys.filter(([, share]) => share > 0.2)), SIZE.keys, 1),
    words: [],
    sketch: [],
    traits,
    spreads,
    order,
    sources: profiles.length,
    presence: (profiles.length + 1) / (known + 1),
  };
}

/** Of a column that no label has shown yet. */
export const NO_PROFILE = mergeProfiles([], 0, false);
