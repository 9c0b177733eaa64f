// What can be measured of a link: where it leads from this page, and how it stands in a pager.
import { absolute } from "../../document/read.ts";
import { type Document, derived, Flag, type Node, textOf } from "../../document/tree.ts";
import { TRAIT } from "./traits.ts";

const IMAGE = /\.(?:jpe?g|png|webp|avif|gif)(?:$|[?#])/i;
const DRAWING = /\.(?:svg|gif|ico)(?:$|[?#])/i;
const ARROWS: [RegExp, number][] = [
  [/[<‹«←◀◄❮⟨]/u, 0.2],
  [/[>›»→▶►❯⟩]\s?[>›»|]/u, 0.6],
  [/[›>→▶►❯⟩]/u, 1],
  [/»/u, 0.8],
];
/** How a link's numbers differ from those of the page's own address. */
const STEP = { next: 1, second: 0.85, further: 0.6, added: 0.45, back: 0.2 };

const MAX_PAGE_NUMBER_LENGTH = 7;

const numbersIn = (url: string) => (url.match(/\d+/g) ?? []).map(Number);
const withoutOrigin = (url: string) => url.replace(/^\w+:\/\/[^/]*|#.*/g, "");
const hostIn = (url: string) => /\/\/(?:www\.)?([^/]*)/.exec(url)?.[1];

const ownAddress = derived(({ baseUrl = "" }: Document) => {
  const path = withoutOrigin(baseUrl);
  return { host: hostIn(baseUrl), path, numbers: numbersIn(path), words: new Set(path.match(/[a-z]+/gi)) };
});

export function measureLink(into: Float64Array, document: Document, node: Node): void {
  const url = absolute(node.link, document.baseUrl) ?? node.link;
  const [own, path] = [ownAddress(document), withoutOrigin(url)];
  const anchor = textOf(document, node).slice(0, 200);
  const words = new Set(path.match(/[a-z]+/gi));
  const shared = [...own.words].filter((word) => words.has(word)).length;
  into[TRAIT.picture] = DRAWING.test(url) ? 0.3 : node.tag === "img" ? 1 : IMAGE.test(url) ? 0.7 : 0;
  into[TRAIT.sameHost] = Number(hostIn(url) === own.host);
  into[TRAIT.keepsPath] = own.words.size ? shared / own.words.size : 0.9;
  into[TRAIT.newPathWords] = Math.min(1, (words.size - shared) / 8);
  into[TRAIT.selfLink] = Number(path === own.path);
  into[TRAIT.pageStep] = stepOf(own.numbers, numbersIn(path));
  into[TRAIT.anchorLength] = Math.log1p(anchor.length) / Math.log(200);
  into[TRAIT.arrow] = ARROWS.find(([pattern]) => pattern.test(anchor))?.[1] ?? 0;
  into[TRAIT.pagerPlace] = pagerPlaceOf(document, node, anchor);
}

const pathOf = (document: Document, link: string) => withoutOrigin(absolute(link, document.baseUrl) ?? link);
const numberIn = (text: string) => Number(/^\W*(\d{1,5})\W*$/.exec(text)?.[1]);

/** Whether a link leads to this very page, or to one that the pager lists before it. */
export const leadsBack = (document: Document, link: string): boolean => pathsBack(document).has(pathOf(document, link));

const pathsBack = derived((document: Document) => {
  const { path, numbers } = ownAddress(document);
  const shown = document.leaves
    .filter(({ start, end }) => end - start <= MAX_PAGE_NUMBER_LENGTH)
    .map((leaf) => ({ leaf, number: numberIn(textOf(document, leaf)) }))
    .filter(({ number }) => number >= 0);
  // A site may count its pages down. Its pager then does too, and none of its links is taken here.
  const earlier: Node[] = [];
  for (const [at, { number }] of shown.entries()) {
    if (!numbers.includes(number) || shown[at - 1]?.number !== number - 1) continue;
    for (let back = at - 1; back >= 0 && shown[back]!.number < shown[back + 1]!.number; back--)
      earlier.push(shown[back]!.leaf);
  }
  const paths = earlier
    .flatMap(({ parent }) => parent!.link || parent!.parent?.link || [])
    .map((link) => pathOf(document, link));
  return new Set([path, ...paths.filter((each) => stepOf(numbers, numbersIn(each)) <= STEP.back)]);
});

function stepOf(own: number[], linked: number[]): number {
  const added = [...linked];
  const gone = own.filter((number) => !added.includes(number) || !added.splice(added.indexOf(number), 1));
  if (!added.length) return gone.length ? STEP.back : 0;
  if (!gone.length) return added.includes(2) ? STEP.second : STEP.added;
  if (gone.some((number) => added.includes(number + 1))) return STEP.next;
  return gone.length > 1 ? 0 : Math.max(...added) > gone[0]! ? STEP.further : STEP.back;
}

/** 1 for the number after the current page's, which is no link or looks different. Less for the rest of a pager. */
function pagerPlaceOf(document: Document, node: Node, anchor: string): number {
  const before = document.leaves
    .slice(Math.max(0, node.firstLeaf - 3), node.firstLeaf)
    .findLast((leaf) => numberIn(textOf(document, leaf)) >= 0);
  if (!(numberIn(anchor) >= 0)) return before ? 0.6 : 0;
  if (!before || numberIn(textOf(document, before)) !== numberIn(anchor) - 1) return 0.2;
  const lookOf = (leaf: Node) =>
    `${leaf.flags & (Flag.link | Flag.bold)} ${leaf.parent!.classes} ${leaf.parent!.parent!.classes}`;
  return lookOf(before) === lookOf(document.leaves[node.firstLeaf]!) ? 0.35 : 1;
}
