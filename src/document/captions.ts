// Decides where `alt`, `title` and `aria-label` stand in for text. Most only name an icon or describe a picture.
import { type Entry, MAX_NAME } from "./attributes.ts";
import { Gap, type TreeBuilder } from "./builder.ts";
import { Flag, type Node } from "./tree.ts";

const MAX_CAPTION = 300;
/** A rating or a count, as in `4.5 out of 5` or `Rated 4 stars`. An image's description may have any number in it. */
const FIGURE = { image: /^\d(?:[.,]\d+)?(?:[ /].{0,20})?$/, other: /^\D{0,20}\d/ };
const NO_VALUES = new Set(["a", "input", "link", "meta"]);

export class Captions {
  private readonly builder: TreeBuilder;
  private readonly others: Entry[];
  /** The last caption without a text after it, and whether it follows a label with a colon. */
  private waiting: { text: string; leaves: number; isLabelled: boolean } | undefined;

  constructor(builder: TreeBuilder, others: Entry[]) {
    this.builder = builder;
    this.others = others;
  }

  /** Takes the caption of the element that is about to be closed. */
  add(node: Node, text: string): void {
    const { builder } = this;
    if (node.flags & Flag.chrome || text.length > MAX_CAPTION) return;
    const leaves = builder.leaves.length;
    if (node.firstLeaf === leaves && text.length <= MAX_NAME && !NO_VALUES.has(node.tag)) {
      if (FIGURE[node.tag === "img" ? "image" : "other"].test(text)) {
        this.write(text);
        return;
      }
      if (!(node.flags & Flag.link)) this.waiting = { text, leaves, isLabelled: /[:：]/.test(builder.lineEnd) };
    }
    this.others.push({
      name: node.tag,
      content: text,
      offset: node.offset,
      classes: node.classes || node.parent!.classes,
    });
  }

  /** A caption is the value where a labelled line, or a cell of data, would else end without one. */
  endLine(isEmptyCell: (node: Node) => boolean): void {
    const { builder, waiting } = this;
    if (waiting?.leaves !== builder.leaves.length) return;
    if (isEmptyCell(builder.current)) this.write(waiting.text);
    else if (waiting.isLabelled && builder.lineEnd) {
      builder.open("caption-text");
      this.write(waiting.text);
      builder.close();
    }
  }

  forget(): void {
    this.waiting = undefined;
  }

  private write(text: string): void {
    this.builder.separate(Gap.space);
    this.builder.write(text, Flag.alternative);
    this.builder.separate(Gap.space);
  }
}
