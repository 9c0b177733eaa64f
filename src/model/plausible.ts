// What a name, a place, a code or a total cannot be, however well its place fits. Few labelled documents show these mistakes.

import { isInAddress } from "../document/address.ts";
import { type Document, elementOf, Flag, leafAt, type Node, type Span, textOf } from "../document/tree.ts";
import { anyOf } from "../locale/words.ts";
import type { Column } from "../schema/columns.ts";
import type { Field } from "../template/fields.ts";
import { isStrong, mentionsIn } from "../template/mentions.ts";
import { surroundingsOf } from "../template/surroundings.ts";
import { memoize, sum } from "../util/collections.ts";
import { lazy } from "../util/text.ts";
import { findMentions } from "../values/index.ts";
import { leadsBack } from "./features/link-traits.ts";
import type { Concept, Role } from "./meaning/concepts.ts";
import { conceptOf, type Meaning, namingOf, roleOf } from "./meaning/meaning.ts";
import { isUndercut } from "./related.ts";

type Misfit = (span: Span, document: Document) => boolean;

const CONTEXT = 30;
const BOOKKEEPING = /^itemListElement position$|:image:(?:width|height)$/;

const patterns = lazy(() => {
  const [verb, contributor] = [anyOf("page", "commands"), anyOf("columns", "contributor")];
  return {
    command: new RegExp(`^${verb} ${anyOf("page", "afterCommand")}(?!\\p{L})`, "iu"),
    verb: new RegExp(`^${verb}$`, "iu"),
    dateline: new RegExp(`^(?:${anyOf("dated", "published")}|${anyOf("dated", "updated")}):? `, "iu"),
    partialSum: new RegExp(`(?<!\\p{L})${anyOf("cues", "partial")}[^\\p{L}\\d]*$`, "iu"),
    membership: new RegExp(`(?<!\\p{L})${anyOf("page", "membership")}:?\\s*$`, "iu"),
    delivered: new RegExp(`(?:^|\\n|was |been )${anyOf("status", "delivered")}(?: on)?:? $`, "iu"),
    firm: / (?:S\.?A|Inc|Ltda?|LLC|GmbH|AG|plc|B\.V)\.?$/,
    job: new RegExp(`(?:^|[ -])${anyOf("name", "jobs")}\\.?$`, "iu"),
    contributorBefore: new RegExp(`(?<!\\p{L})${contributor}s?(?: ${anyOf("grammar", "by")}:?|:|(?<= by))\\s*$`, "iu"),
    contributorAfter: new RegExp(`^\\s*\\(${contributor}`, "iu"),
  };
});

/** "View more" and "Write a review", but not a firm called "Shop Direct". */
const isCommand: Misfit = ({ text }) => patterns().command.test(text);
const isVerb: Misfit = ({ text }) => patterns().verb.test(text);
/** "Posted today" */
const isDateline: Misfit = ({ text }) => patterns().dateline.test(text);
const isFirm: Misfit = ({ text }) => patterns().firm.test(text);
const isSlug: Misfit = ({ node }) => isInAddress(node);
const isFigure: Misfit = ({ text }) => /^#?[\d.,]+$/.test(text);
const isRemark: Misfit = ({ text }) => /^\([^()]*\)$/.test(text);

/** The letter that stands in for a missing logo, before the name. */
const isMonogram: Misfit = ({ text, node }, document) => {
  const next = document.leaves[node.endLeaf];
  return /^\p{Lu}$/u.test(text) && next !== undefined && textOf(document, next).startsWith(text);
};

/** A count or a date, a job title, or no word at all. */
const isNoName: Misfit = ({ text }) =>
  /(?:^| )\d+(?:[ ,.]|$)/.test(text) || !/\p{L}{2}|\p{Lo}/u.test(text) || patterns().job.test(text);

const follows = (pattern: RegExp, { start, node }: Span, { text }: Document) =>
  !(node.flags & Flag.embedded) && pattern.test(text.slice(Math.max(0, start - CONTEXT), start));

const isContributor: Misfit = (span, document) =>
  follows(patterns().contributorBefore, span, document) ||
  patterns().contributorAfter.test(document.text.slice(span.end, span.end + CONTEXT));

/** "Total before tax" */
const isPartialSum: Misfit = (span, document) => follows(patterns().partialSum, span, document);

/** "Joined 3 May 2016", beside a post */
const isOfMember: Misfit = (span, document) => follows(patterns().membership, span, document);

/** What is left of "Vexmoor (Wales)" or "(020) 555 0142" when it is cut in the wrong place. */
const isTorn: Misfit = ({ text, start, node }, document) =>
  /^[^(]*\)/.test(text) && document.text.slice(Math.max(node.start, start - CONTEXT), start).includes("(");
/** The second half of "£28,000 - £32,000", as a text. */
const isHalfOfRange: Misfit = (span, document) =>
  !span.mention && /^\p{Sc}?\d/u.test(span.text) && follows(/\p{Sc}[\d.,]+k? ?[-–] ?$/iu, span, document);
