import type { MentionType } from "../annotate/types.ts";
import { entry, memoize, spread } from "../collections.ts";
import { commonAncestor, type Document, elementOf, Flag, type Node } from "../document/tree.ts";
import { hashText, mix } from "../hash.ts";
import type { Field } from "../template/fields.ts";
import { lineAround } from "../template/mentions.ts";
import { wordingOf } from "../template/personal.ts";
import { shapeOf, surroundingsOf } from "../template/surroundings.ts";
import { type Bag, bagOf } from "./bag.ts";
import { mentionsAround, type Sample, traitsOf } from "./traits.ts";
import { addTrigrams, stemsOf, tokenTypeOf } from "./words.ts";

/** The first four are the feature types of the web paper. Changing the order changes the meaning of stored models. */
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
] as const;
export type BagName = (typeof BAGS)[number];

/** A field as the classifier sees it: hashes and numbers, no text. */
export interface Description {
  /** `text`, `link` or the type of its mentions. */
  kind: string;
  isList: boolean;
  /** For embedded data, a hash of its key and of how it is cut; otherwise 0. */
  key: number;
  bags: Bag[];
  traits: number[];
}

const MAX = { documents: 6, items: 12, value: 120, values: 480, context: 30, near: 80 };

export function describeField(field: Field, documents: Document[], types: MentionType[]): Description {
  const present = field.spans.flatMap((spans, at) =>
    spans.length ? [spans.map((span) => ({ document: documents[at]!, span }))] : [],
  );
  const byDocument = spread(present, MAX.documents);
  const samples = byDocument.flatMap((items) => spread(items, Math.ceil(MAX.items / byDocument.length)));
  const hashes = Object.fromEntries(BAGS.map((name) => [name, [] as number[]])) as Record<BagName, number[]>;
  for (const sample of samples) addValue(hashes, sample, Math.min(MAX.value, MAX.values / samples.length));
  // What stands before a list is what stands before its first item.
  for (const items of byDocument) addContext(hashes, items[0]!, items.at(-1)!, types);
  return {
    kind: field.cut.kind === "mention" ? field.cut.type : field.cut.kind,
    isList: field.isList,
    key: embeddedKeyOf(field, samples[0]!.span.node),
    bags: BAGS.map((name) => bagOf(hashes[name])),
    traits: traitsOf(field, documents, samples, types),
  };
}

function addValue(hashes: Record<BagName, number[]>, { span }: Sample, length: number): void {
  const text = span.text.slice(0, length);
  addTrigrams(hashes.trigrams, text.toLowerCase());
  for (const token of text.split(/\s+/)) {
    hashes.tokens.push(hashText(token.toLowerCase()));
    hashes.types.push(tokenTypeOf(token));
  }
  const shape = shapeOf(text);
  hashes.shape.push(hashText(shape), hashText(shape.slice(0, 3), 1), hashText(shapeOf(span.text.slice(-2)), 2));
}

