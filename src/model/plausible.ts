// What a name, a place or a code cannot be, however well its place on the page fits. Few labelled pages show these mistakes.

import { type Document, Flag, leafCount, type Span, textOf } from "../document/tree.ts";
import { anyOf } from "../locale/words.ts";
import type { Column } from "../schema/columns.ts";
import type { Field } from "../template/fields.ts";
import { headlineOf } from "../template/headline.ts";
import { mean, memoize } from "../util/collections.ts";
import { squeeze } from "../util/squeeze.ts";
import { lazy } from "../util/text.ts";
import type { Ranked } from "./contest.ts";
import { TRAIT, TRAIT_SCALE } from "./features/traits.ts";
import type { Role } from "./meaning/concepts.ts";
import { roleOf } from "./meaning/meaning.ts";

type Test = (span: Span, document: Document) => boolean;

const NAMES: (Role | undefined)[] = ["person", "organisation", "address", "category"];
const MAX = { commandLength: 50, context: 30 };
const SHORTEST_CODE = 8;

const patterns = lazy(() => {
  const [verb, filler] = [anyOf("page", "commands"), anyOf("page", "afterCommand")];
  const contributor = anyOf("columns", "contributor");
  return {
    command: new RegExp(`^${verb}(?:$| ${filler}(?!\\p{L}))`, "iu"),
    job: new RegExp(`(?:^|[ -])${anyOf("name", "jobs")}\\.?$`, "iu"),
    contributorBefore: new RegExp(`(?<!\\p{L})${contributor}s?(?: ${anyOf("grammar", "by")}:?|:|(?<= by))\\s*$`, "iu"),
    contributorAfter: new RegExp(`^\\s*\\(${contributor}`, "iu"),
  };
});

/** "View more" and "Write a review", but not a firm called "Shop Direct". */
const isCommand: Test = ({ text }) => text.length <= MAX.commandLength && patterns().command.test(text);

/** The letter that stands in for a missing logo, before the name. */
const isMonogram: Test = ({ text, node }, document) => {
  const next = document.leaves[node.endLeaf];
  return /^\p{Lu}$/u.test(text) && next !== undefined && textOf(document, next).startsWith(text);
};

/** An element that opens with the record's own name, and then gives the value. */
const opensWithHeadline: Test = ({ node, start }, document) =>
  leafCount(node) > 1 &&
  start === node.start &&
  squeeze(textOf(document, document.leaves[node.firstLeaf]!)) === squeeze(textOf(document, headlineOf(document)));

/** `isbn_13` and `gtin14` say how long they are. */
const codeLengthOf = memoize((column: Column) => {
  const length = Number(/\d*$/.exec(column.name)![0]);
  return roleOf(column) === "identifier" && length >= SHORTEST_CODE ? length : undefined;
});

export function isPlausible(
  column: Column,
  { field, description: { traits } }: Ranked,
  documents: Document[],
): boolean {
  const holds = (test: Test) => {
    const present = [...documents.keys()].filter((at) => field.spans[at]!.length);
    return mean(present, (at) => Number(test(field.spans[at]![0]!, documents[at]!))) > 0.5;
  };
  const length = codeLengthOf(column);
  if (length) return holds(({ text }) => text.replace(/\D/g, "").length >= length - 1);
  if (documents[0]!.kind !== "page" || !NAMES.includes(roleOf(column))) return true;
  const isLabel = traits[TRAIT.labelLike]! > TRAIT_SCALE / 2 && roleOf(column) === "category";
  return (
    !isLabel && !holds(isCommand) && !holds(isMonogram) && !(roleOf(column) === "address" && holds(opensWithHeadline))
  );
}

const isContributor: Test = ({ start, end, node }, { text }) =>
  !(node.flags & Flag.embedded) &&
  (patterns().contributorBefore.test(text.slice(Math.max(0, start - MAX.context), start)) ||
    patterns().contributorAfter.test(text.slice(end, end + MAX.context)));

/** A count or a date, a job title, or no word at all. */
const isNoName: Test = ({ text }) =>
  /(?:^| )\d+(?:[ ,.]|$)/.test(text) || !/\p{L}{2}|\p{Lo}/u.test(text) || patterns().job.test(text);

/** A list without what only follows its items in like markup: a link to the reviews, a job title, a translator. */
export function withoutStrayItems(column: Column, field: Field, documents: Document[]): Field {
  if (documents[0]!.kind !== "page" || !NAMES.includes(roleOf(column))) return field;
  const tests = roleOf(column) === "person" ? [isCommand, isNoName, isContributor] : [isCommand];
  const spans = field.spans.map((items, at) => {
    // A list of editors is no list of authors with editors among them.
    const telling = tests.filter((test) => items[0] && !test(items[0], documents[at]!));
    return items.filter((item) => !telling.some((test) => test(item, documents[at]!)));
  });
  return { ...field, spans };
}
