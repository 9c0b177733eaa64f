import { TreeBuilder } from "../../document/builder.ts";
import { readHtml } from "../../document/html.ts";
import { buildDocument, hostOf, type ReadOptions } from "../../document/read.ts";
import { siteOf } from "../../document/site.ts";
import { CUT, type Document, leafAt, type Node, readRest, UNSEEN_NTH } from "../../document/tree.ts";
import { hasRoles } from "../checks/roles.ts";
import type { ColumnRules, Fragment, Template } from "../rule.ts";
import { findFragments, type Markup } from "./search.ts";

export interface Excerpt {
  document: Document;
  /** For each fragment, the path at which it stopped. */
  ends: number[];
}

/** Gives the fragments of a page to the reader, each inside the elements that are open around it, which may hide it. */
export function readExcerpt(
  markup: Markup,
  fragments: Fragment[],
  columns: Template["columns"][],
  url: string | undefined,
  options: ReadOptions,
): Excerpt | undefined {
  const found = findFragments(markup.view, fragments);
  if (!found) return undefined;
  let html = found.root ? markup.decode(found.root.start, found.root.end) : "";
  for (const { start, end, around } of found.ranges) {
    const inside = around.map((tag) => markup.decode(tag.start, tag.end)).join("");
    // The tree has no place for a second <body>, so it only closes what the fragment leaves open.
    html += `<body>${inside}${CUT}${markup.decode(start, end)}${CUT}</body>`;
  }
  const styles = found.styles.flatMap(
    ({ start, end }) => readHtml(markup.view.slice(start, end), new TreeBuilder()).styles,
  );
  // Scripts that happen to lie in a fragment are dear to read.
  const rules = columns.flatMap(Object.values).flatMap((stored: ColumnRules) => stored.rules);
  const needsData = rules.some(({ path }) => /^\/html\/head\/(?!title)/.test(path));
  const embedded = needsData || rules.some(({ baseline }) => hasRoles(baseline?.type ?? "") && baseline!.copies.length);
  const document = buildDocument({ html, styles }, url, embedded ? options : { ...options, embedded });
  if (needsData) readRest(document);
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
