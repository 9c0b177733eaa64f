import { commonAncestor, type Document, Flag, type Range, readRest, type Span } from "../document/tree.ts";
import { type Column, isChoice, type Property } from "../schema/columns.ts";
import type { Problem } from "../schema/corpus.ts";
import type { Label } from "../schema/labels.ts";
import type { Cut } from "../template/cut.ts";
import { isObject, maxBy, mean, memoize, own, sum, topBy } from "../util/collections.ts";
import { annotatorOf, strictTypeOf } from "../values/index.ts";
import { locate, nearestText } from "./locate.ts";
import { touching } from "./span-index.ts";
import { LOCATING } from "./tuning.ts";

/** One value that a rule should find, with the places that would do, likeliest first. */
export interface Target {
  options: Span[];
  /** How the value comes out of its node, where that is known already. */
  cut?: Cut;
  label?: unknown;
  row?: number;
  /** For a cell: how far each option lies from the rest of its row. */
  distances?: number[];
}

/** What is known about one column in one document. No target means that the column is absent. */
export interface Example {
  document: Document;
  targets: Target[];
  /** Ranges that may hold further values. */
  unknown: Range[];
}

const unknownAround = memoize(({ unknown }: Example) => touching(unknown));

/** Whether the example leaves open if this is a value. */
export function isUnknown(example: Example, span: Span): boolean {
  const { unknown } = example;
  return (
    unknown.length > 0 &&
    unknownAround(example)(span).some((at) => span.start >= unknown[at]!.start && span.start < unknown[at]!.end)
  );
}

/** The places that a `{"selector": …}` label points at. */
export type Select = (selector: string, column: Column) => Span[];
type Report = (problem: Omit<Problem, "source" | "document">) => void;

const CELL_OPTIONS = 5;

/** Finds a property's labels in a document. A column whose label says nothing, or is not found, gets no example. */
export function examplesOf(
  document: Document,
  property: Property,
  label: Label,
  select: Select,
  report: Report,
): Map<string, Example> {
  const examples = new Map<string, Example>();
  const value = own(label.fields, property.name);
  const first = property.columns[0]!;
  if (value === undefined) return examples;

  const find = (column: Column, wanted: unknown, others: unknown[] = []): Span[] => {
    const placesOf = (each: unknown) =>
      isSelector(each) ? select(each.selector, column) : locate(document, column, each);
    let spans = [wanted, ...others].flatMap(placesOf);
    const mayBeUnread =
      !spans.length && (typeof wanted === "object" ? !isSelector(wanted) : document.unread?.mayHold(String(wanted)));
    if (mayBeUnread && readRest(document)) spans = [wanted, ...others].flatMap(placesOf);
    if (!spans.length && !isChoice(column)) {
      report({ column: column.key, value: wanted, ...whyNotFound(document, column, wanted) });
    }
    return spans;
  };

  const items = (Array.isArray(value) ? value : [value]).filter((item) => !isBlank(item));
  if (first.shape === "cell") {
    if (items.every(isObject)) return rowExamples(document, property, items, label.partial === true, find);
    report({ column: property.name, value, message: "The label must be a list of rows, each an object." });
  } else if (first.shape === "one" && items.length > 1) {
    report({ column: first.key, value, message: "The label is a list, but the column holds one value." });
  } else {
    const also = first.shape === "one" ? own(label.also, property.name) : undefined;
    const targets = items.flatMap((item): Target[] => {
      const options = find(first, item, also);
      if (!isSelector(item)) return [{ options, label: item }];
      return first.shape === "list" && options.length ? options.map((span) => ({ options: [span] })) : [{ options }];
    });
    const found = targets.filter(({ options }) => options.length);
    const isWhole = found.length === targets.length && !(label.partial && first.shape === "list");
    const from = found.length === targets.length ? (found.at(-1)?.options[0]?.end ?? 0) : 0;
    if (found.length || isWhole)
      examples.set(first.key, { document, targets: found, unknown: isWhole ? [] : [{ start: from, end: Infinity }] });
  }
  return examples;
}

