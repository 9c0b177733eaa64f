// Empties the elements that neither have a landmark nor hold one, and gives what is left of the page to the reader.

import { TreeBuilder } from "../../document/builder.ts";
import { bufferOf, decodeAs, type Encoded, encodingOf } from "../../document/decode.ts";
import { readHtml } from "../../document/html.ts";
import { buildDocument, hostOf, type ReadOptions } from "../../document/read.ts";
import { siteOf } from "../../document/site.ts";
import { CUT, type Document, type Range } from "../../document/tree.ts";
import { memoize } from "../../util/collections.ts";
import type { Selection } from "../rule.ts";
import { pastTag, walk } from "./elements.ts";

/** A page that is not yet decoded. */
export interface Markup {
  /** A character for each byte, so that ASCII can be searched for. */
  view: string;
  /** Turns pieces of the view into text. */
  decode(pieces: string): string;
}

/** In these, the bytes of `<` need not mean it. */
const UNSEARCHABLE = /^(?:UTF-16|ISO-2022)/;
/** What an emptied element holds. It has a word, so that a search for a text's neighbour stops there. */
const LEFT_OUT = `${CUT}x${CUT}`;
/** The start of a text, or of a caption with a figure, which stands in for one. */
const TEXT = />\s*[^<\s]|(?:aria-label|alt|title)="[^"\d]{0,20}\d|datetime=/;

export function markupOf({ body, contentType }: Encoded): Markup | undefined {
  if (typeof body === "string") return { view: body, decode: (pieces) => pieces };
  const encoding = encodingOf(body, contentType);
  const view = UNSEARCHABLE.test(encoding) ? undefined : bufferOf(body)?.toString("latin1");
  return view ? { view, decode: (pieces) => decodeAs(encoding, Buffer.from(pieces, "latin1")) } : undefined;
}

const patternOf = memoize(
  ({ landmarks }: Selection) =>
    new RegExp(["<title", "<base", ...landmarks].map((tag) => tag.replace(/\W/g, "\\$&")).join("|"), "iy"),
);

/** The elements to leave out, and the page's style sheets. Undefined if the page is not complete. */
function survey(view: string, landmarks: RegExp) {
  const [cuts, styles]: [(Range & { isSilent: boolean })[], Range[]] = [[], []];
  let lastKept = -1;
  const isComplete = walk(view, (start, end, kind) => {
    if (kind === "style") styles.push({ start, end });
    landmarks.lastIndex = start;
    const isKept = landmarks.test(view);
    if (isKept) lastKept = start;
    else if (lastKept > start || kind === "unclosed") return;
    while (cuts.length && cuts[cuts.length - 1]!.start > start) cuts.pop();
    if (!isKept) cuts.push({ start, end, isSilent: kind !== "closed" });
  });
  return isComplete ? { cuts, styles, lastKept } : undefined;
}

/** An emptied element keeps its tags, so all that is left has the path and the position that it has in the whole page. */
export function readExcerpt(
  { view, decode }: Markup,
  selection: Selection,
  url: string | undefined,
  options: ReadOptions,
): Document | undefined {
  const found = survey(view, patternOf(selection));
  if (!found) return undefined;
  let [html, from, marks] = ["", 0, 0];
  for (const { start, end, isSilent } of found.cuts) {
    const hasText = !isSilent && TEXT.test(view.slice(start, end));
    html += view.slice(from, isSilent ? start : pastTag(view, start)) + (hasText ? LEFT_OUT : "");
    from = end;
    marks += hasText ? 2 : 0;
    // What follows moves nothing that is read.
    if (hasText && start > found.lastKept) {
      [html, from] = [`${html}</html>`, view.length];
      break;
    }
  }
  const styles = found.styles.flatMap(({ start, end }) => readHtml(view.slice(start, end), new TreeBuilder()).styles);
  const embedded = selection.readsEmbedded && options.embedded;
  const document = buildDocument({ html: decode(html + view.slice(from)), styles }, url, { ...options, embedded });
  document.isExcerpt = true;
  document.context.site = siteOf(view, hostOf(url));
  // Where a mark is lost, the parser took for no element what was taken for one here.
  return document.text.split(CUT).length === marks + 1 ? document : undefined;
}
