// Learns which stretches of a template's pages its rules need, and keeps them only if they give the full read's result.
import { maxBy, mean, own, sum, tally } from "../collections.ts";
import type { Column, Schema } from "../columns.ts";
import type { ReadOptions } from "../document/read.ts";
import type { Document } from "../document/tree.ts";
import { isPlaced } from "../model/eligible.ts";
import { type Findings, type Found, findColumn, foundFor } from "../rules/apply.ts";
import { bestReading, isRecord } from "../rules/reading.ts";
import type { Landmarks, Stretch, Template } from "../rules/rule.ts";
import { closings, confined, MIN_SHARE, openings, type Sample, startTags } from "./candidates.ts";
import { readExcerpt } from "./excerpt.ts";
import { headlineRegions, type Region, regionsOf } from "./regions.ts";
import { findStretches, markupOf, type Range } from "./search.ts";
import { digestOfRules, isBeyondDoubt, skim } from "./skim.ts";

/** One page cannot show which of its markup is the template's. */
const MIN_SAMPLES = 2;
const TRIED = { samples: 8, openings: 6, closings: 4 };
/** Stretches closer than this cost less as one. */
const MIN_GAP = 200;
/** Past this share of a page, too little is saved to pay for the pages that are read twice. */
const MAX_SHARE = 0.5;

interface Placed {
  region: Region;
  stretch: Stretch;
  ranges: (Range | undefined)[];
}

/** Gives landmarks to those of a source's templates that can do with a part of the page. `documents` are its samples. */
export function withLandmarks(
  schema: Schema,
  templates: Template[],
  documents: Document[],
  options: ReadOptions,
): Template[] {
  const pages = documents.filter(({ markup }) => markup);
  // A choice for the whole document is read from all its phrases.
  if (pages.length < MIN_SAMPLES || !schema.columns.every(isPlaced)) return templates;
  const readings = pages.map((page) => {
    const reading = bestReading(schema, templates, page);
    return reading && isRecord(reading, page) ? reading : undefined;
  });
  return templates.map((template) => {
    const isOwn = (_: unknown, at: number) => readings[at]?.template === template;
    const [samples, read] = [pages.filter(isOwn), readings.filter(isOwn)];
    const bare = { ...template, landmarks: undefined };
    if (samples.length < MIN_SAMPLES) return bare;
    const stretches = learnStretches(schema, template, samples.slice(0, TRIED.samples), read[0]!.expected < 2, options);
    if (!stretches) return bare;
    const lacks = (column: Column) =>
      read.slice(0, TRIED.samples).some((reading) => !foundFor(reading!.findings, column).length);
    const optional = schema.columns.filter((column) => own(template.columns, column.key) && lacks(column));
    const landmarks: Landmarks = {
      peers: templates.map(({ id }) => id),
      rules: digestOfRules(template),
      stretches,

      optional: optional.map(({ key }) => key),
    };
    const marked = { ...template, landmarks };
    const skimmed = pages.map((page) => skim(schema, marked, markupOf({ body: page.markup! })!, page.baseUrl, options));
    const isExact = skimmed.every(
      (each, at) => !each || (isOwn(each, at) && gistOf(each.findings) === gistOf(readings[at]!.findings)),
    );
    return isExact && skimmed.filter(Boolean).length >= samples.length / 2 ? marked : bare;
  });
}

function learnStretches(
  schema: Schema,
  template: Template,
  samples: Document[],
  needsHeadline: boolean,
  options: ReadOptions,
): Stretch[] | undefined {
  const regions = regionsOf(schema, template, samples);
  if (!regions?.length) return undefined;
  if (needsHeadline) regions.push(...headlineRegions(samples));
  const middle = ({ ranges }: Region) => mean(ranges.filter(Boolean), (range) => range!.start);
  const isTooMuch = (all: (Range | undefined)[][]) =>
    sum(all.flat(), (range) => (range ? range.end - range.start : 0)) >
    MAX_SHARE * sum(samples, ({ markup }) => markup!.length);
  const placed: Placed[] = [];
  for (let region of joinTouching(regions.toSorted((a, b) => middle(a) - middle(b)))) {
    for (;;) {
      if (isTooMuch([region.ranges])) return undefined;
      const [next, last] = [place(region, samples, options), placed.at(-1)];
      if (next && !(last && touch(last.ranges, next.ranges))) {
        placed.push(next);
        break;
      }
      if (!last) return undefined;
      region = joined(placed.pop()!.region, region);
    }
  }
  return isTooMuch(placed.map(({ ranges }) => ranges)) ? undefined : placed.map(({ stretch }) => stretch);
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

/** The shortest stretch in which the region's rules find what they find in the whole page, in most samples. */
function place(region: Region, documents: Document[], options: ReadOptions): Placed | undefined {
  const samples = documents.map(
    (document, at): Sample => ({ document, markup: document.markup!, range: region.ranges[at] }),
  );
  const findIn = (document: Document) =>
    region.rules.map(({ column, columns }) => findColumn(document, column, columns));
  const wanted = documents.map((document) => gistOfFound(findIn(document)));
  let best: { stretch: Stretch; exact: number } | undefined;
  search: for (const from of take(openings(samples), TRIED.openings)) {
    for (const to of take(closings(samples, from), TRIED.closings)) {
      const stretch = { from, to, holds: [], inside: startTags(samples, from, to), end: 0 };
      const ends = samples.flatMap(({ markup }, at) => {
        const excerpt = readExcerpt(markupOf({ body: markup })!, [stretch], undefined, options);
        if (!excerpt) return [];
        const found = findIn(excerpt.document);
        const isSettled = found.every((all, rule) =>
          all.every((one) => isBeyondDoubt(excerpt.document, region.rules[rule]!.column, one)),
        );
        return isSettled && gistOfFound(found) === wanted[at] ? excerpt.ends : [];
      });
      const [end, exact] = maxBy(tally(ends), ([, count]) => count) ?? [0, 0];
      if (exact > (best?.exact ?? 0)) best = { stretch: { ...stretch, end }, exact };
      if (exact === samples.length) break search;
    }
  }
  if (!best || best.exact < MIN_SHARE * samples.length) return undefined;
  const { stretch } = best;
  const stretched = samples.map(({ markup }) => ({ markup, range: findStretches(markup, [stretch])?.ranges[0] }));
  // More values of a list could stand anywhere, unless a tag that they would bring along stands nowhere else.
  const holds = region.groups.map((group) => confined(stretched, group));
  if (holds.includes(undefined)) return undefined;
  const distinct = [...new Set(holds as string[])].filter((tag) => tag !== stretch.from);
  return { region, stretch: { ...stretch, holds: distinct }, ranges: stretched.map(({ range }) => range) };
}

function* take<T>(items: Iterable<T>, count: number): Generator<T> {
  let left = count;
  for (const item of items) {
    yield item;
    if (--left === 0) return;
  }
}

/** All that a result is made from, without the offsets, which differ in an excerpt. */
function gistOfFound(found: Found[][]): string {
  const gist = ({ span, confidence, path, failedCheck }: Found) => [
    span.text,
    span.mention,
    confidence,
    path,
    failedCheck,
  ];
  return JSON.stringify(
    found.map((all) => all.map(gist)),
    (key, value) => (key === "start" || key === "end" ? undefined : value),
  );
}

function gistOf({ values, rows }: Findings): string {
  return gistOfFound([...values.values(), ...[...rows.values()].flat().map((row) => [...row.values()])]);
}
