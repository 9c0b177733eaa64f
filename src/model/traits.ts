import { squeeze } from "../annotate/index.ts";
import type { MentionType } from "../annotate/types.ts";
import { entry, firstPast, mean, memoize, sum, tally } from "../collections.ts";
import { commonAncestor, type Document, Flag, isLeaf, leafCount, type Span } from "../document/tree.ts";
import { valueKey } from "../rules/locate.ts";
import { digitShare } from "../rules/match.ts";
import { crowdsOf } from "../template/crowds.ts";
import type { Field } from "../template/fields.ts";
import { isInside } from "../template/headline.ts";
import { allMentions, isStrong, lineAround, mentionsIn } from "../template/mentions.ts";
import { surroundingsOf } from "../template/surroundings.ts";
import { factsOf, wordsOf } from "./page-facts.ts";

export interface Sample {
  document: Document;
  span: Span;
}

/** Maps a count from 0 to `top` onto 0 to 1, with the small counts kept apart. */
export const scaled = (count: number, top: number) => Math.min(1, Math.log1p(Math.max(0, count)) / Math.log1p(top));

/** The strong mentions of one type in the shown text, and how often each value occurs. */
const strongMentions = memoize((document: Document) => {
  const cache = new Map<MentionType, { spans: Span[]; counts: Map<string, number> }>();
  return (type: MentionType) =>
    entry(cache, type, () => {
      const spans = allMentions(document, type).filter(
        (span) => isStrong(span) && !(span.node.flags & (Flag.hidden | Flag.embedded | Flag.title)),
      );
      return { spans, counts: tally(spans.map(valueKey)) };
    });
});

/** The strong mentions of a type on either side of a span. */
export function mentionsAround(
  { document, span }: Sample,
  type: MentionType,
  count: number,
): { before: Span[]; after: Span[] } {
  const { spans } = strongMentions(document)(type);
  const [from, to] = [
    firstPast(spans, ({ end }) => end > span.start),
    firstPast(spans, ({ start }) => start >= span.end),
  ];
  return { before: spans.slice(Math.max(0, from - count), from).reverse(), after: spans.slice(to, to + count) };
}

