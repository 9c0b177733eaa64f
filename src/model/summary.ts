import { z } from "zod";
import packageJson from "../../package.json" with { type: "json" };
import type { Document, Span } from "../document/tree.ts";
import { hasPlace } from "../rules/span-index.ts";
import type { Column, Schema } from "../schema/columns.ts";
import { isSpanColumn } from "../schema/columns.ts";
import { type Field, fieldsOf } from "../template/fields.ts";
import { byKey } from "../util/by-key.ts";
import { mean, own, topBy } from "../util/collections.ts";
import { hashText, seededRandom } from "../util/hash.ts";
import { eligibleFor, wantedBy } from "./eligible.ts";
import { featuresOf, likenessOf } from "./features/compare.ts";
import { BAGS, type Description, describeField } from "./features/describe.ts";
import { TRAITS } from "./features/traits.ts";
import { choiceShape } from "./phrases.ts";
import {
  bagShape,
  IS_COLUMN,
  mergeProfiles,
  type SourceProfile,
  sourceProfileOf,
  sourceProfileShape,
} from "./profile.ts";
import { matchOf, type Truth, UNDECIDED } from "./truth.ts";

/** A template's fields, or those of one document taken alone. */
const viewShape = z.object({
  isAligned: z.boolean(),
  fields: z.array(
    z.object({
      kind: z.string(),
      isList: z.boolean(),
      key: z.int(),
      bags: z.array(bagShape).length(BAGS.length),
      traits: z.array(z.number()).length(TRAITS.length),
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
  vocabulary: z.array(z.int()),
  views: z.array(viewShape),
});

/** A summary is a cache. One that was made under another version is not read: its source is studied again. */
export const SUMMARY_VERSION = hashText([packageJson.version, ...BAGS, ...TRAITS].join()).toString(16);

export type View = z.infer<typeof viewShape>;
export type SourceSummary = z.infer<typeof summaryShape>;

/** A template's documents with the places of their values. */
export interface LabelledTemplate {
  documents: Document[];
  truth: Truth;
}

const MAX = { fields: 400, templates: 3, singles: 3 };

export function summarise(
  name: string,
  schema: Schema,
  templates: LabelledTemplate[],
): Pick<SourceSummary, "profiles" | "views"> {
  const columns = schema.columns.filter(isSpanColumn);
  const profiles = new Map<string, SourceProfile | null>();
  const views: View[] = [];
  const largest = topBy(templates, ({ documents }) => documents.length, MAX.templates);
  const keep = (view: View) => views.push(bound(view, columns, profiles, hashText(name)));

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
  return { profiles: Object.fromEntries(profiles), views };
}

/** All of a template's fields, matched with each column about which something is known. */
function viewOf(schema: Schema, { documents, truth }: LabelledTemplate): { view: View; fields: Field[] } {
  const wanted = wantedBy(schema);
  const columns = schema.columns.filter(isSpanColumn);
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
    describeOwn(column, { cut, isList: column.shape === "list", spans }, documents, wantedBy(schema).mentions),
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

/** Keeps the fields that are a column or look most like one, and a sample of the rest. */
function bound(view: View, columns: Column[], profiles: Map<string, SourceProfile | null>, seed: number): View {
  if (view.fields.length <= MAX.fields) return view;
  const random = seededRandom(seed);
  const priorities = view.fields.map(() => random() * 0.02);
  for (const column of columns) {
    const [profile, matches] = [profiles.get(column.key), own(view.matches, column.key)];
    if (!matches) continue;
    const isEligible = eligibleFor(column);
    const eligible = [...view.fields.keys()].filter((at) => isEligible(view.fields[at]!));
    const likeness = likenessOf(
      featuresOf(
        column,
        mergeProfiles(profile ? [profile] : [], 1, false),
        eligible.map((at) => view.fields[at]!),
      ),
    );
    topBy([...eligible.keys()], (at) => likeness[at]! + matches[eligible[at]!]! / 100).forEach((at, rank) => {
      priorities[eligible[at]!] = Math.max(priorities[eligible[at]!]!, 1 / (1 + rank));
    });
  }
  const kept = topBy([...view.fields.keys()], (at) => priorities[at]!, MAX.fields).sort((a, b) => a - b);
  const matches = Object.entries(view.matches).map(([key, scores]) => [key, kept.map((at) => scores[at]!)]);
  return { ...view, fields: kept.map((at) => view.fields[at]!), matches: Object.fromEntries(matches) };
}
