// A few labels that all say `null` do not prove that a template never has the value. A page that has a place of a new
// kind is worth the classifier's look.

import { type Document, elementOf, Flag, type Node, type Span, spanOf } from "../../document/tree.ts";
import type { Column } from "../../schema/columns.ts";
import { allMentions, isStrong, mentionsIn } from "../../template/mentions.ts";
import { surroundingsOf } from "../../template/surroundings.ts";
import { maxBy, memoize } from "../../util/collections.ts";
import { hashText, mix } from "../../util/hash.ts";
import { isLink, strictTypeOf } from "../../values/index.ts";
import type { Absence, Template } from "../rule.ts";
import { newTexts } from "./parts.ts";

const MAX_KINDS = 500;

/** The longest word of the column's name. Class names are mostly English, whatever the page's language. */
const namePattern = memoize(
  ({ name }: Column) =>
    new RegExp(maxBy(name.match(/\p{Lu}?\p{Ll}+|\p{L}+/gu) ?? ["$^"], ({ length }) => length)!, "gi"),
);
const timesNamed = (text: string, column: Column) => text.match(namePattern(column))?.length ?? 0;

/** Any text could be a text column's value, so there a label or a class must point it out. */
function placesFor(document: Document, column: Column): Node[] {
  const type = strictTypeOf(column);
  if (type) return allMentions(document, type).flatMap((span) => (isStrong(span) ? span.node : []));
  if (isLink(column)) return document.nodes.filter(({ link }) => link);
  return document.leaves.filter((leaf) => {
    const { classes, name, parent } = elementOf(leaf);
    const hasLead = /^[^:：]{2,30}[:：]\s*\S/.test(
      document.text.slice(leaf.start, Math.min(leaf.end, leaf.start + 34)),
    );
    return hasLead || surroundingsOf(document).label(leaf) || timesNamed(`${classes} ${name} ${parent?.name}`, column);
  });
}

function kindsIn(document: Document, column: Column): [kind: number, node: Node][] {
  const around = surroundingsOf(document);
  return placesFor(document, column)
    .filter(({ flags }) => !(flags & (Flag.chrome | Flag.hidden)))
    .map((node) => [mix(hashText(elementOf(node).tag, around.kind(node)), around.phrase(around.label(node))), node]);
}

/** Undefined if there are too many kinds to store, and for mail, whose labels may be data. */
export function absenceIn(documents: Document[], column: Column): Absence | undefined {
  if (documents[0]!.kind === "mail") return undefined;
  const kinds = new Set(documents.flatMap((document) => kindsIn(document, column).map(([kind]) => kind)));
  const named = Math.max(...documents.map(({ markup = "" }) => timesNamed(markup, column)));
  return kinds.size > MAX_KINDS ? undefined : { kinds: [...kinds], named };
}

export function newPlaces(document: Document, column: Column, { kinds }: Absence): Node[] {
  const known = new Set(kinds);
  return kindsIn(document, column).flatMap(([kind, node]) => (known.has(kind) ? [] : node));
}

/** For an excerpt, which shows few places: whether it has a new one, or the page's markup names the column more often. */
export function mayHaveTurnedUp(excerpt: Document, markup: string, column: Column, absence: Absence): boolean {
  return timesNamed(markup, column) > absence.named || newPlaces(excerpt, column, absence).length > 0;
}

/** For a value that is missing: what could be it, in texts that stand where the template never had one. */
export function newValues(document: Document, column: Column, template: Template): Span[] {
  const type = strictTypeOf(column);
  return newTexts([template], document).flatMap((leaf) =>
    type ? mentionsIn(document, leaf, type).filter(isStrong) : spanOf(document, leaf),
  );
}
