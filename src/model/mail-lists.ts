// A mail's markup seldom marks a list, and plain text never does. Its items are known by standing close and being written alike.
import { type Document, Flag, type Span, textOf } from "../document/tree.ts";
import { keysFor } from "../locale/words.ts";
import { valueKey } from "../rules/locate.ts";
import { allMentions, isStrong, lineAround, STRONG } from "../template/mentions.ts";
import { groupBy } from "../util/collections.ts";
import { fold, lazy } from "../util/text.ts";

/** How many texts may stand between two items. Weak ones must be neighbours. */
const REACH = { strong: 14, weak: 4 };
const titles = lazy(() => keysFor("name", "titles"));

const gapBetween = (a: Span, b: Span) => Math.abs(a.node.firstLeaf - b.node.firstLeaf);

/** Cuts a list of mentions off where it strays into other text, and adds the like mentions beside its items. */
export function completeList(document: Document, picked: Span[]): Span[] {
  const [first] = picked;
  if (!first?.mention || first.node.flags & (Flag.embedded | Flag.title)) return picked;
  const model = writingOf(document, first);
  const isAlike = (span: Span, beside: Span) =>
    span.node.path === first.node.path &&
    span.node.flags === first.node.flags &&
    caseOf(span) === caseOf(first) &&
    (isListedAfter(document, beside, span) ||
      isListedAfter(document, span, beside) ||
      writingOf(document, span) === model) &&
    (span.mention!.strength >= Math.min(STRONG, first.mention!.strength) ||
      model.startsWith("#") ||
      isListedAfter(document, beside, span) ||
      isCaptionedAlike(document, span, beside)) &&
    gapBetween(span, beside) <=
      (isStrong(span) || /\p{L}/u.test(model) || isCaptionedAlike(document, span, beside) ? REACH.strong : REACH.weak);
  const all = allMentions(document, first.mention.type);
  const list = [first];
  for (const span of all.filter(({ start }) => start > first.start)) {
    const isPicked =
      picked.includes(span) && !isPlainLine(span) && (isStrong(span) || gapBetween(span, list.at(-1)!) <= REACH.weak);
    if (isPicked || isAlike(span, list.at(-1)!)) list.push(span);
  }
  for (const span of all.filter(({ start }) => start < first.start).reverse())
    if (isAlike(span, list[0]!)) list.unshift(span);
  const inFull = list.map((span) => all.find((other) => isStrong(other) && goesOnFrom(other, span)) ?? span);
  return [...groupBy(inFull, valueKey).values()].map(([span]) => span!);
}

/** "Hello Ada" greets the Ada Fenn who is named further down. */
const goesOnFrom = (full: Span, { text, mention }: Span) =>
  mention!.type === "person-name" && !text.includes(" ") && fold(full.text).startsWith(`${fold(text)} `);

/** Each item may have its own "Passenger" above it, or its own "Ticket number" below. */
function isCaptionedAlike(document: Document, a: Span, b: Span): boolean {
  const wordsAt = ({ node }: Span, offset: number) => {
    const leaf = document.leaves[node.firstLeaf + offset];
    return leaf && /^\p{L}{3}[\p{L} ]*/u.exec(textOf(document, leaf))?.[0];
  };
  return [-1, 1].some((offset) => wordsAt(a, offset) && wordsAt(a, offset) === wordsAt(b, offset));
}

/** All the lines of a plain text, like the paragraphs of a letter, are siblings without being a list. */
const isPlainLine = ({ node }: Span) => node.parent!.parent!.tag === "body";

const caseOf = ({ text }: Span) => `${text === text.toUpperCase()} ${text.includes("/")}`;

/** What stands before a value on its line, without what differs from item to item. */
function writingOf(document: Document, { start, node }: Span): string {
  const lead = document.text.slice(lineAround(document, start).start, start);
  const words = lead
    .replace(/\d+/g, "#")
    .split(/[\s.]+/)
    .filter((word) => word && !titles().has(fold(word)));
  const cell = node.parent!.tag === "td" ? node.parent!.nth : 0;
  return `${words.join(" ")} ${cell}`;
}

function isListedAfter({ text }: Document, earlier: Span, later: Span): boolean {
  const between = text.slice(earlier.end, later.start);
  const rest = between.split(/[\s.]+/).filter((word) => word && !titles().has(fold(word.replace(/\W/g, ""))));
  return earlier.end < later.start && !between.includes("\n") && /[,;&]/.test(between) && !/\p{L}/u.test(rest.join(""));
}
