import { commonAncestor, type Document, elementOf, Flag, type Node, type Span, textOf } from "../../document/tree.ts";
import { sameValueKey } from "../../rules/locate.ts";
import { withoutPrivateWords } from "../../template/audience.ts";
import type { Field } from "../../template/fields.ts";
import { shapeOf } from "../../template/surroundings.ts";
import { characterAt, Is, seek, skip } from "../../util/characters.ts";
import { spread } from "../../util/collections.ts";
import { hashText, mix } from "../../util/hash.ts";
import type { MentionType } from "../../values/types.ts";
import { type Bag, bagOf, joinBags } from "./bag.ts";
import { memberOf, propertyHashesOf } from "./entities.ts";
import { traitsOf } from "./field-traits.ts";
import { addNeighbours } from "./neighbours.ts";
import { type FieldValue, fieldValueOf } from "./page-facts.ts";
import { sketchOf } from "./sketch.ts";
import { addStems, addTokens, addTrigrams, type Hashes, tokenTypeOf } from "./words.ts";

/** The first four are the feature types of the web paper. */
export const BAGS = [
  "context",
  "tokens",
  "trigrams",
  "types",
  "after",
  "label",
  "shape",
  "markup",
  "neighbours",
  "classWords",
  "labelWords",
  "headingWords",
  "nearWords",
  "outerWords",
  "property",
] as const;
export type BagName = (typeof BAGS)[number];

/** A field as the classifier sees it: hashes and numbers, no text. */
export interface Description {
  /** `text`, `link` or the type of its mentions. */
  kind: string;
  isList: boolean;
  /** For embedded data, a hash of its key and of how it is cut; otherwise 0. */
  key: number;
  /** Equal for the fields that show the same values. */
  value: number;
  bags: Bag[];
  traits: number[];
  /** Of its first node. */
  sketch: number[];
}

/** The wording around a field in one document. */
interface Wording {
  before: string;
  after: string;
  /** The few words that name the value. */
  label: string;
  header: string;
  near: string[];
}

const MAX = { documents: 6, items: 12, value: 120, values: 480, context: 30, near: 80, lineOpening: 20 };
const LABEL_WORDS = { before: 4, after: 3 };

export function describeField(field: Field, documents: Document[], types: MentionType[]): Description {
  const present: number[] = [];
  for (let at = 0; at < documents.length; at++) if (field.spans[at]!.length) present.push(at);
  const sampled = spread(present, MAX.documents);
  const samples: FieldValue[] = [];
  // What stands before a list is what stands before its first item.
  const firsts: FieldValue[] = [];
  const contexts: Wording[] = [];
  for (const at of sampled) {
    const spans = field.spans[at]!;
    const first = samples.length;
    for (const span of spread(spans, Math.ceil(MAX.items / sampled.length)))
      samples.push(fieldValueOf(documents[at]!, span));
    firsts.push(samples[first]!);
    contexts.push(contextOf(samples[first]!, spans.at(-1)!));
  }
  const length = Math.floor(Math.min(MAX.value, MAX.values / samples.length));
  const values = samples.map(({ document, span }) => withoutPrivateWords(document, span.text.slice(0, length)));
  return {
    kind: field.kind,
    isList: field.isList,
    key: embeddedKeyOf(field, samples[0]!.span.node),
    value: valueHashOf(field, documents),
    // In the order of BAGS.
    bags: [
      bagOf(contexts, (into, { before }) => addTrigrams(into, before)),
      field.kind === "link"
        ? bagOf(values, (into, url) => addStems(into, url.replace(/^\w+:\/\/[^/]*/, "")))
        : bagOf(values, addTokens),
      bagOf(values, addTrigrams),
      bagOf(values, (into, value) => addTokens(into, value, tokenTypeOf)),
      bagOf(contexts, (into, { after }) => addTrigrams(into, after)),
      bagOf(contexts, addLabelTrigrams),
      bagOf(samples, (into, { span }) => addShape(into, span.text, length)),
      joinBags(firsts.map(({ facts, span }) => facts.markup.tags(span.node))),
      bagOf(firsts, (into, sample) => addNeighbours(into, sample, types)),
      joinBags(firsts.map(({ facts, span }) => facts.markup.classWords(span.node))),
      bagOf(contexts, addLabelWords),
      joinBags(firsts.map(({ facts, span }) => facts.markup.headingWords(span.node))),
      bagOf(contexts, addNearWords),
      joinBags(firsts.map(({ facts, span }) => facts.markup.outerWords(span.node))),
      bagOf(firsts, addProperty),
    ],
    traits: traitsOf(field, documents, samples, types),
    sketch: sketchOf(samples[0]!.document, samples[0]!.span.node),
  };
}

