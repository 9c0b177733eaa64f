// Neighbouring annotations, from "Automated Extractions for Machine Generated Mail", 3.4.

import { commonAncestor, Flag, type Node, type Span } from "../../document/tree.ts";
import { valueKey } from "../../rules/locate.ts";
import { allMentions, isStrong } from "../../template/mentions.ts";
import { compareText, entry, firstPast, maxBy, mean, tally } from "../../util/collections.ts";
import { hashText, mix } from "../../util/hash.ts";
import { annotatorOf } from "../../values/index.ts";
import type { MentionType } from "../../values/types.ts";
import type { FieldValue, Neighbours } from "./page-facts.ts";
import { scaled, TRAIT } from "./traits.ts";
import type { Hashes } from "./words.ts";

/** On each side of a value. */
const NEAREST = { ofType: 2, ofAll: 3 };
const MAX = { characters: 300, gap: 200, beside: 60 };

function neighboursOf({ document, facts }: FieldValue, type: MentionType): Neighbours {
  return entry(facts.neighbours, type, () => {
    // Looking up every word of a page in a dictionary of names or places costs more than it tells.
    const mentions = document.kind === "page" && annotatorOf(type).hint ? [] : allMentions(document, type);
    const spans = mentions.filter(
      (span) => isStrong(span) && !(span.node.flags & (Flag.hidden | Flag.embedded | Flag.title)),
    );
    const keys = spans.map(valueKey);
    const counts = tally(keys);
    return { spans, keys, counts, ordered: [...counts.keys()].sort(compareKeys) };
  });
}

/** Numbers by their size; dates are written so that they sort as text. */
const compareKeys = (a: string, b: string) => Number(a) - Number(b) || compareText(a, b);

/** How many of the spans lie wholly before this one. */
const countBefore = (spans: Span[], { start }: Span) => firstPast(spans, ({ end }) => end > start);
/** The first of the spans that lies wholly after this one. */
const firstAfter = (spans: Span[], { end }: Span) => firstPast(spans, ({ start }) => start >= end);

/** Adds the types that come just before and after a mention, and whether they are in its line, row or column. */
export function addNeighbours(into: Hashes, sample: FieldValue, types: MentionType[]): void {
  const { span } = sample;
  if (!span.mention) return;
  const distance = (other: Span) => Math.abs(other.start - span.start);
  for (const side of [0, 1]) {
    const nearest: Span[] = [];
    for (const type of types) {
      const { spans } = neighboursOf(sample, type);
      const first = side ? firstAfter(spans, span) : countBefore(spans, span) - 1;
      for (let step = 0; step < NEAREST.ofType; step++) {
        const at = side ? first + step : first - step;
        if (at >= 0 && at < spans.length && distance(spans[at]!) <= MAX.characters) nearest.push(spans[at]!);
      }
    }
    if (types.length > 1) nearest.sort((a, b) => distance(a) - distance(b));
    for (let rank = 0; rank < Math.min(NEAREST.ofAll, nearest.length); rank++) {
      const type = hashText(nearest[rank]!.mention!.type, side);
      into.push(mix(type, rank));
      into.push(hashText(relationOf(sample, nearest[rank]!), type));
    }
  }
}

function relationOf({ span, line }: FieldValue, other: Span): string {
  if (other.start >= line.start && other.end <= line.end) return "line";
  const { tag } = commonAncestor(other.node, span.node);
  if (tag === "tr") return "row";
  return tag === "table" && cellOf(other.node) === cellOf(span.node) ? "column" : "near";
}

function cellOf(node: Node): number | undefined {
  return node.tag === "td" ? node.nth : node.parent && cellOf(node.parent);
}

/** The traits that say how a mention stands among the others. */
export function measureNeighbours(
  into: Float64Array,
  sample: FieldValue,
  own: MentionType,
  types: MentionType[],
): void {
  const key = valueKey(sample.span);
  const sameType = neighboursOf(sample, own);
  const rank = countBefore(sameType.spans, sample.span);
  into[TRAIT.typeRank] = scaled(rank, 100);
  into[TRAIT.typeParity] = rank % 2;
  into[TRAIT.sameMentions] = scaled(sameType.counts.get(key) ?? 0, 20);
  const { ordered, spans, keys } = sameType;
  into[TRAIT.valueRank] = (firstPast(ordered, (other) => compareKeys(other, key) >= 0) + 0.5) / (ordered.length + 1);
  const gapAt = (at: number) =>
    spans[at] && keys[at] !== key ? Math.abs(spans[at].start - sample.span.start) : Infinity;
  const closest = maxBy([rank - 1, firstAfter(spans, sample.span)], (at) => -gapAt(at));
  into[TRAIT.overNeighbour] =
    closest === undefined || gapAt(closest) > MAX.beside ? 0.5 : Number(compareKeys(key, keys[closest]!) > 0);
  into[TRAIT.nearestOfType] = gapTo(sameType, sample.span, key);
  const gaps = types.filter((type) => type !== own).map((type) => gapTo(neighboursOf(sample, type), sample.span, key));
  into[TRAIT.nearestOther] = gaps.length && Math.min(...gaps);
  into[TRAIT.othersGap] = mean(gaps, (gap) => gap);
}

/** How far away the nearest mention with another value is, from 0 to 1. */
function gapTo({ spans, keys }: Neighbours, span: Span, key: string): number {
  const before = countBefore(spans, span);
  const after = firstAfter(spans, span);
  const gapAt = (at: number) =>
    at < 0 || at >= spans.length || keys[at] === key
      ? MAX.gap
      : Math.abs(spans[at]!.node.firstLeaf - span.node.firstLeaf) + Math.abs(spans[at]!.start - span.start) / 40;
  let gap = MAX.gap;
  for (let step = 0; step < NEAREST.ofType; step++) gap = Math.min(gap, gapAt(before - 1 - step), gapAt(after + step));
  return scaled(gap, MAX.gap);
}
