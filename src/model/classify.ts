import type { Column } from "../schema/columns.ts";
import { memoize, own, topBy } from "../util/collections.ts";
import { countOf, idOf, idOfHash, MAX_COUNT } from "./bag.ts";
import type { Description } from "./describe.ts";
import { FEATURE_NAMES, featuresOf, WIDTH } from "./features.ts";
import { predict } from "./forest.ts";
import { classProbabilities, THRESHOLD, type Weights } from "./logistic.ts";
import type { Classifier, Model } from "./model.ts";
import { askNetwork } from "./network.ts";
import type { Profile } from "./profile.ts";
import { isPaperField, regress, regressorsOf, THETA } from "./stacked-skews.ts";
import { TRAIT, TRAIT_SCALE, type Trait } from "./traits.ts";

export interface Scored {
  /** For each field, how well it fits the column. */
  scores: number[];
  /** The probability that the best field is right, given its score and that of the best field with other values. */
  confidence: (best: number, runnerUp: number) => number;
  /** Why a field scored as it did. */
  reasons: (field: number) => string[];
}

type Blend = Extract<Classifier, { method: "forest" }>;

const PENALTIES = Object.entries({
  card: 0.4,
  chrome: 0.3,
  struck: 0.7,
  hidden: 0.25,
  title: 0.2,
  opensWithHeading: 0.4,
  labelLike: 0.5,
} satisfies Partial<Record<Trait, number>>).map(([name, penalty]) => ({ at: TRAIT[name as Trait], penalty }));

/** For a field of several lines, where the column has one on every labelled site. */
const TALL_PENALTY = 0.4;

const networkOf = memoize(askNetwork);
const weightsOf = memoize((entries: [number, number[]][]): Weights => new Map(entries));

/** The papers' models only say present or absent, so their threshold is laid on a confidence of one half. */
const byThreshold = (threshold: number) => (best: number) =>
  Math.max(0, Math.min(0.89, best < threshold ? best / threshold / 2 : 0.5 + (best - threshold) / 2));

/**
 * A logistic curve, fitted to the scores and outcomes of held-out sources. Those are of the domains that the features
 * were chosen on, so high odds are shrunk, and a lone page must show more than the fit asks.
 */
const CALIBRATION = { single: 1.6, aligned: 2.6, logBest: 1.3, lead: 2.7, shrink: 0.78 };

function calibrated(best: number, runnerUp: number, isAligned: boolean): number {
  const { single, aligned, logBest, lead, shrink } = CALIBRATION;
  const odds = (isAligned ? aligned : single) + logBest * Math.log(best + 1e-6) + lead * (best - runnerUp);
  return 1 / (1 + Math.exp(-odds * (odds > 0 && isAligned ? shrink : 1)));
}

/** Scores the fields of one template against a column. */
export function scoreFields({ classifier, profiles, schema }: Model, column: Column, fields: Description[]): Scored {
  const profile = own(profiles, column.key);
  if (!profile) return { scores: fields.map(() => 0), confidence: () => 0, reasons: () => [] };
  if (classifier.method === "forest") {
    const isAligned = fields.some(({ traits }) => traits[TRAIT.documents]! > 0);
    const rows = featuresOf(column, profile, fields);
    const scores = blend(classifier, rows).map((score, at) =>
      Math.max(score && score * plausibility(column, profile, fields[at]!), keyScore(profile, fields[at]!, score)),
    );
    return {
      scores,
      confidence: (best, runnerUp) => calibrated(best, runnerUp, isAligned),
      reasons: (field) => reasonsFor(classifier, rows, field),
    };
  }
  const kept = [...fields.keys()].filter((at) => isPaperField(fields[at]!));
  const scores = fields.map(() => 0);
  if (classifier.method === "logistic") {
    const [weights, answer] = [
      weightsOf(classifier.weights),
      schema.columns.findIndex(({ key }) => key === column.key),
    ];
    for (const at of kept) scores[at] = classProbabilities(weights, fields[at]!, schema.columns.length + 1)[answer]!;
    return { scores, confidence: byThreshold(THRESHOLD), reasons: () => [] };
  }
  const betas = own(classifier.betas, column.key) ?? [];
  const regressors = regressorsOf(
    profile,
    kept.map((at) => fields[at]!),
    classifier.types,
  );
  for (const [index, at] of kept.entries()) scores[at] = regress(betas, regressors[index]!);
  const reasons = (field: number) =>
    classifier.types.map(
      (type, at) => `${type} ${signed((betas[at + 1] ?? 0) * (regressors[kept.indexOf(field)]?.[at + 1] ?? 0))}`,
    );
  return { scores, confidence: byThreshold(THETA), reasons };
}

/** The network is asked only about the fields for which some tree has spoken. */
function blend({ trees, network }: Blend, rows: Uint8Array): number[] {
  const ask = networkOf(network);
  return predict(trees, rows).map((vote, at) =>
    vote < 0.01 ? vote / 2 : (vote + ask(rows.subarray(at * WIDTH, (at + 1) * WIDTH))) / 2,
  );
}

/** Sites share a vocabulary for embedded data, so a key that held the column on several of them holds it here too. */
function keyScore({ keys }: Profile, { key }: Description, score: number): number {
  const known = key && keys.find((each) => idOf(each) === idOfHash(key));
  return known ? Math.sqrt(countOf(known) / MAX_COUNT) * (0.9 + 0.1 * score) : 0;
}

/** Training sites seldom show these go wrong, since their labelled value often stands there too. Other sites do. */
function plausibility({ shape }: Column, profile: Profile, { traits }: Description): number {
  if (shape === "cell") return 1;
  const isTooTall = profile.sources > 0 && profile.traits[TRAIT.lines] === 0 && traits[TRAIT.lines]! > TRAIT_SCALE / 8;
  let factor = isTooTall ? 1 - TALL_PENALTY : 1;
  for (const { at, penalty } of PENALTIES) factor *= 1 - (penalty * traits[at]!) / TRAIT_SCALE;
  return factor;
}

/** The features that the score owes most to: how far it moves when each takes the value of a typical field. */
function reasonsFor(classifier: Blend, rows: Uint8Array, field: number): string[] {
  const row = rows.slice(field * WIDTH, (field + 1) * WIDTH);
  const [score] = blend(classifier, row);
  const effects = FEATURE_NAMES.map((name, feature) => {
    const values = Uint8Array.from({ length: rows.length / WIDTH }, (_, at) => rows[at * WIDTH + feature]!).sort();
    return { name, effect: score! - blend(classifier, row.with(feature, values[values.length >> 1]!))[0]! };
  });
  return topBy(effects, ({ effect }) => Math.abs(effect), 4)
    .filter(({ effect }) => Math.abs(effect) >= 0.005)
    .map(({ name, effect }) => `${name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)} ${signed(effect)}`);
}

const signed = (value: number) => `${value < 0 ? "" : "+"}${value.toFixed(2)}`;