/** "Delivered on Monday" expects nothing. */
const isPast: Misfit = (span, document) => follows(patterns().delivered, span, document);
/** "Mon, May 4" begins like "Fenn, May". */
const isInDate: Misfit = ({ node, start, end }, document) =>
  mentionsIn(document, node, "date").some((date) => isStrong(date) && date.start <= start && end <= date.end);
const isNoCurrency: Misfit = ({ text }, { context }) =>
  !/^[A-Z]{3}$/.test(text) && !findMentions("currency", text, context).length;
/** The number of a breadcrumb, or the size of a picture for sharing. */
const isBookkeeping: Misfit = ({ node }) =>
  !!(node.flags & Flag.embedded) && BOOKKEEPING.test(`${elementOf(node).parent!.tag} ${elementOf(node).tag}`);
/** On the last page, "Next" often leads to that same page, and "Previous" looks much like it. */
const isNoAdvance: Misfit = ({ text }, document) => leadsBack(document, text);

/** What no value of a column is, and what is no item of its list unless the first item is so too. */
interface Misfits {
  values: Misfit[];
  items?: Misfit[];
}

const BY_CONCEPT: Partial<Record<Concept, Misfits>> = {
  price: { values: [isUndercut] },
  total: { values: [isPartialSum] },
  passenger: { values: [isCommand, isFirm, isInDate] },
  currency: { values: [isNoCurrency] },
  delivery: { values: [isPast] },
};
const BY_ROLE: Partial<Record<Role, Misfits>> = {
  headline: { values: [isRemark, isSlug] },
  prose: { values: [isFigure, isRemark] },
  person: { values: [isCommand, isVerb, isDateline, isMonogram], items: [isNoName, isContributor] },
  "next link": { values: [isNoAdvance] },
  organisation: { values: [isCommand, isDateline, isMonogram] },
  address: { values: [isCommand, isVerb, isDateline] },
  date: { values: [isOfMember] },
  category: { values: [isCommand, isDateline] },
};

const misfitsOf = memoize((column: Column): Misfits => {
  // `isbn_13` and `gtin14` say how long they are. A leading zero or two may be left out.
  const length = conceptOf(column) === "gtin" && Number(/\d*$/.exec(column.name)![0]);
  if (length) return { values: [({ text }) => ![0, 1, 2].includes(length - text.replace(/[^\dX]/g, "").length)] };
  const { values = [], items } = BY_CONCEPT[conceptOf(column)!] ?? BY_ROLE[roleOf(column)!] ?? {};
  return { values: [...values, isTorn, isHalfOfRange, isBookkeeping], items };
});

export const mayBe = (column: Column, span: Span, document: Document): boolean =>
  !misfitsOf(column).values.some((isMisfit) => isMisfit(span, document));

export function isPlausible(column: Column, { spans }: Field, documents: Document[]): boolean {
  const present = [...documents.keys()].filter((at) => spans[at]!.length);
  return misfitsOf(column).values.every(
    (isMisfit) => sum(present, (at) => Number(isMisfit(spans[at]![0]!, documents[at]!))) <= present.length / 2,
  );
}

/** A list without what only follows its items in like markup: a link to the reviews, a job title, a translator. */
export function withoutStrayItems(column: Column, field: Field, documents: Document[]): Field {
  const { values, items = [] } = misfitsOf(column);
  if (!field.isList) return field;
  const spans = field.spans.map((list, at) => {
    const telling = [...values, ...items].filter((isMisfit) => list[0] && !isMisfit(list[0], documents[at]!));
    return list.filter((item) => !telling.some((isMisfit) => isMisfit(item, documents[at]!)));
  });
  return { ...field, spans };
}

/** A list under a heading that names its column ends at the next heading of that rank: like lists follow. */
export function withinSection(meaning: Meaning, field: Field, documents: Document[]): Field {
  const rankOf = (node?: Node): number => (node ? Number(/^h([1-6])$/.exec(node.tag)?.[1] ?? rankOf(node.parent)) : 7);
  const inSection = (items: Span[], document: Document) => {
    const headings = items.map(({ start }) => surroundingsOf(document).heading(leafAt(document, start)));
    const from = headings.findIndex((each) => each && namingOf(meaning, textOf(document, each)));
    const isOther = (each?: Node) =>
      each && rankOf(each) <= rankOf(headings[from]) && !namingOf(meaning, textOf(document, each));
    const to = headings.findIndex((each, at) => at > from && isOther(each));
    return from < 0 ? items : items.slice(from, to < 0 ? undefined : to);
  };
  const isShown = field.cut.kind !== "link" && !(field.spans.flat()[0]!.node.flags & Flag.embedded);
  return field.isList && isShown
    ? { ...field, spans: field.spans.map((items, at) => inSection(items, documents[at]!)) }
    : field;
}
