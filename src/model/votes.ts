// Alignment and a page taken alone go wrong in different ways, so a few pages vote on the aligned fields.

import type { Span } from "../document/tree.ts";
import { add, topBy } from "../util/collections.ts";
import { areAlike, hasSameValue, type Ranked } from "./contest.ts";
import { VOTES } from "./tuning.ts";

const hasSamePlace = (a: Span, b: Span) => a.start === b.start && a.end === b.end && a.text === b.text;

/** `ballots` has, by the position of a document, the column's fields as they rank when it is taken alone. */
export function withVotes(aligned: Ranked[], ballots: Map<number, Ranked[]>): Ranked[] {
  const votes = new Map<Ranked, number>();
  // A vote for what alignment knows to be no value, such as a constant, is void.
  let counted = 1;
  for (const [at, ballot] of ballots) {
    for (const { field, score } of ballot.slice(0, VOTES.choices)) {
      const fieldBy = (test: typeof hasSamePlace) =>
        aligned.find((each) => areAlike(each.field.spans[at]!, field.spans[0]!, test));
      const chosen = fieldBy(hasSamePlace) ?? fieldBy(hasSameValue);
      if (chosen) add(votes, chosen, score / ballots.size);
      else counted -= score / ballots.size;
    }
  }
  const kept = 1 - VOTES.weight * counted;
  const scored = aligned.map((each) => ({ ...each, score: kept * each.score + VOTES.weight * (votes.get(each) ?? 0) }));
  return topBy(scored, ({ score }) => score);
}
