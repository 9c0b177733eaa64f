// The web paper's top 3 recommendations, in the form of labels.

import type { Place, Suggestion } from "../../api/review.ts";
import type { Document } from "../../document/tree.ts";
import type { Model } from "../../model/model.ts";
import { mergeRules } from "../../rules/merge.ts";
import type { Property } from "../../schema/columns.ts";
import type { Candidate, Result } from "../../schema/result.ts";
import { groupBy, mean, own, topBy } from "../../util/collections.ts";
import { cellsOf, findPlace, highlightsOf, labelOf, placesOf } from "./marks.ts";
import { classify, type LoadedDocument, open, type RuledSource, readAsServed, study } from "./read.ts";

const TOP = 3;

/** By property, the likeliest labels of a document. Those of the source's rules, and of its labels so far, come first. */
export async function suggest(ruled: RuledSource, sample: LoadedDocument, others: LoadedDocument[]) {
  const { model } = ruled;
  const taught = await study(
    ruled,
    others.filter(({ label }) => label),
  );
  const learnt = mergeRules(model.schema, taught.rules, ruled.learnt);
  const [byRules] = await readAsServed({ ...ruled, learnt }, [sample]);
  const [classified] = await classify(model, [sample, ...others]);
  const { document } = await open(sample, model.settings);
  const results = byRules!.method === "rules" ? [byRules!, classified!] : [classified!];
  const { properties } = model.schema;
  const read = properties.map((property) => results.flatMap((result) => fromResult(document, property, result)));
  // What one column has in the record is no guess for another.
  const taken = new Set(read.flatMap(([first]) => first?.label));
  const entries = properties.map((property, at): [string, Suggestion[]] => {
    const guesses = candidatesOf(property, classified!)
      .flatMap((candidate) => fromCandidate(document, property, candidate) ?? [])
      .filter(({ label }) => !taken.has(label));
    return [property.name, distinct([...read[at]!, ...guesses], ({ label }) => label).slice(0, TOP)];
  });
  return Object.fromEntries(entries);
}

/** For a property, the classifier's best places in a template, each with its value in the samples that have one. */
export async function placesFor(model: Model, property: Property, samples: LoadedDocument[]): Promise<Place[]> {
  const results = await classify(model, samples);
  const places: Place[] = [];
  for (const [at, result] of results.entries()) {
    const { document } = await open(samples[at]!, model.settings);
    candidatesOf(property, result).forEach((candidate, rank) => {
      const { path, score } = candidate;
      const found = fromCandidate(document, property, candidate);
      // Aligned samples share their ranking. Those that were read alone are joined by path.
      const known = result.method === "aligned" ? places[rank] : places.find((place) => place.path === path);
      const place = known ?? places[places.push({ path, score, labels: {}, places: {} }) - 1]!;
      if (!found) return;
      place.labels = { ...place.labels, [result.id]: found.label };
      place.places = { ...place.places, [result.id]: found.marks };
    });
  }
  const filled = places.filter(({ labels }) => Object.keys(labels).length > 0);
  return topBy(
    distinct(filled, ({ labels }) => labels),
    ({ score }) => score,
    TOP,
  );
}

/** A row's cells are chosen together, so they have no candidates of their own. */
function candidatesOf({ columns: [column] }: Property, { candidates }: Result): Candidate[] {
  return column!.shape === "cell" ? [] : (own(candidates, column!.key) ?? []);
}

/** Finding nothing suggests nothing: that other documents lacked a value does not say that this one does. */
function fromResult(document: Document, property: Property, result: Result): Suggestion[] {
  const label = labelOf(property, result);
  if (label === null) return [];
  const evidence = own(result.evidence, property.name);
  const cells = cellsOf(property, evidence).filter(([, cell]) => !("reason" in cell));
  const marks = highlightsOf(document, property, placesOf(document, property, evidence));
  return [{ label, score: mean(cells, ([, cell]) => cell.confidence!), marks }];
}

/** A candidate's samples begin with this document's, unless it has none. */
function fromCandidate(document: Document, property: Property, candidate: Candidate): Suggestion | undefined {
  const { key, shape } = property.columns[0]!;
  const { path, samples, score } = candidate;
  const first = findPlace(document, path, samples[0]!);
  if (!first) return undefined;
  const marks = [{ key, start: first.start, end: first.end }];
  if (shape === "one") return { label: samples[0], score, marks };
  const items = [samples[0]!];
  for (const text of samples.slice(1)) {
    const start = document.text.indexOf(text, marks.at(-1)!.end);
    if (start < 0) break;
    items.push(text);
    marks.push({ key, start, end: start + text.length });
  }
  return { label: items, score, marks };
}

function distinct<T>(items: T[], valueIn: (item: T) => unknown): T[] {
  return [...groupBy(items, (item) => JSON.stringify(valueIn(item))).values()].map(([first]) => first!);
}
