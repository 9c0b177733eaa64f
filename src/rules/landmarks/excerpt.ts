import { buildDocument, hostOf, type ReadOptions } from "../../document/read.ts";
import { siteOf } from "../../document/site.ts";
import { CUT, type Document, HIDDEN, leafAt, type Node, readRest, STRUCK, UNSEEN_NTH } from "../../document/tree.ts";
import type { Fragment } from "../rule.ts";
import { stylesOf, tellingAround } from "./concealing.ts";
import { findFragments, type Markup } from "./search.ts";

export interface Excerpt {
  document: Document;
  /** For each fragment, the path at which it stopped. */
  ends: number[];
}

/** Gives the fragments of a page to the reader, each inside the elements that stood around it in the samples. */
export function readExcerpt(
  markup: Markup,
  fragments: Fragment[],
  url: string | undefined,
  options: ReadOptions,
): Excerpt | undefined {
  const found = findFragments(markup.view, fragments);
  if (!found) return undefined;
  const styles = stylesOf(markup, found);
  const around = tellingAround(markup.view, found, styles);
  if (!around) return undefined;
  const root = found.root ? markup.decode(found.root.start, found.root.end) : "";
  const parts = found.ranges.map(
    ({ start, end }, at) => `${fragments[at]!.inside}${CUT}${markup.decode(start, end)}${CUT}`,
  );
  // The tree has no place for a second <body>, so it only closes what the fragment leaves open.
  const read = (outer: string[]) =>
    buildDocument(
      { html: root + parts.map((part, at) => `<body>${outer[at] ?? ""}${part}</body>`).join(""), styles },
      url,
      options,
    );
  const document = read([]);
  if (around.some(Boolean) && concealedIn(read(around)) !== concealedIn(document)) return undefined;
  readRest(document);
  document.isExcerpt = true;
  document.context.site = siteOf(markup.view, hostOf(url));
  const cuts: Node[] = [];
  for (let at = document.text.indexOf(CUT); at >= 0; at = document.text.indexOf(CUT, at + 1)) {
    cuts.push(leafAt(document, at));
  }
  // A fragment that stops inside a comment or a script swallows what follows.
  if (cuts.length !== 2 * fragments.length) return undefined;
  for (let at = 0; at < cuts.length; at += 2) forgetPositions(cuts[at]!);
  for (const child of document.nodes[0]!.children[1]!.children) if (child.tag !== "title") child.nth = UNSEEN_NTH;
  return { document, ends: fragments.map((_, at) => cuts[2 * at + 1]!.path) };
}

/** How many siblings came before a cut is not known. */
function forgetPositions(cut: Node): void {
  for (let around = cut.parent; around?.parent; around = around.parent) {
    for (const child of around.children) child.nth = UNSEEN_NTH;
  }
}

function concealedIn({ leaves, body }: Document): string {
  return leaves
    .slice(0, body.endLeaf)
    .map(({ flags }) => flags & (HIDDEN | STRUCK))
    .join();
}
