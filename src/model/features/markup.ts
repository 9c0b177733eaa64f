import { type Document, elementOf, Flag, type Node } from "../../document/tree.ts";
import { wordingOf } from "../../template/personal.ts";
import { surroundingsOf } from "../../template/surroundings.ts";
import { entry } from "../../util/collections.ts";
import { hashText } from "../../util/hash.ts";
import { type Bag, bagOf } from "./bag.ts";
import { addStems, phrasesOf } from "./words.ts";

const LEVELS = { tags: 3, names: 5, outer: 12 };
const LINK = /^(\w+:)?(?:\/\/[^/]*)?([^?#]*\/(?=[^?#]))?[^?#]*(\?[^#]*)?/;
const MAX = { name: 120, outerName: 50, heading: 60 };

/** The bags that depend on a node's place alone. Each is made once, and shared by all the fields that have it. */
export class Markup {
  private readonly document: Document;
  private readonly tagsByPath = new Map<number, Bag>();
  private readonly wordsByNode = new Map<Node, Bag>();
  private readonly outerWordsByNode = new Map<Node | undefined, Bag>();
  private readonly wordsByHeading = new Map<Node | undefined, Bag>();
  private readonly phrasesByName = new Map<string, number[]>();

  constructor(document: Document) {
    this.document = document;
  }

  /** The tags that hold a node, each alone and with those below it. */
  tags(node: Node): Bag {
    const element = elementOf(node);
    return entry(this.tagsByPath, element.path, () => {
      let path = 0;
      return bagOf(lineageOf(element, LEVELS.tags), (into, { tag }) => {
        path = hashText(tag, path + 1);
        into.push(hashText(tag));
        into.push(path);
      });
    });
  }

  /** The words by which the markup names a node and what is close around it. The closest name counts twice. */
  classWords(node: Node): Bag {
    const [element, icon] = [elementOf(node), this.document.leaves[node.firstLeaf]?.name ?? ""];
    return entry(this.wordsByNode, icon ? node : element, () => {
      const [inner, outer] = lineageOf(element, LEVELS.names).filter(isNamed);
      const names = [icon, sectionOf(element)];
      for (const named of [inner, inner, outer]) if (named) names.push(named.classes, named.id, named.name);
      return bagOf(names, (into, name) => {
        if (name) for (const stem of this.phrasesOf(name)) into.push(stem);
      });
    });
  }

  /** The words that name the elements around a node, but for those in `classWords`. */
  outerWords(node: Node): Bag {
    const named = lineageOf(elementOf(node), LEVELS.outer).filter(isNamed).slice(2, 6);
    return entry(this.outerWordsByNode, named[0], () =>
      bagOf(named, (into, { classes, id, name }) => {
        for (const word of this.phrasesOf(`${classes.slice(0, MAX.outerName)} ${id} ${name}`)) into.push(word);
      }),
    );
  }

  headingWords(node: Node): Bag {
    const heading = surroundingsOf(this.document).heading(node);
    return entry(this.wordsByHeading, heading, () =>
      bagOf(heading ? [heading] : [], (into, { start, end }) =>
        addStems(into, wordingOf(this.document).slice(start, Math.min(end, start + MAX.heading)), true),
      ),
    );
  }

  private phrasesOf(name: string): number[] {
    return entry(this.phrasesByName, name, () => phrasesOf(name.slice(0, MAX.name)));
  }
}

/** A link to `/authors/ada` or `?brand=acme` says what its text is. The last step of the path is only the text again. */
export function sectionOf(element: Node): string {
  const link = element.flags & Flag.link && lineageOf(element, LEVELS.names).find(({ tag }) => tag === "a")?.link;
  const [, scheme = "", steps = "", query = ""] = (link && LINK.exec(link)) || [];
  return `${steps} ${query.replace(/=[^&]*/g, "")} ${scheme.startsWith("http") ? "" : scheme}`.trim();
}

export function isNamed({ classes, id, name }: Node): boolean {
  return classes !== "" || id !== "" || name !== "";
}

/** An element and those around it, from the inside out. */
function lineageOf(element: Node, levels: number): Node[] {
  const lineage = [element];
  for (let outer = element.parent; outer && lineage.length < levels; outer = outer.parent) lineage.push(outer);
  return lineage;
}
