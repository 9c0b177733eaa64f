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
  /** `named` is for a place that the column's own name leads up to, and `keyed` for a text in embedded data under that name. */
  salience: {
    named: 4,
    keyed: 1.5,
    headline: 4,
    labelled: 2,
    heading: 1.5,
    whole: 2,
    mention: 1,
    fittingNode: 0.3,
    embedded: -2,
    unshown: -1.5,
  },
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
  /** The share of the template's own parts that shows a page with few values to be a record, and the fit that does so for format 1. */
  minParts: { withValues: 0.25, withFewValues: 0.6 },
  minFitWithoutParts: 0.7,
  /** A page with fewer texts in new places than this may be a message in the known layout. */
  minNewTexts: 12,
};

/** Applying a rule. */
export const MATCHING = {
  /** The share of the cues that a place needs. `clear` and `likely` only narrow the first search. */
  share: { one: 0.5, many: 0.7, clear: 0.85, likely: 0.7 },
  minVote: 0.5,
  clarity: { base: 0.5, perVote: 0.7 },
};

/** Checking a rule's answer on one page. How sure the outcome is, is fitted: see checks/confidence.ts. */
export const CHECKING = {
  /** How much to either side of an amount or a date counts as beside it. */
  reach: { characters: 64, phrases: 2 },
  /** The least share of a price that its reduction may be: if marked as current, if bare, or among unknown words. */
  leastShare: { marked: 0.1, bare: 0.3, unmarked: 0.5 },
  /** How many times the power of ten above the labelled numbers a plain number may be. */
  outsized: 5,
  /** What speaks for a place in doubt. A copy that the page does not show loses to the rule's own place. */
  merit: {
    confirmed: 4.5,
    wanted: 4.5,
    ownPlace: 2.5,
    current: 2,
    copy: 1.75,
    ownWords: 1.5,
    reduced: 0.5,
    /** On the line of an answer that was a count, a saving or an instalment. */
    rest: 0.5,
    aside: -2.5,
    oldRival: -3,
    /** What a place needs where the rule's answer is out, and the lead under which two places are tied. */
    least: 0.5,
    tie: 0.2,
  },
  /** From this confidence on, the classifier may give a value that a rule did not find. */
  classifierIsSure: 0.9,
  /** Fewer labels than this do not prove that a template never has a value. */
  labelsForAbsence: 10,
};

/** Reading an enum or a boolean. Weights are in the logarithm of the odds, and add up over the kinds of place. */
export const STATEMENTS = {
  /** What a page shows outweighs its markup. */
  weight: { labelled: 4, subject: 4, heading: 3, button: 2.8, text: 2.6, markup: 2, sentence: 1.6 },
  /** What is left of a button's weight if it only offers to buy, and of a text's that such a button belies. */
  offer: 0.65,
  overridden: 0.4,
  /** How many texts around a page's heading, or from a mail's start, speak of the record. The last have faded by this share. */
  reach: { page: { before: 12, after: 120 }, mail: { before: 0, after: 14 } },
  fading: 0.4,
  /** The share of a text that the words for an option must be. */
  minShare: { ofPhrase: 0.2, ofWord: 0.55 },
  /** The weight of a rule's place, the most that learnt phrases weigh, and that of a template's one option. */
  rule: 1,
  taught: 3,
  usual: { page: 0.9, mail: 2.6 },
  /** What is left of learnt phrases' weight for stock, where they are heard only if nothing else speaks. */
  taughtOfStock: 0.35,
  /** The weight of there being no value. */
  none: 0.3,
  surest: 0.99,
};