function valueHashOf({ spans }: Field, documents: Document[]): number {
  let hash = 0;
  for (const [at, found] of spans.entries())
    for (const span of found) hash = mix(hash + at, hashText(sameValueKey(documents[at]!, span)));
  return hash;
}

function addProperty(into: Hashes, { span }: FieldValue): void {
  for (const hash of propertyHashesOf(span.node)) into.push(hash);
}

function addShape(into: Hashes, text: string, length: number): void {
  const shape = shapeOf(text.slice(0, length));
  into.push(hashText(shape));
  into.push(hashText(shape.slice(0, 3), 1));
  into.push(hashText(shapeOf(text.slice(-2)), 2));
}

function addLabelTrigrams(into: Hashes, { label, header }: Wording): void {
  addTrigrams(into, label, true);
  addTrigrams(into, header, true);
}

function addLabelWords(into: Hashes, { label, header }: Wording): void {
  addStems(into, label, true);
  addStems(into, header, true);
}

function addNearWords(into: Hashes, { near }: Wording): void {
  for (const text of near) addStems(into, text, true);
}

function contextOf({ document, facts, span, line }: FieldValue, last: Span): Wording {
  const { around, wording } = facts;
  const { node, start } = span;
  const slice = (from: number, to: number) => (from < to ? wording.slice(Math.max(0, from), to).trim() : "");
  const isApart = node.flags & (Flag.embedded | Flag.title);
  const previous = around.before(node);
  const next = around.after(last.node);

  let before = slice(Math.max(node.start, start - MAX.context), start);
  let after = slice(last.end, Math.min(last.node.end, last.end + MAX.context));
  const isWordedBefore = hasLetter(before);
  const isWordedAfter = hasLetter(after);
  if (previous && !isWordedBefore && !isApart) {
    const upTo = document.leaves[node.firstLeaf - 1]!.flags & Flag.struck ? previous.end : start;
    before = slice(Math.max(previous.start, upTo - MAX.context), upTo);
  }
  if (next && !isWordedAfter && !isApart) after = slice(last.end, Math.min(next.end, last.end + MAX.context));

  // Of the texts on either side, the one closer in the tree names the value: "3 bedrooms" as well as "Bedrooms: 3".
  const closeness = (other: Node | undefined) =>
    other && around.isShort(other) ? commonAncestor(other, node).depth : -1;
  const isNamedAfter =
    !isWordedBefore && (isWordedAfter || closeness(next) > closeness(previous)) && !around.label(node);
  const header = around.header(node);
  return {
    before,
    after,
    label: isApart
      ? keyPathOf(node)
      : span.start === span.end
        ? anchorOf(document, node)
        : isNamedAfter
          ? firstWords(after)
          : lastWords(before),
    header: header ? slice(header.start, header.end) : "",
    near: isApart
      ? []
      : [slice(start - MAX.near, start), slice(line.start, Math.min(start, line.start + MAX.lineOpening)), after],
  };
}

/** What a link says of itself: its text, or that of the picture in it. */
function anchorOf(document: Document, node: Node): string {
  const inner = node.children.map(({ name, classes }) => `${name} ${classes.slice(0, MAX.context)}`).slice(0, 2);
  return [textOf(document, node).slice(0, MAX.context), node.name, node.details?.rel ?? "", ...inner].join(" ");
}

function hasLetter(text: string): boolean {
  return seek(text, 0, Is.letter) < text.length;
}

function firstWords(text: string): string {
  let end = 0;
  for (let count = 0; count < LABEL_WORDS.after; count++) end = skip(text, skip(text, end, Is.space), Is.visible);
  return text.slice(0, end);
}

function lastWords(text: string): string {
  let start = text.length;
  for (let count = 0; start > 0; start--) {
    const opensWord = characterAt(text, start) & Is.visible && characterAt(text, start - 1) & Is.space;
    if (opensWord && ++count === LABEL_WORDS.before) break;
  }
  return text.slice(start);
}

function embeddedKeyOf({ cut, isList }: Field, node: Node): number {
  if (!(node.flags & Flag.embedded)) return 0;
  const member = memberOf(node);
  return hashText(JSON.stringify([member.parent?.classes || member.parent?.tag, member.tag, cut, isList]));
}

function keyPathOf(node: Node): string {
  const element = elementOf(node);
  return `${element.parent?.name ?? ""} ${element.name || element.tag}`;
}

/** The bags whose words get a weight of their own. */
const WEIGHED = (
  [
    "shape",
    "markup",
    "classWords",
    "labelWords",
    "headingWords",
    "nearWords",
    "outerWords",
    "property",
    "neighbours",
    "tokens",
  ] as const
).map((name) => BAGS.indexOf(name));

export function weighedBagsOf({ bags }: Description, withTokens = true): Bag[] {
  return (withTokens ? WEIGHED : WEIGHED.slice(0, -1)).map((at) => bags[at]!);
}
