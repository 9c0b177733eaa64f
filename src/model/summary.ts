import { z } from "zod";
import packageJson from "../../package.json" with { type: "json" };
import type { Document, Span } from "../document/tree.ts";
import { hasPlace } from "../rules/span-index.ts";
import type { Column, Schema } from "../schema/columns.ts";
import { isBlockColumn, isFieldColumn } from "../schema/columns.ts";
import { type Field, fieldsOf, kindOf } from "../template/fields.ts";
import { byKey } from "../util/by-key.ts";
import { groupBy, mapValues, mean, own, topBy } from "../util/collections.ts";
import { hashText, seededRandom } from "../util/hash.ts";
import { eligibleFor, wantedBy } from "./eligible.ts";
import { featuresOf, likenessOf } from "./features/compare.ts";
import { BAGS, type Description, describeField } from "./features/describe.ts";
import { TRAITS } from "./features/traits.ts";
import { integersShape } from "./learning/trees.ts";
import { BLOCK_FEATURES } from "./long-text/block-features.ts";
import { blockSampleShape, sampleBlocks } from "./long-text/block-model.ts";
import { natureShape } from "./nature.ts";
import { choiceShape } from "./phrases.ts";
import { IS_COLUMN, mergeProfiles, type SourceProfile, sourceProfileOf, sourceProfileShape } from "./profile.ts";
import { matchOf, type Truth, UNDECIDED } from "./truth.ts";

/** A template's fields, or those of one document taken alone. */
const viewShape = z.object({
  isAligned: z.boolean(),
  fields: z.array(
    z.object({
      kind: z.string(),
      isList: z.boolean(),
      key: z.int(),
      value: z.int(),
      bags: z.array(integersShape).length(BAGS.length),
      traits: z.array(z.number()).length(TRAITS.length),
      sketch: integersShape,
    }),
  ),
  /** By column key, for each field: how well it matches, as `matchOf` says. */
  matches: byKey(z.array(z.int())),
});

/** All that fitting a model needs of one labelled source: bounded, and hashed throughout. */
export const summaryShape = z.object({
  name: z.string(),
  /** By column key; `null` if the labels say that the source lacks the column. */
  profiles: byKey(sourceProfileShape.nullable()),
  choices: byKey(choiceShape),
  /** By the key of a long text. */
  blocks: byKey(blockSampleShape),
  nature: natureShape,
  /** The words that many of its documents use. */
  words: integersShape,
  views: z.array(viewShape),
});

/** A summary is a cache. One that was made under another version is not read: its source is studied again. */
export const SUMMARY_VERSION = hashText(
  [
    packageJson.version,
    ...Object.keys(summaryShape.shape),
    ...Object.keys(viewShape.shape.fields.element.shape),
    ...BAGS,
    ...TRAITS,
    ...BLOCK_FEATURES.map(({ name }) => name),
  ].join(),
).toString(16);

export type View = z.infer<typeof viewShape>;
export type SourceSummary = z.infer<typeof summaryShape>;

/** A template's documents with the places of their values. */
export interface LabelledTemplate {
  documents: Document[];
  truth: Truth;
}

const MAX = { fields: 240, ofLonePage: 110, templates: 3, singles: 3, places: 12 };

export function summarise(
  name: string,
  schema: Schema,
  templates: LabelledTemplate[],
): Pick<SourceSummary, "profiles" | "views" | "blocks"> {
  const columns = schema.columns.filter(isFieldColumn);
  const profiles = new Map<string, SourceProfile | null>();
  const views: View[] = [];
  const largest = topBy(templates, ({ documents }) => documents.length, MAX.templates);
  const keep = (view: View) => views.push(bound(view, schema, profiles, hashText(name)));

  // Each step is a function of its own, so that its thousands of fields are let go before the next are made.
  const keepAligned = (template: LabelledTemplate) => {
    const { view, fields } = viewOf(schema, template);
    const places = new Map<string, Span[][]>();
    for (const column of columns) {
      const matches = own(view.matches, column.key);
      if (!matches) continue;
      if (!profiles.get(column.key)) profiles.set(column.key, profileFrom(schema, column, template, view));
      const right = fields.filter((_, at) => matches[at]! >= IS_COLUMN);
      places.set(
        column.key,
        template.truth
          .get(column.key)!
          .map((spans = [], at) => [...spans, ...right.flatMap((field) => field.spans[at]!)]),
      );
    }
    keep(view);
    return places;
  };
  const keepAlone = ({ documents, truth }: LabelledTemplate, at: number, places: Map<string, Span[][]>) => {
    const alone: Truth = new Map([...truth].map(([key, spans]) => [key, [spans[at]]]));
    const { view, fields } = viewOf(schema, { documents: [documents[at]!], truth: alone });
    // On one page a value may be right by chance, so its place must be one that is right on the other pages too.
    for (const [key, matches] of Object.entries(view.matches)) {
      fields.forEach(({ spans }, index) => {
        if (matches[index]! >= IS_COLUMN && !spans[0]!.some((span) => hasPlace(places.get(key)![at]!, span)))
          matches[index] = UNDECIDED;
      });
    }
    keep(view);
  };

  for (const template of largest) {
    const places = keepAligned(template);
    const { length } = template.documents;
    const singles = length > 1 ? Math.min(length, Math.ceil(MAX.singles / largest.length)) : 0;
    for (let at = 0; at < singles; at++) keepAlone(template, at, places);
  }
  const blocks = schema.columns.filter(isBlockColumn).flatMap((column) => {
    const labelled = templates.flatMap(({ documents, truth }) =>
      documents.flatMap((document, at) => {
        const spans = truth.get(column.key)?.[at];
        return spans?.every(({ blocks }) => blocks) ? [{ document, kept: spans[0]?.blocks ?? [] }] : [];
      }),
    );
    return labelled.length ? [[column.key, sampleBlocks(schema, column, labelled)]] : [];
  });
  return { profiles: Object.fromEntries(profiles), views, blocks: Object.fromEntries(blocks) };
}

