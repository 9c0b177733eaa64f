import type { Handler } from "htmlparser2";
import { emptyHead, type Head, MAX_NAME, noteMetadata, readAttributes } from "./attributes.ts";
import { Gap, type TreeBuilder } from "./builder.ts";
import { Captions } from "./captions.ts";
import { isBeacon, pictureOf } from "./images.ts";
import { decodeEntities, LeanParser } from "./parser.ts";
import { appliesOnDesktop } from "./style-sheet.ts";
import { isCell, TableGrid } from "./tables.ts";
import { tagNamed } from "./tags.ts";
import { Flag, type Node } from "./tree.ts";

/** A whole page may leave these open. */
const OPTIONAL_END = new Set("html head body tbody p li dt dd tr td th".split(" "));
const RAW_TEXTS = new Set(["script", "style", "title"]);

/** Streams HTML into the builder's current element. Only a page gets text from its captions and from `<noscript>`. */
export function readHtml(html: string, builder: TreeBuilder, isPage = false): Head {
  const depth = builder.current.depth;
  const handler = new HtmlHandler(html, builder, isPage);
  handler.parser.run();
  builder.closeTo(depth);
  return handler.head;
}

class HtmlHandler implements Partial<Handler> {
  readonly head = emptyHead();
  readonly parser: LeanParser;
  private readonly html: string;
  private readonly builder: TreeBuilder;
  private readonly floor: number;
  private readonly captions: Captions | undefined;
  /** By depth, the caption of each open element. */
  private readonly captionAt: string[] = [];
  private readonly tables: TableGrid[] = [];
  private pending = "";
  /** How many elements are open inside, and including, one that shows nothing. */
  private unshown = 0;
  private unshownTag = "";
  /** The `type` of a script, the `media` of a style sheet or the label of a drawing. */
  private unshownNote = "";
  /** For each open `<template>` that is shown. */
  private shadowRoots = 0;
  /** The last image, which `<noscript>` may repeat, and the picture of a `<source>`, which the next may lack. */
  private image: Node | undefined;
  private source = "";
  private awaitsLink = false;
  private linkIcon = "";
  /** What the input leaves unfinished, if it turns out to be cut short. */
  private unfinished: Node[] | undefined;
  private leavesOpen = false;
  private hasRoot = false;

  constructor(html: string, builder: TreeBuilder, isPage: boolean) {
    this.parser = new LeanParser(html, this);
    this.html = html;
    this.builder = builder;
    this.floor = builder.current.depth;
    this.captions = isPage ? new Captions(builder, this.head.captions) : undefined;
  }

  ontext(text: string): void {
    if (!this.unshown || this.unshownTag === "title") this.pending += text.length > 1 ? decodeEntities(text) : text;
    else if (RAW_TEXTS.has(this.unshownTag) || this.unshownTag === "svg title") this.pending += text;
  }

  onopentag(tag: string): void {
    if (this.unshown) this.openInUnshown(tag);
    else this.open(tag);
  }

  onclosetag(tag: string): void {
    if (this.parser.isAtEnd) this.noteEnd(tag);
    if (this.unshown) this.closeInUnshown(tag);
    else this.close(tag);
  }

  private open(tag: string): void {
    const { builder, parser } = this;
    const { name, role, flags, gap } = tagNamed(tag);
    if (role === "transparent") {
      if (name === "html") this.head.language ??= parser.attribute("lang");
      if (name === "tbody") this.tables.at(-1)?.startGroup();
      this.hasRoot ||= name === "html" || name === "body";
      return;
    }
    this.flush();
    if (name === "template" && (parser.attribute("shadowrootmode") ?? parser.attribute("shadowroot")))
      this.shadowRoots++;
    else if (role === "unshown" || (name === "noscript" && !this.captions)) {
      this.openUnshown(name);
      return;
    }
    if (gap === Gap.line) this.captions?.endLine(() => false);
    builder.separate(gap);
    // A slot shows its own content only until the host's fills it.
    const node = builder.open(name, name === "slot" && this.shadowRoots ? Flag.hidden : flags);
    this.captionAt[node.depth] = parser.count ? readAttributes(parser, node) : "";
    if (parser.count) noteMetadata(parser, node, this.head);
    if (name === "img") this.readImage(node);
    else if (name === "source") this.source ||= node.parent!.tag === "picture" ? pictureOf(parser) : "";
    else if (name === "a") this.linkIcon = "";
    else if (name === "table") this.tables.push(new TableGrid());
    else if (name === "tr") this.tables.at(-1)?.startRow();
    else if (isCell(node)) this.tables.at(-1)?.place(node, parser.attribute("colspan"), parser.attribute("rowspan"));
    if (isCell(node) || name === "dd") this.captions?.forget();
  }

