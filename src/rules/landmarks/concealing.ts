// What lies outside a fragment and yet may hide it or strike it out: a style sheet, or an element around it.
import { TreeBuilder } from "../../document/builder.ts";
import { readHtml } from "../../document/html.ts";
import { type StyleSheet, styleSheetOf } from "../../document/style-sheet.ts";
import { CONCEALING_WORDS } from "../../document/styles.ts";
import type { Range } from "../../document/tree.ts";
import { firstPast, memoize } from "../../util/collections.ts";
import { matchAt } from "../../util/text.ts";
import type { Markup, Survey } from "./search.ts";

const START_TAG = /<([a-z][\w-]*)(?:"[^"]*"|'[^']*'|[^<>"'])*>/iy;
const VOID = /^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr|html|body|path|use|svg)$/i;
/** How far back from a telling word its tag may start. */
const LOOK_BACK = 2000;
/** A page with more is left to the full read. */
const MAX_AROUND = 16;

/** The page's style sheets, as the reader would take them. */
export function stylesOf({ view }: Markup, { styles }: Survey): string[] {
  return styles.flatMap(({ start, end }) => readHtml(view.slice(start, end), new TreeBuilder()).styles);
}

/** Matches in the start tag of every element on which concealing may depend. */
const tellingFor = memoize(({ names }: StyleSheet) => new RegExp([CONCEALING_WORDS, ...names].join("|"), "gi"));

/** For each fragment, the start tags of the telling elements that are open where it begins. */
export function tellingAround(view: string, survey: Survey, styles: string[]): string[] | undefined {
  const { ranges, rawTexts } = survey;
  const around = ranges.map((): string[] => []);
  const before = view.slice(0, ranges.at(-1)?.start ?? 0);
  const starts = [...survey.strikes, ...tagsWith(tellingFor(styleSheetOf(styles)), before, rawTexts)];
  for (const start of starts.sort((a, b) => a - b)) {
    const [tag, name] = matchAt(START_TAG, before, start) ?? [];
    if (!tag || VOID.test(name!)) continue;
    const end = endOfElement(before, name!, start + tag.length, rawTexts);
    for (const [at, range] of ranges.entries())
      if (range.start > start && range.start <= end && around[at]!.push(tag) > MAX_AROUND) return undefined;
  }
  return around.map((tags) => tags.join(""));
}

/** Where the start tags begin in which a pattern matches. */
function tagsWith(pattern: RegExp, view: string, rawTexts: Range[]): number[] {
  const starts: number[] = [];
  for (let match = matchAt(pattern, view, 0); match; ) {
    const at = match.index;
    let next = rawTextAt(rawTexts, at)?.end;
    if (next === undefined) {
      const from = Math.max(0, at - LOOK_BACK);
      const start = from + Math.max(0, view.slice(from, at).lastIndexOf("<"));
      next = Math.max(at + 1, start + (matchAt(START_TAG, view, start)?.[0].length ?? 0));
      if (next > at + 1) starts.push(start);
    }
    match = matchAt(pattern, view, next);
  }
  return starts;
}

function rawTextAt(rawTexts: Range[], offset: number): Range | undefined {
  const range = rawTexts[firstPast(rawTexts, ({ end }) => end > offset)];
  return range && range.start <= offset ? range : undefined;
}

/** Where the end tag stands, or else the end of the view. */
function endOfElement(view: string, name: string, from: number, rawTexts: Range[]): number {
  const tags = new RegExp(`</?${name}[\\s/>]`, "gi");
  tags.lastIndex = from;
  for (let open = 1, tag = tags.exec(view); tag; tag = tags.exec(view)) {
    if (!rawTextAt(rawTexts, tag.index)) open += tag[0][1] === "/" ? -1 : 1;
    if (!open) return tag.index;
  }
  return view.length;
}
