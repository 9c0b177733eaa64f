// Chooses the landmarks: the start tags of small elements that hold what the rules need in all the samples.

import { type Document, Flag, isLeaf, type Node, type Range } from "../../document/tree.ts";
import { add, maxBy, tally } from "../../util/collections.ts";
import { walk } from "./elements.ts";
import type { Needs } from "./needs.ts";

const MAX_LENGTH = 120;
/** A spelling stops after a tag's name, a class, an attribute, a tag or a word. */
const STOP = /^<[\w-]+\s|\w["' ]|>|(?<=>[^<>]*)[a-z]{2}(?![\w&])/gi;
/** Bytes beyond ASCII depend on the encoding, line ends on who saved the page, and numbers are data. */
const UNFIT = /[^ -~]|\d{4}|(?<=>\W*)\d|(?<=>[^<]*)</;

/** What an element costs beyond its bytes: those around it can no longer be emptied. */
const ELEMENT_BYTES = 200;

/** With the ways to know it again, shortest first. */
type Element = Range & { spellings: string[] };

/** Inner ones first. */
function elementsOf({ markup = "" }: Document): Element[] {
  const elements: Element[] = [];
  walk(markup, (start, end) => {
    const opening = markup.slice(start, start + MAX_LENGTH).split(UNFIT, 1)[0]!;
    const spellings = Array.from(opening.matchAll(STOP), (stop) => opening.slice(0, stop.index + stop[0].length));
    elements.push({ start, end, spellings });
  });
  return elements;
}

/** The elements around a node. A shown text has the offset of the tag that ends it. */
function elementsAround(elements: Element[], node: Node): Element[] {
  const offset = node.offset + Number(!isLeaf(node) || (node.flags & (Flag.embedded | Flag.title)) > 0);
  return elements.filter(({ start, end }) => start < offset && offset <= end);
}

/** `spare` is how many bytes may be read around a value without need, since the next page may have more beside it. */
export function landmarkChooser(samples: Document[]): (needs: Needs[], spare: number) => string[] {
  const pages = samples.map(elementsOf);
  const having = tally(pages.flatMap((elements) => [...new Set(elements.flatMap(({ spellings }) => spellings))]));
  const bytes = new Map<string, number>();
  for (const element of pages.flat()) {
    // What only one sample has may be data.
    element.spellings = element.spellings.filter((tag) => having.get(tag)! >= Math.max(2, pages.length / 2));
    for (const tag of element.spellings)
      add(bytes, tag, (element.end - element.start + ELEMENT_BYTES) / having.get(tag)!);
  }
  // One that some samples lack must save much.
  const cheapest = (tags: string[], spare = 0) =>
    maxBy(tags, (tag) => -Math.max(spare, bytes.get(tag)!) / having.get(tag)! ** 3);

  return (needs, spare) => {
    const landmarks = new Set<string>();
    const isKept = ({ spellings }: Element) => spellings.some((tag) => landmarks.has(tag));
    const aroundAll = (part: keyof Needs) =>
      needs.flatMap((each, at) => [...new Set(each[part])].map((node) => elementsAround(pages[at]!, node)));
    const keep = (around: Element[], spare: number, most = Infinity) => {
      const outermostFirst = around.flatMap(({ spellings }) => cheapest(spellings) ?? []).reverse();
      const tag = !around.some(isKept) && cheapest(outermostFirst, spare);
      if (tag && bytes.get(tag)! <= most) landmarks.add(tag);
    };
    for (const around of aroundAll("nodes")) keep(around, spare);
    for (const around of aroundAll("words")) keep(around, 0, 2 * spare);
    // A tag that the samples have only in what is kept costs nothing, and shows a value that turns up elsewhere.
    const leftOut = new Set(
      pages.flatMap((elements) => outside(elements, isKept).flatMap(({ spellings }) => spellings)),
    );
    for (const around of aroundAll("marks")) {
      const tag = around.flatMap(({ spellings }) => spellings).find((each) => !leftOut.has(each));
      if (tag) landmarks.add(tag);
    }
    // A slice of a page would keep all of it in memory.
    return structuredClone([...landmarks]);
  };
}

function outside(elements: Element[], isKept: (element: Element) => boolean): Element[] {
  let from = Infinity;
  // Backwards, each element comes before those inside it.
  return elements.toReversed().filter((element) => {
    if (element.start < from && isKept(element)) from = element.start;
    return element.start < from;
  });
}
