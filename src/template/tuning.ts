// The tuned numbers of clustering and alignment.

export const CLUSTERING = {
  minSimilarity: 0.5,
  /** The weight of shared phrases, and the most that paths or classes weigh. */
  weight: { phrases: 6, structure: 16 },
  /** The share of a template's documents that must have a path, class or phrase for it to be in the core. */
  coreShare: 0.75,
};

/** What a pair of nodes adds to the score of an alignment. */
export const PAIR_SCORE = { node: 1, sameKind: 1, samePhrase: 4, bothWordless: 1 };
