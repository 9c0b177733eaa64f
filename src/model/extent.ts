// The classifier is surer of where a value stands than of how far it reaches, so fields that lie in each other share their scores.

import type { Span } from "../document/tree.ts";
import type { Column } from "../schema/columns.ts";
import { sum, topBy } from "../util/collections.ts";
import { agreement, type Ranked } from "./contest.ts";
import { TRAIT, TRAIT_SCALE } from "./features/traits.ts";
import type { Role } from "./meaning/concepts.ts";
import { roleOf } from "./meaning/meaning.ts";
import type { Profile } from "./profile.ts";
import { EXTENT } from "./tuning.ts";

/** Each parts a value from something else, unless the labelled values have it too. */
const BREAKS = [TRAIT.lines, TRAIT.brackets, TRAIT.holdsLabel];
const OPEN_ENDED: (Role | undefined)[] = ["headline", "prose", "items"];

const liesIn = (part: Span, whole: Span) => part.start >= whole.start && part.end <= whole.end;
const lengthOf = ({ field }: Ranked) => sum(field.spans.flat(), ({ text }) => text.length);
const isPartOf = (part: Ranked, whole: Ranked) =>
  (agreement(part.field, whole.field, liesIn) ?? 0) >= 0.8 && lengthOf(part) < lengthOf(whole);
const byScore = (ranked: Ranked[]) => topBy(ranked, ({ score }) => score);

export function withUsualExtent(column: Column, { sources, traits }: Profile, ranked: Ranked[]): Ranked[] {
  const role = roleOf(column);
  if (!sources || OPEN_ENDED.includes(role)) return ranked;
  const unusual = BREAKS.filter((trait) => traits[trait]! < EXTENT.never * TRAIT_SCALE);
  const overruns = ({ description }: Ranked) =>
    unusual.some((trait) => description.traits[trait]! > EXTENT.has * TRAIT_SCALE);
  const contenders = ranked.slice(0, EXTENT.contenders).map((each) => ({ ...each }));
  const usual = contenders.filter((each) => !overruns(each));
  // By the rule of succession, this is the chance that one more source has no such break either.
  const trust = (sources + 1) / (sources + 2);
  for (const whole of contenders.filter(overruns)) {
    const part = usual.find((each) => isPartOf(each, whole));
    if (part) pass(Math.min(trust * whole.score, EXTENT.mostGain * part.score), whole, part);
  }
  const halves = role ? [] : tiedIn(byScore(contenders));
  const whole = halves.length ? usual.find((each) => halves.every((half) => isPartOf(half, each))) : undefined;
  if (whole) for (const half of halves) pass(half.score, half, whole);
  return byScore([...contenders, ...ranked.slice(EXTENT.contenders)]);
}

/** "27 city / 36 highway": where one half of a text is as likely as the other, the value is both. */
function tiedIn([first, second]: Ranked[]): Ranked[] {
  const isTied = first && second && second.score >= EXTENT.tie * first.score;
  return isTied && !isPartOf(first, second) && !isPartOf(second, first) ? [first, second] : [];
}

function pass(score: number, from: Ranked, to: Ranked): void {
  from.score -= score;
  to.score += score;
}