  private close(tag: string): void {
    const { builder } = this;
    const { name, role, gap } = tagNamed(tag);
    if (role === "transparent") return;
    this.flush();
    // A tag that the input cuts short is closed without ever having been opened.
    if (builder.current.depth === this.floor) return;
    const node = builder.current;
    const isEmpty = node.firstLeaf === builder.leaves.length;
    const isIcon = !node.children.length && (name === "img" || name === "i" || name === "span");
    const caption = this.captionAt[node.depth] || (isEmpty && node.details?.datetime);
    if (caption) this.captions?.add(node, caption);
    if (gap === Gap.line) this.captions?.endLine(this.isEmptyCell);
    if (name === "a" && isEmpty && (node.name || this.linkIcon))
      node.details = { ...node.details, icon: node.name || this.linkIcon };
    builder.close(this.awaitsLink);
    this.awaitsLink = false;
    if (isIcon) this.setIcon(node.name || node.classes.slice(0, MAX_NAME) || builder.icon);
    if (name === "table") this.tables.pop();
    else if (name === "thead") this.tables.at(-1)?.startGroup();
    else if (name === "picture") this.source = "";
    else if (name === "template") this.shadowRoots--;
    builder.separate(gap);
  }

  onend(): void {
    this.noteEnd("body");
    // A text that runs up to the last byte of a page, with no line break after it, was not written that way.
    const endsAbruptly = this.hasRoot && !/[>\n]/.test(this.html.at(-1)!);
    this.head.isCutShort =
      !this.parser.isFinished && (this.captions ? this.leavesOpen || endsAbruptly : this.hasRoot && this.leavesOpen);
    if (this.head.isCutShort) for (const node of this.unfinished!) node.flags |= Flag.unfinished;
  }

  private noteEnd(tag: string): void {
    const { builder } = this;
    this.leavesOpen ||= !OPTIONAL_END.has(tag);
    if (this.unfinished) return;
    if (!this.unshown) this.flush();
    else if (this.unshownTag === "title") this.pending = "";
    this.unfinished = builder.lineEnd ? builder.leaves.slice(-1) : [];
    for (let node = builder.current; node.depth > this.floor; node = node.parent!) this.unfinished.push(node);
  }

  /** A cell without text, in a row with some or under a header. Other cells only lay the page out. */
  private readonly isEmptyCell = (node: Node): boolean =>
    node.firstLeaf === this.builder.leaves.length &&
    (node.tag === "dd" ||
      (node.tag === "td" && (node.parent!.firstLeaf < node.firstLeaf || !!this.tables.at(-1)?.hasHeader)));

  private readImage(node: Node): void {
    const { parser, image } = this;
    const link = pictureOf(parser) || this.source;
    if (!(node.flags & Flag.alternative)) {
      node.link = link;
      this.awaitsLink = !link && parser.count > 0 && !!parser.attribute("src");
      this.image = link || this.awaitsLink ? node : undefined;
    } else if (isBeacon(parser)) return;
    // `<noscript>` repeats the image before it for browsers that will not load that one.
    else if (image?.firstLeaf === node.firstLeaf && image.parent!.depth >= node.depth - 3) {
      image.link ||= link;
      this.image = undefined;
      this.captionAt[node.depth] = "";
    } else node.link = link;
  }

  private setIcon(name: string): void {
    if (!(this.builder.current.flags & Flag.alternative)) this.builder.icon = this.linkIcon = name;
  }

  private openUnshown(name: string): void {
    const { parser } = this;
    this.unshown = 1;
    this.unshownTag = name;
    this.unshownNote = parser.attribute(name === "svg" ? "aria-label" : name === "style" ? "media" : "type") ?? "";
    if (name === "svg")
      this.setIcon((parser.attribute("aria-label") ?? parser.attribute("class") ?? "").slice(0, MAX_NAME));
  }

  private openInUnshown(tag: string): void {
    const { parser } = this;
    this.unshown++;
    if (tag === "title" && this.unshownTag === "svg") this.unshownTag = "svg title";
    if (tag === "use")
      this.setIcon((parser.attribute("href") ?? parser.attribute("xlink:href") ?? "").slice(-MAX_NAME));
  }

  private closeInUnshown(tag: string): void {
    const { builder, head, pending: text, unshownNote: note } = this;
    if (this.unshownTag === "svg title") this.unshownTag = "svg";
    if (--this.unshown) return;
    this.pending = "";
    if (tag === "title" && !head.title?.text) head.title = { text, offset: builder.offset };
    else if (tag === "script") head.scripts.push({ type: note, text, offset: builder.offset });
    else if (
      tag === "style" &&
      !this.shadowRoots &&
      !(builder.current.flags & Flag.alternative) &&
      appliesOnDesktop(note)
    )
      head.styles.push(text);
    else if (tag === "svg" && (note || text.trim())) {
      const caption = note || decodeEntities(text.trim());
      this.linkIcon = caption.slice(0, MAX_NAME);
      this.captions?.add(builder.open("svg"), caption);
      if (this.captions) builder.close();
    }
  }

  private flush(): void {
    const { builder, pending } = this;
    // Markup inside embedded data has no offsets of its own.
    if (this.floor === 1) builder.offset = this.parser.startIndex;
    this.pending = "";
    if (pending === " ") builder.separate(Gap.space);
    // What `<noscript>` says about JavaScript is a plea to turn it on.
    else if (pending && !(builder.current.flags & Flag.alternative && /javascript/i.test(pending)))
      builder.write(pending);
  }
}
