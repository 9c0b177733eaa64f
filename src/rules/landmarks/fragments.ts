// Finds the fragment for each region of a template, and joins those that lie close.

import type { ReadOptions } from "../../document/read.ts";
import type { Document, Range } from "../../document/tree.ts";
import type { Schema } from "../../schema/columns.ts";
import { maxBy, mean, sum, tally } from "../../util/collections.ts";
import { findColumn } from "../apply.ts";
import type { Fragment, Template } from "../rule.ts";
import { closings, confined, MIN_SHARE, openings, type SamplePage } from "./candidates.ts";
import { readExcerpt } from "./excerpt.ts";
import { type Region, regionsOf } from "./regions.ts";
import { foundKeyOf } from "./result-key.ts";
import { findFragments, markupOf } from "./search.ts";
import { isCertain } from "./skim.ts";

const TRIED = { openings: 6, closings: 4 };
/** Fragments closer than this cost less as one. */
const MIN_GAP = 200;
/** Past this share of a page, too little is saved to pay for the pages that are read twice. */
const MAX_SHARE = 0.5;

/** A region with the landmarks that bound it. */
interface Bounded {
  region: Region;
  fragment: Fragment;
  ranges: (Range | undefined)[];
}

/** In the order of the page. Undefined if a region has none, or if they would save too little. */
export function learnFragments(
  schema: Schema,
  template: Template,
  samples: Document[],
  options: ReadOptions,
): Fragment[] | undefined {
  const regions = regionsOf(schema, template, samples);
  if (!regions?.length) return undefined;
  const middle = ({ ranges }: Region) => mean(ranges.filter(Boolean), (range) => range!.start);
  const isTooMuch = (all: (Range | undefined)[][]) =>
    sum(all.flat(), (range) => (range ? range.end - range.start : 0)) >
    MAX_SHARE * sum(samples, ({ markup }) => markup!.length);
  const bounded: Bounded[] = [];
  for (let region of joinTouching(regions.toSorted((a, b) => middle(a) - middle(b)))) {
    for (;;) {
      if (isTooMuch([region.ranges])) return undefined;
      const [next, last] = [bound(region, samples, options), bounded.at(-1)];
      if (next && !(last && touch(last.ranges, next.ranges))) {
        bounded.push(next);
        break;
      }
      if (!last) return undefined;
      region = joined(bounded.pop()!.region, region);
    }
  }
  return isTooMuch(bounded.map(({ ranges }) => ranges)) ? undefined : bounded.map(({ fragment }) => fragment);
}

function touch(first: (Range | undefined)[], second: (Range | undefined)[]): boolean {
  return first.some((range, at) => range && second[at] && second[at].start < range.end + MIN_GAP);
}

function joinTouching(regions: Region[]): Region[] {
  const apart: Region[] = [];
  for (const region of regions) {
    apart.push(apart.length && touch(apart.at(-1)!.ranges, region.ranges) ? joined(apart.pop()!, region) : region);
  }
  return apart;
}

function joined(first: Region, second: Region): Region {
  const ranges = first.ranges.map((a, at) => {
    const b = second.ranges[at];
    return a && b ? { start: Math.min(a.start, b.start), end: Math.max(a.end, b.end) } : (a ?? b);
  });
  return { ranges, rules: [...first.rules, ...second.rules], groups: [...first.groups, ...second.groups] };
}

/** The shortest fragment in which the region's rules find what they find in the whole page, in most samples. */
function bound(region: Region, documents: Document[], options: ReadOptions): Bounded | undefined {
  const samples = documents.map(
    (document, at): SamplePage => ({ document, markup: document.markup!, range: region.ranges[at] }),
  );
  const findIn = (document: Document) =>
    region.rules.map(({ column, columns }) => findColumn(document, column, columns));
  const columns = region.rules.map((each) => each.columns);
  const wanted = documents.map((document) => foundKeyOf(findIn(document)));
  const endIfExact = (fragment: Fragment, at: number): number[] => {
    const excerpt = readExcerpt(markupOf({ body: samples[at]!.markup })!, [fragment], columns, undefined, options);
    if (!excerpt) return [];
    const found = findIn(excerpt.document);
    const isSettled = found.every((all, rule) =>
      all.every((one) => isCertain(excerpt.document, region.rules[rule]!.column, one)),
    );
    return isSettled && foundKeyOf(found) === wanted[at] ? excerpt.ends : [];
  };
  const spare = (1 - MIN_SHARE) * samples.length;
  let best: { fragment: Fragment; exact: number } | undefined;
  search: for (const from of take(openings(samples), TRIED.openings)) {
    for (const to of take(closings(samples, from), TRIED.closings)) {
      const fragment = { from, to, holds: [], end: 0 };
      const ends: number[] = [];
      for (let at = 0; at < samples.length && at - ends.length <= spare; at++) ends.push(...endIfExact(fragment, at));
      const [end, exact] = maxBy(tally(ends), ([, count]) => count) ?? [0, 0];
      if (exact > (best?.exact ?? 0)) best = { fragment: { ...fragment, end }, exact };
      if (exact === samples.length) break search;
    }
  }
  if (!best || samples.length - best.exact > spare) return undefined;
  const { fragment } = best;
  const cutOut = samples.map(({ markup }) => ({ markup, range: findFragments(markup, [fragment])?.ranges[0] }));
  // More values of a list could stand anywhere, unless a tag that they would bring along stands nowhere else.
  const holds = region.groups.map((group) => confined(cutOut, group));
  if (holds.includes(undefined)) return undefined;
  const distinct = [...new Set(holds as string[])].filter((tag) => tag !== fragment.from);
  return { region, fragment: { ...fragment, holds: distinct }, ranges: cutOut.map(({ range }) => range) };
}

function* take<T>(items: Iterable<T>, count: number): Generator<T> {
  let left = count;
  for (const item of items) {
    yield item;
    if (--left === 0) return;
  }
}
