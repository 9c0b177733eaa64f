// The elements around a fragment, which an excerpt puts back as the samples had them.
import { escapeAttribute } from "entities/escape";
import { type Document, Flag, type Node } from "../../document/tree.ts";
import { firstPast } from "../../util/collections.ts";

/** How many elements above those that a fragment touches the cues look at: for their tags, classes and names. */
const REACH = { tags: 2, classes: 2, names: 1 };

/** The elements that are open at an offset, innermost first. */
export function openAt({ nodes, body }: Document, offset: number): Node[] {
  const isPast = (node: Node) =>
    node.depth <= body.depth ? node.index > body.index : node.offset >= offset || node.start > body.end;
  const open: Node[] = [];
  for (let node = nodes[firstPast(nodes, isPast)]?.parent; node && node.depth > body.depth; node = node.parent) {
    if (node.offset < offset) open.push(node);
  }
  return open;
}

const withoutNumbers = (name: string) => name.replace(/\d+/g, "0");

/** The start tags of the elements around a fragment, as far as cues look at them or an end tag could close them. */
export function startTags(samples: Document[], from: string, to: string): string {
  const having = samples.filter(({ markup }) => markup!.includes(from));
  const chains = having.map((sample) => openAt(sample, sample.markup!.indexOf(from)));
  const [first, open] = [having[0]!, chains[0]!];
  const alike = chains.filter((chain) => chain[0]?.path === open[0]?.path);
  const stillOpen = openAt(first, first.markup!.indexOf(to, first.markup!.indexOf(from) + 1));
  const touched = open.filter((node) => !stillOpen.includes(node)).length + 1;
  const [tags, left] = [new Set<string>(), { ...REACH }];
  const kept = open.map((node, level) => {
    // What differs between samples is data, and is not stored.
    const shared = (read: (node: Node) => string) =>
      alike.every((chain) => read(chain[level]!) === read(node)) ? escapeAttribute(read(node)) : undefined;
    const isTouched = level < touched;
    let attributes = node.flags & ~node.parent!.flags & Flag.plainlyHidden ? " hidden" : "";
    if (node.classes && (isTouched || left.classes-- > 0)) {
      const all = isTouched ? shared(({ classes }) => classes) : undefined;
      attributes += ` class="${all ?? shared(({ classes }) => withoutNumbers(classes.trim().split(/\s/)[0]!)) ?? "_"}"`;
    }
    if ((node.id || node.name) && (isTouched || left.names-- > 0)) {
      attributes += ` id="${shared(({ id, name }) => withoutNumbers(id || name)) ?? "_"}"`;
    }
    const isNeeded = attributes || level < touched + REACH.tags || !tags.has(node.tag);
    tags.add(node.tag);
    return isNeeded ? `<${node.tag}${attributes}>` : "";
  });
  return kept.reverse().join("");
}