function whyNotFound(document: Document, column: Column, label: unknown): { message: string; nearest?: string } {
  const type = strictTypeOf(column);
  if (type && typeof label === "string" && locate(document, { ...column, type: "string", format: undefined }, label)[0])
    return { message: `The label is in the document, but is no ${annotatorOf(type).noun ?? type.replace("-", " ")}.` };
  const nearest = isSelector(label) ? undefined : nearestText(document, label);
  return { nearest, message: "The label was not found in the document." };
}

/** Where a person has pointed at a value, the other places that show it will not do. */
export function pinTo(places: Range[], { targets }: Example): void {
  for (const target of targets) {
    const isChosen = target.options.map((span) =>
      places.some(({ start, end }) => span.start <= end && span.end >= start),
    );
    if (!isChosen.includes(true)) continue;
    target.options = target.options.filter((_, at) => isChosen[at]);
    target.distances &&= target.distances.filter((_, at) => isChosen[at]);
  }
}

function rowExamples(
  document: Document,
  { columns }: Property,
  rows: Record<string, unknown>[],
  isPartial: boolean,
  find: (column: Column, wanted: unknown) => Span[],
): Map<string, Example> {
  const examples = new Map(columns.map(({ key }): [string, Example] => [key, { document, targets: [], unknown: [] }]));
  const stated = new Set<string>(rows.length ? [] : examples.keys());
  let previous: Span | undefined;
  let reached = 0;
  rows.forEach((labels, row) => {
    const cells = columns.map((column) => {
      const given = own(labels, column.name);
      const label = column.isListCell && Array.isArray(given) ? (given[0] ?? null) : given;
      return { key: column.key, label, options: isBlank(label) ? [] : find(column, label) };
    });
    const anchor = anchorOf(
      cells.map(({ options }) => options).filter((options) => options.length),
      previous,
    );
    const near = cells.map(({ options }) =>
      anchor ? topBy(options, (span) => -distance(anchor, span), CELL_OPTIONS) : [],
    );
    const nearest = near.flatMap((options) => options.slice(0, 1));
    const end = Math.max(reached, ...nearest.map((span) => span.end));
    cells.forEach(({ key, label }, at) => {
      const example = examples.get(key)!;
      const others = nearest.filter((span) => span !== near[at]![0]);
      const options = topBy(near[at]!, (span) => -mean(others, (other) => distance(other, span)));
      const distances = options.map((span) => mean(others, (other) => distance(other, span)));
      if (options.length) example.targets.push({ options, label, row, distances });
      if (near[at]!.length || label === null) stated.add(key);
      else example.unknown.push({ start: reached, end: anchor ? end + (end - anchor.start) + 200 : Infinity });
    });
    [previous, reached] = [anchor ?? previous, end];
  });
  if (isPartial) for (const example of examples.values()) example.unknown.push({ start: reached, end: Infinity });
  return new Map([...examples].filter(([key]) => stated.has(key)));
}

/** Of the places of a row's rarest value, the one that has the other cells closest and follows the row before. */
function anchorOf(cells: Span[][], previous: Span | undefined): Span | undefined {
  const rarest = maxBy(cells, (options) => -options.length) ?? [];
  const cost = (span: Span) =>
    sum(cells, (options) => Math.min(...options.map((other) => Math.log1p(Math.abs(other.start - span.start))))) +
    (previous && span.start <= previous.start ? LOCATING.outOfOrderCost : 0) +
    (span.node.flags & (Flag.hidden | Flag.embedded | Flag.title) ? LOCATING.unshownCost : 0);
  return maxBy(rarest, (span) => -Math.round(cost(span)));
}

function distance(anchor: Span, span: Span): number {
  const levels = anchor.node.depth - commonAncestor(anchor.node, span.node).depth;
  return levels + Math.log1p(Math.abs(span.start - anchor.start)) / 2 + (span.node.flags & Flag.hidden ? 1 : 0);
}

export function isSelector(label: unknown): label is { selector: string } {
  return isObject(label) && typeof label.selector === "string";
}

function isBlank(label: unknown): boolean {
  return label === null || label === undefined || (typeof label === "string" && !label.trim());
}
