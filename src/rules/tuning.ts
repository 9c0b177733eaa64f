// The tuned numbers of the rules, by stage. A share of cues is by weight; the cues' own weights are in cues.ts.

/** Finding a label in its document. Costs are in the logarithm of a distance in characters. */
export const LOCATING = { outOfOrderCost: 5, unshownCost: 20 };

/** Gathering the places that could explain the labels. */
export const HYPOTHESES = {
  minLikeness: 0.5,
  /** What is left of a cue's weight where it may differ by nature: a position, or a neighbour that is data. */
  looseCue: 0.3,
  /** For a place that another target has taken. */
  takenCost: { item: 1, other: 0.2 },
  salience: { labelled: 2, heading: 1.5, whole: 2, mention: 1, fittingNode: 0.3, embedded: -2, unshown: -1.5 },
};

/** Making a rule from such places. */
export const GENERALISING = {
  /** Of more than `few` occurrences, this share must have a cue. */
  agreement: { few: 3, share: 0.8 },
  /** The share of the cues that makes a place a rival. */
  rivalShare: { one: 0.45, many: 0.35 },
  /** What a cue is worth for shutting rivals out, if it is of a kind that may not hold on the next page. */
  worth: { absolute: 0.2, byChance: 0.75, counting: 0.9 },
  /** A redesign is worth guarding against only with a cue that costs no values today. */
  minMeritForRedesign: 0.5,
};

/** Scoring rules on the examples. A target that is found scores 1. */
export const TRIAL = {
  /** A stray cell costs less than a stray value, since it makes no row. */
  strayCost: { value: 0.7, cell: 0.4 },
  penalty: { alsoRight: 0.15, perDistance: 0.04, most: 0.4 },
  /** What a further rule must gain. Among `many` targets, a rule for just one is more likely to fit noise. */
  minGain: { usual: 0.1, amongMany: 1.5, many: 12 },
  /** What decides between rules that score alike. */
  tieBreak: { reach: 0.3, salience: 0.05, margin: 0.05 / 3 },
};

/** Choosing a document's template. */
export const CHOOSING = {
  minFit: 0.6,
  minMailPhrases: 0.4,
  /** Under this share of its paths or classes, a template was redesigned in that respect. */
  brokenShare: 0.4,
  /** From this presence and confidence on, a column is expected in every record. */
  usual: { presence: 0.8, confidence: 0.5 },
};

/** Applying a rule. */
export const MATCHING = {
  /** The share of the cues that a place needs. `clear` and `likely` only narrow the first search. */
  share: { one: 0.5, many: 0.7, clear: 0.85, likely: 0.7 },
  minVote: 0.5,
  clarity: { base: 0.5, perVote: 0.7 },
};