function addContext(hashes: Record<BagName, number[]>, first: Sample, last: Sample, types: MentionType[]): void {
  const { document, span } = first;
  const wording = wordingOf(document);
  const around = surroundingsOf(document);
  const slice = (start: number, end: number) => wording.slice(Math.max(0, start), end).trim();
  const isApart = span.node.flags & (Flag.embedded | Flag.title);
  const [previous, next] = [around.before(span.node), around.after(last.span.node)];

  const inside = {
    before: slice(Math.max(span.node.start, span.start - MAX.context), span.start),
    after: slice(last.span.end, Math.min(last.span.node.end, last.span.end + MAX.context)),
  };
  const has = { before: /\p{L}/u.test(inside.before), after: /\p{L}/u.test(inside.after) };
  const followsStruck = (document.leaves[span.node.firstLeaf - 1]?.flags ?? 0) & Flag.struck;
  const upTo = previous && followsStruck ? previous.end : span.start;
  const before =
    has.before || !previous || isApart ? inside.before : slice(Math.max(previous.start, upTo - MAX.context), upTo);
  const after =
    has.after || !next || isApart
      ? inside.after
      : slice(last.span.end, Math.min(next.end, last.span.end + MAX.context));
  addTrigrams(hashes.context, before.toLowerCase());
  addTrigrams(hashes.after, after.toLowerCase());

  // Of the texts on either side, the one closer in the tree names the value: "3 bedrooms" as well as "Bedrooms: 3".
  const closeness = (node: Node | undefined) =>
    node && around.isShort(node) ? commonAncestor(node, span.node).depth : -1;
  const isNamedAfter = !has.before && !around.label(span.node) && (has.after || closeness(next) > closeness(previous));
  const header = around.header(span.node);
  const names = [
    isApart
      ? keyPathOf(span.node)
      : isNamedAfter
        ? after.split(/\s+/, 3).join(" ")
        : before.split(/\s+/).slice(-4).join(" "),
    header ? slice(header.start, header.end) : "",
  ].filter((name) => name);
  for (const name of names) {
    addTrigrams(
      hashes.label,
      name
        .toLowerCase()
        .replace(/[^\p{L}]+/gu, " ")
        .trim(),
    );
    hashes.labelWords.push(...stemsOf(name));
  }

  const heading = around.heading(span.node);
  if (heading) hashes.headingWords.push(...stemsOf(slice(heading.start, Math.min(heading.end, heading.start + 60))));
  if (!isApart) {
    const line = lineAround(document, span.start);
    hashes.nearWords.push(
      ...stemsOf(slice(span.start - MAX.near, span.start)),
      ...stemsOf(slice(line.start, Math.min(span.start, line.start + 20))),
      ...stemsOf(after),
    );
  }
  const markup = markupOf(document)(span.node);
  hashes.classWords.push(...markup.words);
  hashes.markup.push(...markup.tags);
  if (span.mention) hashes.neighbours.push(...neighboursOf(first, types));
}

function embeddedKeyOf({ cut, isList }: Field, node: Node): number {
  if (!(node.flags & Flag.embedded)) return 0;
  let member = node;
  while (member.name !== member.tag && member.parent) member = member.parent;
  return hashText(JSON.stringify([member.parent?.classes || member.parent?.tag, member.tag, cut, isList]));
}

function keyPathOf(node: Node): string {
  const element = elementOf(node);
  return `${element.parent?.name ?? ""} ${element.name || element.tag}`;
}

/** The words by which the markup names a node and what is close around it, and the tags that hold it. */
const markupOf = memoize((document: Document) => {
  const stems = new Map<string, number[]>();
  const stemsIn = (text: string) => (text ? entry(stems, text, () => stemsOf(text.slice(0, 120))) : []);
  return (node: Node) => {
    const words = [...stemsIn(document.leaves[node.firstLeaf]?.name ?? "")];
    const tags: number[] = [];
    let [named, path] = [0, 0];
    for (
      let [outer, level] = [elementOf(node) as Node | undefined, 0];
      outer && level < 5;
      [outer, level] = [outer.parent, level + 1]
    ) {
      path = hashText(outer.tag, path + 1);
      if (level < 3) tags.push(hashText(outer.tag), path);
      if (named >= 2 || !(outer.classes || outer.id || outer.name)) continue;
      const own = [...stemsIn(outer.classes), ...stemsIn(outer.id), ...stemsIn(outer.name)];
      words.push(...own, ...(named++ ? [] : own));
    }
    return { words, tags };
  };
});

/** The mail paper's neighbouring annotations: the types that come just before and after, and those in the same line or row. */
function neighboursOf(sample: Sample, types: MentionType[]): number[] {
  const { span, document } = sample;
  const sides = types.map((type) => mentionsAround(sample, type, 2));
  const line = lineAround(document, span.start);
  return (["before", "after"] as const).flatMap((side, direction) => {
    const nearest = sides
      .flatMap((each) => each[side])
      .sort((a, b) => Math.abs(a.start - span.start) - Math.abs(b.start - span.start));
    return nearest.slice(0, 3).flatMap((other, rank) => {
      if (Math.abs(other.start - span.start) > 300) return [];
      const type = hashText(other.mention!.type, direction);
      const shared = commonAncestor(other.node, span.node);
      const relation =
        other.start >= line.start && other.end <= line.end
          ? "line"
          : shared.tag === "tr"
            ? "row"
            : shared.tag === "table" && cellOf(other.node) === cellOf(span.node)
              ? "column"
              : "near";
      return [mix(type, rank), hashText(relation, type)];
    });
  });
}

function cellOf(node: Node): number | undefined {
  return node.tag === "td" ? node.nth : node.parent && cellOf(node.parent);
}
