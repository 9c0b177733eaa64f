import { type Document, Flag, type Span, textOf } from "../document/tree.ts";
import { valueKey } from "../rules/locate.ts";
import { valueCounts } from "../rules/span-index.ts";
import type { Column } from "../schema/columns.ts";
import { applyCut, type TextCut } from "../template/cut.ts";
import type { Field } from "../template/fields.ts";
import { STRONG } from "../template/mentions.ts";
import { surroundingsOf } from "../template/surroundings.ts";
import { groupBy, maxBy, mean, sum, tally, topBy } from "../util/collections.ts";
import { annotatorOf, couldMean, readValue, strictTypeOf } from "../values/index.ts";
import type { Description } from "./features/describe.ts";
import { isCoherent } from "./features/list-traits.ts";
import { TRAIT, type Trait } from "./features/traits.ts";
import { roleOf } from "./meaning/meaning.ts";

/** A field with its score for one column. */
export interface Ranked {
  field: Field;
  description: Description;
  score: number;
  reasons: () => string[];
}

const TOP = 3;
/** Each is the share of the leader's score that another field needs. */
const SHARE = { longerList: 0.9, coherentList: 0.01, sibling: 0.5, bareValue: 0.01 };
const LEAST_SUPPORT = 0.002;
const BARE_AMOUNT = 0.2;
const MIN_FOR_WORDING = 5;
const MAX_ITEM_WORDS = 5;
const AWAY: Trait[] = ["title", "embedded", "hidden", "chrome", "card"];

export const hasSameValue = (a: Span, b: Span) => valueKey(a) === valueKey(b);

export const areAlike = (a: Span[], b: Span[], isSame: (a: Span, b: Span) => boolean) =>
  a.length === b.length && a.every((span, item) => isSame(span, b[item]!));

/** The share of the documents with both fields in which they are the same. Undefined if there is no such document. */
export function agreement(
  a: Field,
  b: Field,
  isSame: (a: Span, b: Span, document: number) => boolean,
): number | undefined {
  let both = 0;
  let same = 0;
  for (let at = 0; at < a.spans.length; at++) {
    const ofA = a.spans[at]!;
    const ofB = b.spans[at]!;
    if (!ofA.length || !ofB.length) continue;
    both++;
    if (areAlike(ofA, ofB, (ours, theirs) => isSame(ours, theirs, at))) same++;
  }
  return both ? same / both : undefined;
}

/** The winner among a column's likeliest fields, then the best ones with other values. */
export function topCandidates(column: Column, ranked: Ranked[], documents: Document[], addsUp = false): Ranked[] {
  const [leader, ...others] = pooled(column, ranked, documents, addsUp);
  if (!leader) return [];
  const placed = documents.length > 1 ? outsideTitle(leader, others) : leader;
  const { field } = column.shape === "list" ? completed(placed, ranked, documents) : withoutWording(placed, others);
  const kept = [{ ...leader, field }];
  for (const other of others) {
    const isNew = kept.every(
      (each) => (agreement(each.field, other.field, hasSameValue) ?? 1) < 0.8 && !holds(each.field, other.field),
    );
    if (isNew && kept.push(other) === TOP) break;
  }
  return kept;
}

/** A page's title is put together anew for each record, so a rule is better made for the value's place in the page. */
function outsideTitle(leader: Ranked, others: Ranked[]): Ranked {
  const has = ({ description }: Ranked, trait: Trait) => description.traits[TRAIT[trait]]! > 0;
  const isShownCopy = (other: Ranked) =>
    other.description.value === leader.description.value && !AWAY.some((trait) => has(other, trait));
  return (has(leader, "title") && others.find(isShownCopy)) || leader;
}

/** Each field gets the score of its value: that of all the places that agree with it, or its own if they do not add up. */
function pooled(column: Column, ranked: Ranked[], documents: Document[], addsUp: boolean): Ranked[] {
  const supporters = ranked.filter(({ score }) => score >= LEAST_SUPPORT);
  const raised = ranked.map((each) => {
    const isReadable = reads(column, each.field, documents);
    const supportBy = (other: Ranked) => {
      if (other.description.value === each.description.value) return 1;
      if (column.shape === "list") return overlapOf(each.field, other.field);
      // "Dec 23" speaks for the 23rd of December 2020, and not the other way round.
      const agrees = (ours: Span, theirs: Span, at: number) =>
        hasSameValue(ours, theirs) || (isReadable && refines(column, ours, theirs, documents[at]!));
      return Number((agreement(each.field, other.field, agrees) ?? 0) >= 0.8);
    };
    const support = addsUp ? sum(supporters, (other) => (other === each ? 0 : other.score * supportBy(other))) : 0;
    return { ...each, score: each.score + support, isReadable };
  });
  return topBy(raised, ({ score, isReadable }) => score * (isReadable ? 1 : 1 - 1e-6));
}

function reads(column: Column, { spans }: Field, documents: Document[]): boolean {
  const at = spans.findIndex(({ length }) => length);
  const { mention } = spans[at]![0]!;
  return !mention || readValue(column, mention, documents[at]!.context) !== undefined;
}

/** Whether the first value says what the second does, and perhaps more. */
function refines(column: Column, ours: Span, theirs: Span, { context }: Document): boolean {
  if (!ours.mention || !theirs.mention || !strictTypeOf(column) || theirs.mention.strength < STRONG) return false;
  const vague = readValue(column, theirs.mention, context)?.value;
  return vague === undefined
    ? couldMean(column, theirs.mention, context, readValue(column, ours.mention, context)?.value)
    : couldMean(column, ours.mention, context, vague);
}

