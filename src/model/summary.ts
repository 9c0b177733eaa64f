import { z } from "zod";
import { mean, own, sum, topBy } from "../collections.ts";
import type { Column, Schema } from "../columns.ts";
import type { Document, Span } from "../document/tree.ts";
import { hashText, seededRandom } from "../hash.ts";
import { isSamePlace, isSameValue, valueKey } from "../rules/locate.ts";
import { byKey } from "../rules/rule.ts";
import { type Field, fieldsOf } from "../template/fields.ts";
import { BAGS, type Description, describeField } from "./describe.ts";
import { eligibleFor, isPlaced, wantedBy } from "./eligible.ts";
import { featuresOf, likenessOf } from "./features.ts";
import { choiceShape } from "./phrases.ts";
import {
  bagShape,
  IS_COLUMN,
  mergeProfiles,
  type SourceProfile,
  sourceProfileOf,
  sourceProfileShape,
} from "./profile.ts";
import { TRAITS } from "./traits.ts";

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
  /** By column key, for each field: the F1 of its values against the column's, in percent, or UNDECIDED. */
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

export type View = z.infer<typeof viewShape>;
export type SourceSummary = z.infer<typeof summaryShape>;

/** A template's documents with the places of their values: by column key, then by document; undefined if unknown. */
export interface LabelledTemplate {
  documents: Document[];
  truth: Map<string, (Span[] | undefined)[]>;
}

/** The right value, but perhaps by chance: neither an example of the column nor one against it. */
export const UNDECIDED = -1;
/** The right place, but more or less of it than the value. */
export const NEAR = -2;
export const IS_NOT_COLUMN = 55;

const MAX = { fields: 400, templates: 3, singles: 3 };

export function summarise(
  name: string,
  schema: Schema,
  templates: LabelledTemplate[],
): Pick<SourceSummary, "profiles" | "views"> {
  const wanted = wantedBy(schema);
  const columns = schema.columns.filter(isPlaced);
  const profiles = new Map<string, SourceProfile | null>();
  const views: View[] = [];
  const largest = topBy(templates, ({ documents }) => documents.length, MAX.templates);
  for (const { documents, truth } of largest) {
    const known = columns.filter(({ key }) => truth.get(key)?.some((spans) => spans));
    const aligned = fieldsOf(documents, wanted).fields;
    const descriptions = aligned.map((field) => describeField(field, documents, wanted.mentions));
    const matches = new Map(
      known.map((column) => [
        column,
        aligned.map((field, at) =>
          eligibleFor(column)(descriptions[at]!) ? match(column, field.spans, truth, columns) : 0,
        ),
      ]),
    );
    for (const column of known) {
      const spans = truth.get(column.key)!.map((each) => each ?? []);
      const first = spans.flat()[0];
      if (!profiles.get(column.key)) profiles.set(column.key, null);
      if (!first || profiles.get(column.key)) continue;
      const cut: Field["cut"] = first.mention ? { kind: "mention", type: first.mention.type } : { kind: "text" };
      const eligible = [...aligned.keys()].filter((at) => eligibleFor(column)(descriptions[at]!));
      const own = describeOwn(column, { cut, isList: column.shape === "list", spans }, documents, wanted.mentions);
      const scores = eligible.map((at) => matches.get(column)![at]!);
      profiles.set(
        column.key,
        sourceProfileOf(
          column,
          own,
          eligible.map((at) => descriptions[at]!),
          scores,
          orderOf(column, columns, truth),
        ),
      );
    }
    const keep = (view: View) => views.push(bound(view, columns, profiles, hashText(name)));
    keep(viewOf(documents.length > 1, descriptions.splice(0), matches));

    for (const at of documents.length > 1
      ? [...documents.keys()].slice(0, Math.ceil(MAX.singles / largest.length))
      : []) {
      const { fields } = fieldsOf([documents[at]!], wanted);
      const alone = new Map([...truth].map(([key, spans]) => [key, [spans[at]]]));
      const described = fields.map((field) => describeField(field, [documents[at]!], wanted.mentions));
      const judged = known
        .filter(({ key }) => alone.get(key)![0])
        .map((column): [Column, number[]] => {
          // On one page a value may be right by chance, so its place must be one that is right on the other pages too.
          const places = [
            ...alone.get(column.key)![0]!,
            ...aligned.flatMap((field, index) => (matches.get(column)![index]! >= IS_COLUMN ? field.spans[at]! : [])),
          ];
          return [
            column,
            fields.map(({ spans }, index) => {
              const score = eligibleFor(column)(described[index]!) ? match(column, spans, alone, columns) : 0;
              return score < IS_COLUMN || places.some((place) => spans[0]!.some((span) => isSamePlace(place, span)))
                ? score
                : UNDECIDED;
            }),
          ];
        });
      keep(viewOf(false, described, new Map(judged)));
    }
  }
  return { profiles: Object.fromEntries(profiles), views };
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

function viewOf(isAligned: boolean, fields: Description[], matches: Map<Column, number[]>): View {
  return { isAligned, fields, matches: Object.fromEntries([...matches].map(([{ key }, scores]) => [key, scores])) };
}

function match(column: Column, spans: Span[][], truth: LabelledTemplate["truth"], columns: Column[]): number {
  const known = [...truth.get(column.key)!.entries()].flatMap(([at, wanted]) =>
    wanted ? [{ at, wanted, given: spans[at]! }] : [],
  );
  if (column.shape === "cell") {
    const given = known.filter((each) => each.given.length);
    const share = (key: string, isSame: typeof isSamePlace) =>
      mean(given, ({ at, given: [span] }) =>
        Number(truth.get(key)?.[at]?.some((cell) => isSame(cell, span!)) ?? false),
      );
    if (share(column.key, isSamePlace) >= 0.6) return 100;
    const isOtherCell = columns.some(
      (other) => other.shape === "cell" && other !== column && share(other.key, isSamePlace) >= 0.6,
    );
    return !isOtherCell && share(column.key, isSameValue) >= 0.6 ? UNDECIDED : 0;
  }
  let [right, total] = [0, 0];
  for (const { wanted, given } of known) {
    total += wanted.length + given.length;
    if (column.shape === "one") right += Number(wanted[0] && given[0] ? isSameValue(wanted[0], given[0]) : false);
    else if (given.length <= 4 * wanted.length) {
      const keys = new Set(given.map(valueKey));
      right += Math.min(
        given.length,
        sum(wanted, (span) => Number(keys.has(valueKey(span)))),
      );
    }
  }
  const overlaps = ({ wanted: [span], given: [other] }: (typeof known)[number]) =>
    span &&
    other &&
    span.start < other.end &&
    other.start < span.end &&
    Math.max(span.text.length, other.text.length) < 4 * Math.min(span.text.length, other.text.length);
  const score = total ? Math.round((200 * right) / total) : 0;
  return score < IS_NOT_COLUMN &&
    mean(
      known.filter(({ wanted }) => wanted.length),
      (each) => Number(!!overlaps(each)),
    ) > 0.6
    ? NEAR
    : score;
}

/** Where a cell stands among the cells of a document's first row. */
function orderOf(column: Column, columns: Column[], truth: LabelledTemplate["truth"]): number {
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
    const eligible = [...view.fields.keys()].filter((at) => eligibleFor(column)(view.fields[at]!));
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
