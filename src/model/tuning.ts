// The classifier's tuned numbers, by stage. They were set on some domains and measured on others. What is fitted, such
// as the calibration, is in the general model instead.
import type { BoostOptions } from "./learning/boosting.ts";

/** How much a word says that a place is a column, where nothing has been learnt yet. The column's own name has 1. */
export const HINT_WEIGHT = { synonym: 0.9, partOfName: 0.7, stem: 0.55, description: 0.45, withoutNumber: 0.6 };

/** From this weight on, an indicative word is the column's, even if its meaning has it as a rival. */
export const TAUGHT_WORD = 0.5;

export const WORD_WEIGHTS = { minSources: 2, epochs: 4, rate: 0.18, damping: 0.3, bias: -3, least: 0.02, kept: 6000 };

/**
 * The first stage keeps so many nodes at most, and none that is further below the best than the margin, in logits. Doubt
 * is the number of labelled sources to the power of minus `trust`. `name` is what a name of the column adds in each place.
 */
export const SHORTLIST = {
  size: { least: 2, byDoubt: 900 },
  margin: { least: 4, byDoubt: 40 },
  trust: 0.75,
  name: { name: 1.5, before: 1.5, opening: 1.2, after: 0.6, heading: 0.6, outerName: 0.5 },
};

/** The trees of the general model. */
export const GENERAL_TREES: BoostOptions = {
  trees: 200,
  depth: 5,
  rate: 0.13,
  minWeight: 3,
  penalty: 12,
  featureShare: 0.15,
};

/** Fewer sources than this teach only profiles. Trees and steps would learn their quirks. */
export const ADAPTING_SOURCES = 4;

/** The trees that a domain adds: so many for each root of its sources. Few sources give few and shy ones. */
export const DOMAIN_TREES = {
  perRootOfSources: 7,
  most: 140,
  depth: 5,
  rate: 0.11,
  minWeight: 2,
  penalty: 8,
  featureShare: 0.25,
};

/** What a corpus weighs in the general model: the root of this over its number of queries, each. */
export const CORPUS_WEIGHT = { labelled: 250, free: 100, most: 2.5 };
/** What a query weighs there if its column has no profile, and if it has no name. */
export const POSED_WEIGHT = { untaught: 1.3, unnamed: 0.8 };
export const GENERAL_NETWORK = {
  steps: 60_000,
  stepsPerTree: 300,
  stepsPerList: 6,
  rate: 0.02,
  decay: 0.002,
  dropout: 0.15,
};
/** A domain's own steps: so many for each query. */
export const DOMAIN_NETWORK = { perWeight: 8, most: 20_000, rate: 0.01, decay: 0.01, dropout: 0.15 };

/** How strongly a calibration is drawn towards the one that it starts from, in answers. */
export const CALIBRATION_PULL = { general: 2, signs: 30, column: 1.5 };

/** Sources that were all easy say nothing about a close call, so a calibration adds at most this to these logits. */
export const CALIBRATION_REACH = { lead: 1.1, score: 2 };

/**
 * A calibration is fitted on samples of a page's fields. Among more, the hopeless ones take a larger share together, so the
 * logit gains this weight times the logarithm of how many times more they are.
 */
export const CROWDING = { fields: 60, weight: 0.25 };

/** How many of a query's fields are learnt from: right ones, the wrong ones that score best, and others at random. */
export const PER_QUERY = { right: 6, mistaken: 18, random: 6 };

/** A cell is one example of many on its page. */
export const CELL_WEIGHT = 0.3;

/** After so many trees, a field is dropped if its logit is this far below both the best and that of "none". */
export const GIVE_UP = [
  { trees: 24, margin: 5 },
  { trees: 72, margin: 7 },
];

/** A block's logit before any tree has spoken: by the element with most prose, less what clutter it shows. */
export const BLOCK_START = { inside: 1.5, outside: -2.5, clutter: -3 };
export const BLOCK_TREES = {
  ...DOMAIN_TREES,
  perRootOfSources: 6,
  most: 120,
  rate: 0.12,
  featureShare: 0.5,
  sourcesForWords: 30,
};
/**
 * The chance at which a block is kept, and the power that turns the expected F1 of the words into a confidence. A block is
 * settled `early` if that share of the trees takes its logit so far from 0.
 */
export const BLOCK_CHOICE = { least: 0.45, power: 1.3, early: { trees: 0.25, logit: 3.5 } };