/** The F1 of one list's items against another's. */
function overlapOf(a: Field, b: Field): number {
  const shared = sum(a.spans.keys(), (at) => {
    const theirs = valueCounts(b.spans[at]!);
    return sum(valueCounts(a.spans[at]!), ([key, count]) => Math.min(count, theirs.get(key) ?? 0));
  });
  return (2 * shared) / sum([...a.spans, ...b.spans], ({ length }) => length);
}

/** One item of a list looks much like the whole list, so the list that holds it, or its likely siblings, are taken with it. */
function completed({ field: leader }: Ranked, ranked: Ranked[], documents: Document[]): Ranked {
  const best = ranked.find(({ field }) => field === leader)!;
  const others = ranked.filter((other) => other !== best);
  const leastFor = (list: Ranked) =>
    (isCoherent(list.field, list.description.traits, documents) ? SHARE.coherentList : SHARE.longerList) * best.score;
  const isLonger = (field: Field) =>
    !best.field.isList || (field.spans.flat()[0]!.node.flags & Flag.embedded && !holds(best.field, field));
  const whole = others.find(
    (other) => holds(other.field, best.field) && isLonger(other.field) && other.score >= leastFor(other),
  );
  if (whole || best.field.isList) return whole ?? best;
  const placeOf = ({ spans, cut }: Field) => {
    const at = spans.findIndex(({ length }) => length);
    const [around, { node }] = [surroundingsOf(documents[at]!), spans[at]![0]!];
    return { kind: `${node.path} ${JSON.stringify(cut)}`, label: around.phrase(around.label(node)) };
  };
  const own = placeOf(best.field);
  const siblings = others.filter(({ field, score }) => {
    if (field.isList || score < SHARE.sibling * best.score) return false;
    const { kind, label } = placeOf(field);
    return kind === own.kind && (!label || label === own.label);
  });
  const spans = documents.map((_, at) => {
    const items = [best, ...siblings].flatMap(({ field }) => field.spans[at]!).sort((a, b) => a.start - b.start);
    return [...groupBy(items, valueKey).values()].map(([first]) => first!);
  });
  return { ...best, field: { ...best.field, isList: true, spans } };
}

/** "Ann Lee, Bo Chan" is two items, unless a column's items have commas of their own. "Lee, Ann" is one name, and "Lee and Chan" one firm. */
export function splitAtCommas(column: Column, best: Ranked, documents: Document[]): Ranked {
  const { cut, spans } = best.field;
  const isPerson = roleOf(column) === "person";
  const isWhole = (split?: string) =>
    split ? isPerson && split === "commas" : spans.every(({ length }) => length < 2);
  if (cut.kind !== "text" || !isWhole(cut.split)) return best;
  const finer: TextCut = { ...cut, split: isPerson ? "conjunctions" : "commas" };
  const items = spans.map(([span], at) => (span ? applyCut(documents[at]!, span.node, finer) : []));
  const fewest = isPerson ? 2 : 1;
  const isItem = ({ text }: Span) => text.split(" ").length >= fewest && text.split(" ").length <= MAX_ITEM_WORDS;
  const isList = items.some(({ length }) => length > 1) && items.flat().every(isItem);
  return isList ? { ...best, field: { ...best.field, isList, cut: finer, spans: items } } : best;
}

/** "Blue Heron Review" on every page is a name and a word of the template's, if the bare name is a likely field too. */
function withoutWording(best: Ranked, others: Ranked[]): Ranked {
  const bare = others.find(({ field, score }) => {
    if (score < SHARE.bareValue * best.score) return false;
    const rests = field.spans.flatMap(([span], at) => {
      const whole = best.field.spans[at]![0];
      // The words around a number are its unit.
      return span && whole && !/^\d|\d$/.test(valueKey(span)) ? [valueKey(whole).replace(valueKey(span), " ")] : [];
    });
    const [rest = "", count = 0] = maxBy(tally(rests), ([, times]) => times) ?? [];
    return count >= Math.max(MIN_FOR_WORDING, 0.7 * rests.length) && /^ \p{L}+$|^\p{L}+ $/u.test(rest);
  });
  return bare ?? best;
}

/** Whether a list has the other field's values among its items. */
function holds(list: Field, part: Field): boolean {
  const present = [...part.spans.keys()].filter((at) => part.spans[at]!.length);
  const isHeld = (at: number) =>
    part.spans[at]!.every((span) => list.spans[at]!.some((item) => hasSameValue(item, span)));
  return list.isList && mean(present, (at) => Number(isHeld(at))) >= 0.8;
}

/** Whether a field of the right kind would also give the column usable values. */
export function givesValues(column: Column, { spans, cut }: Field, documents: Document[]): boolean {
  const share = (test: (span: Span, document: Document) => boolean) =>
    sum(spans.keys(), (at) => sum(spans[at]!, (span) => Number(test(span, documents[at]!)))) /
    sum(spans, ({ length }) => length);
  if (cut.kind !== "mention") return true;
  // "Camden, London" is one place. A mention serves only to take a place out of a longer text.
  if (annotatorOf(cut.type).hint === "inLongerText") {
    return (
      share(
        ({ node, text }, document) => node.end - node.start > text.length + 25 || /[:|·•]/.test(textOf(document, node)),
      ) > 0.5
    );
  }
  // Without a currency, a number is an amount only if it stands alone or after a label.
  const isBare = ({ mention, node, start, end }: Span, { text }: Document) =>
    mention!.strength < BARE_AMOUNT && (end < node.end || !/^$|:\s?$/.test(text.slice(node.start, start)));
  if (annotatorOf(cut.type).needsUnit && share(isBare) > 0.5) return false;
  // Ranges are no use to a column that holds one number.
  const isNumber = column.type === "number" || column.type === "integer";
  return (
    !isNumber ||
    share(({ mention }, { context }) => !!readValue(column, mention!, context, { decimalComma: false })) > 0.3
  );
}