/** What can be measured of one value, each from 0 to 1. `types` are the annotators that the schema uses. */
function valueTraits(sample: Sample, types: MentionType[]) {
  const { document, span } = sample;
  const { node, text, mention } = span;
  const facts = factsOf(document);
  const opening = text.slice(0, 200);
  const words = wordsOf(opening);
  const key = squeeze(text.slice(0, 300));
  const line = lineAround(document, span.start);
  const toHeadline = node.firstLeaf - facts.headline.firstLeaf;
  const titleAt = key.length > 1 ? facts.title.indexOf(key.slice(0, 40)) : -1;
  let block = node;
  while (block.parent && leafCount(block) < leafCount(node) + 4) block = block.parent;
  const flag = (bit: number) => Number((node.flags & bit) !== 0);
  const covered = (type: MentionType) =>
    !mention && text.length < 120 && leafCount(node) < 8
      ? sum(
          mentionsIn(document, node, type),
          (each) =>
            each.mention!.strength * Math.max(0, Math.min(each.end, span.end) - Math.max(each.start, span.start)),
        ) / (text.length || 1)
      : 0;
  const gapTo = (spans: Span[]) =>
    Math.min(
      200,
      ...spans.map(
        (other) => Math.abs(other.node.firstLeaf - node.firstLeaf) + Math.abs(other.start - span.start) / 40,
      ),
    );
  const nearest = (type: MentionType) => {
    const { before, after } = mentionsAround(sample, type, 2);
    return scaled(gapTo([...before, ...after].filter((other) => valueKey(other) !== valueKey(span))), 200);
  };
  const gaps = mention ? types.filter((type) => type !== mention.type).map(nearest) : [];
  const sameType = mention && strongMentions(document)(mention.type);
  const typeRank = sameType ? firstPast(sameType.spans, ({ end }) => end > span.start) : 0;
  return {
    length: scaled(text.length, 4000),
    words: scaled(words.length, 40),
    digits: digitShare(opening),
    capitals: (opening.match(/\p{Lu}/gu)?.length ?? 0) / (opening.length || 1),
    capitalised: (opening.match(/(?<!\S)\p{Lu}/gu)?.length ?? 0) / (words.length || 1),
    sentence: Number(/[.!?]$/.test(text)),
    labelLike: Number(/^\s?:/.test(document.text.slice(span.end, span.end + 2))),
    holdsLabel: Number(/\p{L}\s?:/u.test(opening)),
    opensWithHeading: Number(
      !isLeaf(node) &&
        span.start === node.start &&
        text.includes("\n") &&
        (document.leaves[node.firstLeaf]!.flags & ~node.flags & Flag.heading) !== 0,
    ),
    lineShare: text.length / (line.end - line.start || 1),
    nodeShare: text.length / (node.end - node.start || 1),
    leaves: scaled(leafCount(node) - 1, 60),
    lines: scaled(text.split("\n").length - 1, 30),
    position: span.start / (document.body.end || 1),
    toHeadline: 0.5 + (Math.sign(toHeadline) * scaled(Math.abs(toHeadline), 1000)) / 2,
    treeDistance: scaled(leafCount(commonAncestor(node, facts.headline)) - 1, 2000),
    inTitle: Number(titleAt >= 0),
    opensTitle: Number(titleAt === 0),
    titleShare: titleAt < 0 ? 0 : key.length / facts.title.length,
    titleWords: mean(words, (word) => Number(facts.titleWords.has(word))),
    echoes: scaled(facts.echoes.shown.get(key) ?? 0, 20),
    embeddedEchoes: scaled(facts.echoes.embedded.get(key) ?? 0, 4),
    wordEchoes: scaled(Math.min(50, ...words.map((word) => facts.wordCounts.get(word) ?? 0)), 50),
    heading: isInside(node, "h1") ? 1 : flag(Flag.heading) / 2,
    link: flag(Flag.link),
    bold: flag(Flag.bold),
    hidden: flag(Flag.hidden),
    struck: flag(Flag.struck),
    embedded: flag(Flag.embedded),
    title: flag(Flag.title),
    chrome: flag(Flag.chrome),
    aside: scaled(facts.asides[node.index]!, 4),
    card: crowdsOf(document)[node.index]!,
    linkShare: facts.linkShare(block),
    kin: scaled(facts.kinCount(node) - 1, 100),
    kinRank: scaled(facts.kinRanks[node.index]!, 50),
    labelled: Number(surroundingsOf(document).label(node) !== undefined),
    placeFit: mention?.type === "place" ? mention.strength : covered("place"),
    nameFit: mention?.type === "person-name" ? mention.strength : covered("person-name"),
    dateFit: covered("date"),
    moneyFit: covered("money"),
    titlePart: facts.titleParts.includes(key) ? 1 / (1 + facts.titleParts.indexOf(key) / 2) : 0,
    nodeInTitle: Number(
      facts.title.includes(squeeze(document.text.slice(node.start, Math.min(node.end, node.start + 200)))),
    ),
    inHeadline:
      key.length > 1 && facts.headlineText.includes(key) ? 0.2 + (0.8 * key.length) / facts.headlineText.length : 0,
    brackets: Number(/[(|·•]| [-–—] /.test(opening)),
    commas: scaled(opening.split(",").length - 1, 6),
    opensWithDigit: Number(/^\d/.test(text)),
    afterNumber: Number(/\d\W{0,3}$/.test(document.text.slice(Math.max(0, span.start - 4), span.start))),
    firstOfValue: Number((facts.firstLeaves.get(key) ?? node.firstLeaf) >= node.firstLeaf),
    strength: mention?.strength ?? 0,
    magnitude:
      mention?.type === "money" || mention?.type === "number"
        ? scaled(Number(/\d+/.exec(mention.key)?.[0] ?? 0), 1e8)
        : 0,
    typeRank: scaled(typeRank, 100),
    typeParity: typeRank % 2,
    sameMentions: scaled(sameType?.counts.get(valueKey(span)) ?? 0, 20),
    nearestOfType: mention ? nearest(mention.type) : 0,
    nearestOther: gaps.length ? Math.min(...gaps) : 0,
    othersGap: mean(gaps, (gap) => gap),
  };
}

/** What can be measured of a field as a whole. */
function fieldTraits(field: Field, documents: Document[], samples: Sample[]) {
  const firsts = field.spans.flatMap((spans, at) => (spans[0] ? [{ document: documents[at]!, span: spans[0] }] : []));
  const variety = <T>(of: (sample: Sample) => T) =>
    firsts.length < 2 ? 0.5 : (new Set(firsts.map(of)).size - 1) / (firsts.length - 1);
  const phrase = (side: "before" | "after") => (sample: Sample) => {
    const around = surroundingsOf(sample.document);
    return around.phrase(around[side](sample.span.node));
  };
  const worded = firsts.slice(0, 8).map(({ span }) => wordsOf(span.text.slice(0, 120)));
  const lengths = samples.map(({ span }) => Math.log1p(span.text.length));
  const usual = mean(lengths, (length) => length);
  return {
    documents: scaled(documents.length - 1, 8),
    presence: firsts.length / documents.length,
    variety: variety(({ span }) => span.text),
    varietyBefore: variety(phrase("before")),
    varietyAfter: variety(phrase("after")),
    constantWords:
      firsts.length < 3 ? 0.5 : mean(worded[0]!, (word) => Number(worded.every((words) => words.includes(word)))),
    constantOpening: firsts.length < 3 ? 0.5 : Number(worded.every((words) => words[0] === worded[0]![0])),
    // A delimiter that only some pages have is part of the value, not of the template.
    regularCut:
      firsts.length < 3 ? 0.5 : Math.abs(2 * mean(firsts, ({ span }) => Number(span.node.end - span.end > 2)) - 1),
    varietyOfRest: variety(
      ({ document, span }) =>
        document.text.slice(span.node.start, span.start) + document.text.slice(span.end, span.node.end),
    ),
    lengthSpread: mean(lengths, (length) => Math.abs(length - usual)),
    items: scaled(sum(field.spans, ({ length }) => length) / firsts.length - 1, 60),
    repeatedItems: 1 - new Set(samples.map(({ span }) => span.text)).size / samples.length,
    isElement: Number(!isLeaf(samples[0]!.span.node)),
    cut: field.cut.kind !== "text" ? 1 : field.cut.split ? 0.75 : field.cut.before ? 0.5 : field.cut.after ? 0.25 : 0,
  };
}

export type Traits = ReturnType<typeof valueTraits> & ReturnType<typeof fieldTraits>;

/** In the order in which a description holds them. Changing it changes the meaning of stored models. */
export const TRAITS = [
  "length",
  "words",
  "digits",
  "capitals",
  "capitalised",
  "sentence",
  "labelLike",
  "holdsLabel",
  "opensWithHeading",
  "lineShare",
  "nodeShare",
  "leaves",
  "lines",
  "position",
  "toHeadline",
  "treeDistance",
  "inTitle",
  "opensTitle",
  "titleShare",
  "titleWords",
  "echoes",
  "embeddedEchoes",
  "wordEchoes",
  "heading",
  "link",
  "bold",
  "hidden",
  "struck",
  "embedded",
  "title",
  "chrome",
  "aside",
  "card",
  "linkShare",
  "kin",
  "kinRank",
  "labelled",
  "placeFit",
  "nameFit",
  "dateFit",
  "moneyFit",
  "titlePart",
  "nodeInTitle",
  "inHeadline",
  "brackets",
  "commas",
  "opensWithDigit",
  "afterNumber",
  "firstOfValue",
  "strength",
  "magnitude",
  "typeRank",
  "typeParity",
  "sameMentions",
  "nearestOfType",
  "nearestOther",
  "othersGap",
  "documents",
  "presence",
  "variety",
  "varietyBefore",
  "varietyAfter",
  "constantWords",
  "constantOpening",
  "regularCut",
  "varietyOfRest",
  "lengthSpread",
  "items",
  "repeatedItems",
  "isElement",
  "cut",
] as const satisfies (keyof Traits)[];

export const TRAIT_SCALE = 255;

/** A field's traits as whole numbers up to TRAIT_SCALE. */
export function traitsOf(field: Field, documents: Document[], samples: Sample[], types: MentionType[]): number[] {
  const whole: Partial<Traits> = fieldTraits(field, documents, samples);
  const each: Partial<Traits>[] = samples.map((sample) => valueTraits(sample, types));
  return TRAITS.map((name) =>
    Math.round(
      TRAIT_SCALE *
        (whole[name] === undefined ? mean(each, (traits) => Math.min(1, traits[name]!)) : Math.min(1, whole[name])),
    ),
  );
}
