// The default classifier: the mean of the mail paper's random forest and a small network, over the same features.
import { z } from "zod";
import type { Column } from "../../schema/columns.ts";
import { topBy } from "../../util/collections.ts";
import { GleanerError } from "../../util/errors.ts";
import { countOf, idOf, idOfHash, MAX_COUNT } from "../features/bag.ts";
import { project } from "../features/by-name.ts";
import { DIRECTIONS, FEATURE_NAMES, featuresOf } from "../features/compare.ts";
import type { Description } from "../features/describe.ts";
import { TRAIT, TRAIT_SCALE, type Trait } from "../features/traits.ts";
import { bytesShape } from "../file/envelope.ts";
import type { Profile } from "../profile.ts";
import { joinRows, trainingRowsOf } from "../training-rows.ts";
import { type Classifier, signed } from "./classifier.ts";
import { askNetwork, fitNetwork, networkSize } from "./network.ts";
import { askForest, growForest } from "./trees.ts";

const shape = z.object({ features: z.array(z.string()), trees: bytesShape, network: z.array(z.int()) });
type Weights = z.infer<typeof shape>;
type Ask = (rows: Uint8Array) => number[];

const TREES = 48;
/** A domain's own rows weigh this much against the prior's, but never more than half of the whole. */
const OWN_WEIGHT = 2;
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

export const forest: Classifier<Weights> = {
  version: 1,
  followsWebPaper: false,
  shape,
  fit({ schema, summaries, prior = [] }) {
    // An older prior lacks the newer features.
    const features = FEATURE_NAMES.filter((name) => prior.every((domain) => domain.features.includes(name)));
    const own = { features: FEATURE_NAMES, rows: trainingRowsOf(schema, summaries, false) };
    const parts = [...prior, own].map((part) => project(part.rows, [...part.features, ""], [...features, ""]));
    const table = {
      rows: joinRows(parts),
      directions: features.map((name) => DIRECTIONS[FEATURE_NAMES.indexOf(name)]!),
    };
    const [ofOwn, ofPrior] = [parts.at(-1)!.length, table.rows.length - parts.at(-1)!.length];
    const weight = Math.max(1, Math.min(OWN_WEIGHT, ofPrior / (ofOwn || 1)));
    const favoured = { from: ofPrior / (features.length + 1), weight };
    return { features, trees: growForest(table, TREES, favoured), network: fitNetwork(table, favoured) };
  },
  open(weights) {
    const { features } = weights;
    if (!features.every((name) => FEATURE_NAMES.includes(name))) return undefined;
    const ask = blend(weights);
    return (column, profile, fields) => {
      const isAligned = fields.some(({ traits }) => traits[TRAIT.documents]! > 0);
      const rows = project(featuresOf(column, profile, fields), FEATURE_NAMES, features);
      const scores = ask(rows).map((score, at) =>
        Math.max(score && score * plausibility(column, profile, fields[at]!), keyScore(profile, fields[at]!, score)),
      );
      return {
        scores,
        confidence: (best, runnerUp) => calibrated(best, runnerUp, isAligned),
        reasons: (field) => reasonsFor(ask, features, rows, field),
      };
    };
  },
};

/** The network is asked only about the fields for which some tree has spoken. */
function blend({ features: { length: width }, trees, network }: Weights): Ask {
  const [votesOn, ask] = [askForest(trees, width), askNetwork(network, width)];
  if (!votesOn || network.length !== networkSize(width))
    throw new GleanerError("damaged_model", "The model file is damaged: its classifier is incomplete");
  return (rows) =>
    votesOn(rows).map((vote, at) =>
      vote < 0.01 ? vote / 2 : (vote + ask(rows.subarray(at * width, (at + 1) * width))) / 2,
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
function reasonsFor(ask: Ask, features: string[], rows: Uint8Array, field: number): string[] {
  const width = features.length;
  const row = rows.slice(field * width, (field + 1) * width);
  const [score] = ask(row);
  const effects = features.map((name, feature) => {
    const values = Uint8Array.from({ length: rows.length / width }, (_, at) => rows[at * width + feature]!).sort();
    return { name, effect: score! - ask(row.with(feature, values[values.length >> 1]!))[0]! };
  });
  return topBy(effects, ({ effect }) => Math.abs(effect), 4)
    .filter(({ effect }) => Math.abs(effect) >= 0.005)
    .map(({ name, effect }) => `${name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)} ${signed(effect)}`);
}