export const ASSIGNMENT = {
  /** Of a column's fields, so many of the best are looked at, and none with a lower score than `least`. */
  considered: 30,
  least: 1e-4,
  /** Under this confidence a column is absent, not merely unsure. */
  absent: 0.15,
  /** The share of the best value's score that a field needs to stand in for it on a page that lacks it. */
  standIn: 0.1,
  /** The share of the probability of fields that other columns took, which goes to those that are left. */
  withdrawn: 0.7,
  /** A column whose items have more commas than this, as a trait, is not split at them. */
  commas: 0.05,
  /** The least confidence in a former price that is marked as one, and stands within so many texts of the price. */
  formerPrice: 0.8,
  besidePrice: 8,
  /** Further than so many texts from the price, no amount is its former one. */
  nearPrice: 25,
  /** The least confidence of a value that its mail bears out, such as the day on which it was sent. */
  evident: 0.75,
  /** A name that is the page's `<h1>`: the least confidence that it has with this score, and its lead over other columns that want it. */
  headline: { score: 0.05, confidence: 0.6, lead: 0.3 },
};

/** From so many labelled sources on, the classifier knows a column better than a page's headers and headings do. */
export const WELL_TAUGHT = 4;

export const TABLE = {
  /** The score of a cell under its column's header, and the share of those cells that must hold a value. */
  score: 0.5,
  filled: 0.3,
  /** A header may use a column's word for something else. */
  confidence: 0.85,
  /** What each of a header's words costs it: "Name" fits `name` better than "Judge's name". */
  perWord: 0.02,
};

export const STATED = {
  /** JSON-LD and `<meta>` keep to a vocabulary, and a script's state does not. */
  embedding: 0.75,
  /** How surely an entity must be the page's own, and the confidence of what it states. */
  ownership: 0.55,
  confidence: 0.6,
  /** With this confidence the classifier's own choice stands. */
  unless: 0.5,
  /** What is left of a property's merit for each level that it is nested. */
  perLevel: 0.5,
  /** And of a whole entity's, against one of its members such as its name. */
  whole: 0.01,
};

/** A value that is this sure draws the others. Their odds fall by this power of the texts that lie around both. */
export const COHESION = { anchor: 0.7, power: 0.4, closest: 10, contenders: 12, twins: 3, looked: 200 };

/**
 * A break is unusual if the labelled values have it less than `never`, and a field has it from `has` on. The part before or
 * after it gains at most so many times its own score. Two parts `tie` at this share of each other's score.
 */
export const EXTENT = { contenders: 12, never: 0.04, has: 0.15, mostGain: 8, tie: 0.7 };

/** What a field's logit loses by each of these traits. Few labelled pages have an advert that looks like their record. */
export const APART = { aside: 2, chrome: 0.6, card: 0.7 };

/** So many of the aligned documents are also read alone, and their first choices have this weight together. */
export const VOTES = { documents: 3, choices: 12, weight: 0.5 };

/** Rows that are like elements of a page. */
export const RECORDS = {
  /** The power by which whole rows are worth more than their parts. */
  wholeness: 2,
  /** What is left of a hidden row's worth. */
  hidden: 0.5,
  /** Shares of a usual row's worth: that a row of its kind needs, and one of another kind. */
  leastRow: 0.15,
  otherRow: 0.75,
  /** A cell needs this score, and this share of its column's usual one. */
  leastCell: 0.01,
  shareOfUsual: 0.1,
  /** The share of a cell's score that is its own, not that of its like in the other rows. */
  own: 0.5,
  /** How much a row without such a place counts against it. */
  rarity: 0.5,
  /** In a cell's confidence: the weight of its best rival's odds, and the odds that the row has no such cell. */
  rivalWeight: 0.4,
  none: 0.03,
};

export const RELEVANCE = {
  /** The least fit of a document with a record. */
  least: 0.705,
  /** A document has a record whatever its fit, if so many of its columns, and this share of them, have this confidence. */
  sureColumns: { confidence: 0.88, fewest: 4, share: 0.6 },
  /** The share of the labelled records that have a column, above which a record is expected to have it. */
  needed: 0.95,
  /** What the share of its topic's words adds to a document's fit, and what any page gets from them by chance. */
  topic: { weight: 2, chance: 0.08 },
  /** What each likeness of a column's best field weighs beside the classifier's sureness. */
  likeness: {
    "nearWords like the column's": 0.9,
    "tokens like the column's": 0.7,
    "the column's name in labelWords": 0.2,
  },
  /** What sureness is worth by itself, in a language that the labels had and in another. */
  surenessAlone: { known: 0.7, newLanguage: 0.78 },
  /** What is expected where no label has shown it. */
  unlabelled: { sureness: 0.4, likeness: 0 },
  /** The sureness that it takes under a heading that sounds like an error's. */
  againstMessage: 0.75,
  /** A declared type marks a record if so many of the labelled sources gave it to an entity that is so surely their own. */
  typeShare: 0.1,
  ownEntity: 0.7,
};

/** Numbers of words, but for two shares. */
export const TOPIC = {
  ofDocuments: 0.4,
  smoothing: 0.03,
  perSource: 1000,
  common: 2000,
  size: 60,
  fewest: 20,
  shortPage: 50,
  usualPage: 400,
};