/** All of a template's fields, matched with each column about which something is known. */
function viewOf(schema: Schema, { documents, truth }: LabelledTemplate): { view: View; fields: Field[] } {
  const wanted = wantedBy(schema);
  const columns = schema.columns.filter(isFieldColumn);
  const { fields } = fieldsOf(documents, wanted);
  const described = fields.map((field) => describeField(field, documents, wanted.mentions));
  const matches = columns
    .filter(({ key }) => truth.get(key)?.some((spans) => spans))
    .map((column) => {
      const isEligible = eligibleFor(column);
      return [
        column.key,
        fields.map(({ spans }, at) => (isEligible(described[at]!) ? matchOf(column, spans, truth, columns) : 0)),
      ];
    });
  return { fields, view: { isAligned: documents.length > 1, fields: described, matches: Object.fromEntries(matches) } };
}

/** `null` if no document has the column. */
function profileFrom(
  schema: Schema,
  column: Column,
  { documents, truth }: LabelledTemplate,
  { fields, matches }: View,
): SourceProfile | null {
  const spans = truth.get(column.key)!.map((each) => each ?? []);
  const first = spans.flat()[0];
  if (!first) return null;
  const cut: Field["cut"] = first.mention ? { kind: "mention", type: first.mention.type } : { kind: "text" };
  const isEligible = eligibleFor(column);
  return sourceProfileOf(
    column,
    describeOwn(
      column,
      { kind: first.start === first.end ? "link" : kindOf(cut), cut, isList: column.shape === "list", spans },
      documents,
      wantedBy(schema).mentions,
    ),
    fields.filter(isEligible),
    own(matches, column.key)!.filter((_, at) => isEligible(fields[at]!)),
    orderOf(column, schema.columns, truth),
  );
}

/** The column's own places as a field. Cells are described one by one, as the fields that they are compared with are. */
function describeOwn(
  column: Column,
  field: Field,
  documents: Document[],
  types: Parameters<typeof describeField>[2],
): Description {
  if (column.shape !== "cell") return describeField(field, documents, types);
  const cells = field.spans.flatMap((spans, at) => spans.map((span) => ({ span, document: documents[at]! })));
  return describeField(
    { ...field, spans: cells.map(({ span }) => [span]) },
    cells.map(({ document }) => document),
    types,
  );
}

/** Where a cell stands among the cells of a document's first row. */
function orderOf(column: Column, columns: Column[], truth: Truth): number {
  const at = truth.get(column.key)!.findIndex((spans) => spans?.length);
  const startOf = ({ key }: Column) => truth.get(key)?.[at]?.[0]?.start ?? Infinity;
  const cells = columns.filter(({ shape }) => shape === "cell");
  return column.shape === "cell" ? mean(cells, (other) => Number(startOf(other) < startOf(column))) : 0;
}

/** Keeps the values that are a column or look most like one, each with all its places, and a sample of the rest. */
function bound(view: View, schema: Schema, profiles: Map<string, SourceProfile | null>, seed: number): View {
  const { fields } = view;
  const most = view.isAligned || schema.columns.some(({ shape }) => shape === "cell") ? MAX.fields : MAX.ofLonePage;
  const budget = Math.round(most * Math.sqrt(Math.max(1, Object.keys(view.matches).length / 3)));
  if (fields.length <= budget) return view;
  const random = seededRandom(seed);
  const priorities = new Map(fields.map(({ value }) => [value, random() * (4 / budget)]));
  for (const column of schema.columns) {
    const [profile, matches] = [profiles.get(column.key), own(view.matches, column.key)];
    if (!matches) continue;
    const eligible = [...fields.keys()].filter((at) => eligibleFor(column)(fields[at]!));
    const alone = mergeProfiles(profile ? [profile] : [], 1, false);
    const likeness = likenessOf(
      featuresOf(
        schema,
        column,
        alone,
        eligible.map((at) => fields[at]!),
      ),
    );
    const ranked = topBy([...eligible.keys()], (at) => likeness[at]!).map((at) => eligible[at]!);
    // A list has many right cells, which must not crowd out the wrong ones.
    const isRight = (at: number) => matches[at]! >= IS_COLUMN;
    for (const some of [ranked.filter(isRight), ranked.filter((at) => !isRight(at))]) {
      for (const [rank, at] of some.entries()) {
        const { value } = fields[at]!;
        priorities.set(value, Math.max(priorities.get(value)!, 1 / (1 + rank * (isRight(at) ? 3 : 1))));
      }
    }
  }
  const places = [...groupBy(fields.keys(), (at) => fields[at]!.value).values()].flatMap((all) =>
    topBy(all, (at) => Math.max(...Object.values(view.matches).map((matches) => matches[at]!)), MAX.places),
  );
  const kept = topBy(places, (at) => priorities.get(fields[at]!.value)!, budget).sort((a, b) => a - b);
  return {
    ...view,
    fields: kept.map((at) => fields[at]!),
    matches: mapValues(view.matches, (all) => kept.map((at) => all[at]!)),
  };
}
