// Ties a document's markup to the engine's text, so that a click or a highlight means the same place in both.
import { escapeText } from "entities";
import { Parser } from "htmlparser2";
import type { Preview } from "../../api/review.ts";
import { type Document, elementOf, Flag, type Node, textOf } from "../../document/tree.ts";
import type { Opened } from "./read.ts";

/** Text between two tags, and its stretch of the markup. */
interface Run {
  text: string;
  from: number;
  to: number;
  tag: string | undefined;
}

const UNSEEN = /[\s\p{Cf}]|\u034f/gu;
/** Stretches that the reader keeps letter for letter. Between them it drops or joins spaces. */
const VERBATIM = /(?:(?!\u034f)[^\s\p{Cf}]| (?!\u034f)(?=[^\s\p{Cf}])(?<=[^\s\p{Cf}] )(?<!\u034f ))+/gu;

const lettersOf = (text: string) => text.replace(UNSEEN, "");

export function previewOf({ content, document }: Opened): Preview {
  const title = document.leaves.find(({ flags }) => flags & Flag.title);
  return {
    html: content.html ? markHtml(content.html, document) : markPlainText(content.text ?? "", document),
    text: document.text,
    leaves: document.leaves.map(({ start, end }) => [start, end]),
    title: title ? { start: title.start, end: title.end } : null,
    embedded: document.leaves
      .filter(({ flags }) => flags & (Flag.embedded | Flag.alternative))
      .map((leaf) => ({ name: embeddedName(leaf), start: leaf.start, end: leaf.end })),
  };
}

function embeddedName(leaf: Node): string {
  const names: string[] = [];
  for (let node = leaf.parent; node && node.flags & Flag.embedded; node = node.parent) names.unshift(node.tag);
  return names.slice(-4).join(" › ") || leaf.parent!.tag;
}

function markPlainText(text: string, document: Document): string {
  return `<pre>${text.replace(/[^\t\n\r]+/g, marker(document, 0))}</pre>`;
}

/** The leaves are a subsequence of the runs: the reader leaves out scripts, options and the like. */
function markHtml(html: string, document: Document): string {
  const runs = runsOf(html);
  const parts: string[] = [];
  let [next, copied] = [0, 0];
  for (const leaf of document.leaves.slice(0, document.body.endLeaf)) {
    if (leaf.flags & Flag.alternative) continue;
    const letters = lettersOf(textOf(document, leaf));
    const { tag } = elementOf(leaf);
    let taken: Run[] = [];
    while (letters && !taken.length && next < runs.length) {
      if ((runs[next]!.tag ?? "body") === tag) taken = runsSpelling(letters, runs, next);
      next += taken.length || 1;
    }
    const mark = marker(document, leaf.start);
    for (const { text, from, to } of taken) {
      parts.push(html.slice(copied, from), mark(text));
      copied = to;
    }
  }
  return parts.join("") + html.slice(copied);
}

/** One leaf is several runs where a comment or a `<wbr>` parts its text. */
function runsSpelling(letters: string, runs: Run[], first: number): Run[] {
  let spelt = 0;
  for (let at = first; at < runs.length; at++) {
    const more = lettersOf(runs[at]!.text);
    if (!letters.startsWith(more, spelt)) break;
    spelt += more.length;
    if (spelt === letters.length) return runs.slice(first, at + 1);
  }
  return [];
}

/** Wraps consecutive pieces of the document's text from `offset` on, and keeps the spaces between them as they are. */
function marker({ text }: Document, offset: number): (raw: string) => string {
  let reached = offset;
  return (raw) => {
    let [marked, copied] = ["", 0];
    for (const { 0: piece, index } of raw.matchAll(VERBATIM)) {
      const at = text.indexOf(piece, reached);
      const escaped = escapeText(piece);
      marked +=
        raw.slice(copied, index) + (at < 0 ? escaped : `<gleaner-text data-at="${at}">${escaped}</gleaner-text>`);
      copied = index + piece.length;
      if (at >= 0) reached = at + piece.length;
    }
    return marked + raw.slice(copied);
  };
}

function runsOf(html: string): Run[] {
  const runs: Run[] = [];
  const tags: string[] = [];
  let run: Run | undefined;
  const endRun = () => {
    if (run && lettersOf(run.text)) runs.push(run);
    run = undefined;
  };
  const parser = new Parser({
    ontext(text) {
      // A browser, like the reader, looks through <tbody>.
      run ??= {
        text: "",
        from: parser.startIndex,
        to: 0,
        tag: tags.findLast((tag) => !/^(?:t?body|html|head)$/.test(tag)),
      };
      run.text += text;
      run.to = parser.endIndex + 1;
    },
    onopentagname(tag) {
      endRun();
      tags.push(tag);
    },
    onclosetag() {
      endRun();
      tags.pop();
    },
    oncomment: endRun,
    onend: endRun,
  });
  parser.end(html);
  return runs;
}
