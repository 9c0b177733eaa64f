// Decides each column's contest, surest first, so that two columns do not take one field.

import type { Document } from "../document/tree.ts";
import type { Column } from "../schema/columns.ts";
import type { Field } from "../template/fields.ts";
import { own, sum, topBy } from "../util/collections.ts";
import type { Scored } from "./classifiers/classifier.ts";
import { type Ranked, splitAtCommas, topCandidates } from "./contest.ts";
import { TRAIT, TRAIT_SCALE } from "./features/traits.ts";
import { isEvident, isPostdated } from "./mail-evident.ts";
import { meaningsOf, roleOf } from "./meaning/meaning.ts";
import { isNew, type Model } from "./model.ts";
import { isPlausible, withinSection, withoutStrayItems } from "./plausible.ts";
import { NO_PROFILE } from "./profile.ts";
import { fitsWith, formerPriceAmong, isDependent, isHeadline, isName, isNearPrice } from "./related.ts";
import { statedAmong } from "./stated.ts";
import { ASSIGNMENT, STATED } from "./tuning.ts";

export interface Contest extends Omit<Scored, "scores" | "reasons"> {
  column: Column;
  /** Best first. */
  ranked: Ranked[];
}

/** How a column's contest came out. */
interface Settled {
  top: Ranked[];
  /** The fields that no other column had taken. */
  free: Ranked[];
  confidence: number;
  /** What the value says for there being a record. Any page has an `<h1>`, so that may be less. */
  support: number;
}

export function settle(model: Model, contests: Contest[], documents: Document[]): Map<Column, Settled> {
  const settled = new Map<Column, Settled>();
  const taken = new Map<Column, Field>();
  const turnOf = ({ column, ranked: [best] }: Contest) => {
    const wantsHeadline = best && isName(column) && isNew(model, column) && isHeadline(best.field, documents);
    return (best?.score ?? 0) + (wantsHeadline ? ASSIGNMENT.headline.lead : 0) - Number(isDependent(column));
  };
  for (const contest of topBy(contests, turnOf)) {
    const { column } = contest;
    const prices =
      isDependent(column) && contests.find((each) => roleOf(each.column) === "price" && taken.has(each.column));
    const price = prices ? { best: settled.get(prices.column)!.top[0]!, ranked: prices.ranked } : undefined;
    const outcome = settleOne(model, contest, documents, taken, price);
    const [best] = outcome.top;
    if (best && column.shape !== "cell" && outcome.confidence >= model.settings.minConfidence)
      taken.set(column, best.field);
    settled.set(column, outcome);
  }
  return settled;
}

/** `price` is given for a former price. */
function settleOne(
  model: Model,
  { column, ranked, confidence: confidenceOf, addsUp }: Contest,
  documents: Document[],
  taken: Map<Column, Field>,
  price: { best: Ranked; ranked: Ranked[] } | undefined,
): Settled {
  const { schema, profiles } = model;
  const [profile, meaning] = [own(profiles, column.key) ?? NO_PROFILE, meaningsOf(schema)(column)];
  const isFree = (each: Ranked) =>
    fitsWith(column, each.field, taken) &&
    isPlausible(column, each.field, documents) &&
    !isPostdated(schema, column, documents[0]!, each) &&
    (!price || isNearPrice(each, price.best, price.ranked));
  const tidied = (each: Ranked) => {
    const field = withoutStrayItems(column, each.field, documents);
    return { ...each, field: isNew(model, column) ? withinSection(meaning, field, documents) : field };
  };
  const considered = ranked.slice(0, ASSIGNMENT.considered);
  const kept = considered.filter(isFree);
  const free = kept.map(tidied);
  const former = price && formerPriceAmong(ranked.filter(isFree), price.best, price.ranked, meaning, documents);
  const top = former ? [former] : topCandidates(column, free, documents, addsUp);

  // That another column took this one's favourite also says that it may be absent, so not all of its score is passed on.
  const lost = addsUp ? sum(considered, (each) => (kept.includes(each) ? 0 : each.score)) : 0;
  const confidence = Math.max(
    top[0] ? confidenceOf(top[0].score, ASSIGNMENT.withdrawn * lost) : 0,
    former ? ASSIGNMENT.formerPrice : 0,
    top[0] && isEvident(column, documents[0]!, top[0]) ? ASSIGNMENT.evident : 0,
  );
  const isOpen = addsUp && documents[0]!.kind === "page" && profile.presence > 0.5 && confidence < STATED.unless;
  // Many labels have shown how far pages are to be believed, so then their word only confirms the favourite.
  const isHeard = (each: Ranked) =>
    (isNew(model, column) || each.description.value === top[0]?.description.value) && isFree(each);
  const stated = isOpen && statedAmong(ranked.filter(isHeard), column, meaning, documents);
  if (stated) top.unshift(stated);
  const isSplit = profile.traits[TRAIT.commas]! <= ASSIGNMENT.commas * TRAIT_SCALE;
  if (top[0] && column.shape === "list") top[0] = tidied(isSplit ? splitAtCommas(column, top[0], documents) : top[0]);
  const support = stated ? STATED.confidence : confidence;
  const isTitled =
    isName(column) && !!top[0] && top[0].score >= ASSIGNMENT.headline.score && isHeadline(top[0].field, documents);
  return { top, free, support, confidence: Math.max(support, isTitled ? ASSIGNMENT.headline.confidence : 0) };
}
