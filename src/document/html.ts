import type { Handler } from "htmlparser2";
import { Gap, type TreeBuilder } from "./builder.ts";
import { decodeEntities, LeanParser } from "./parser.ts";
import { flagsOfStyle } from "./styles.ts";
import { tagNamed } from "./tags.ts";
import { Flag, type Node } from "./tree.ts";

const CHROME_ROLES = new Set("navigation contentinfo complementary menu menubar dialog search".split(" "));
const MAX_NAME = 60;

/** What a page holds besides its shown text. Each `offset` is that of a start tag in the markup. */
export interface Head {
  title?: { text: string; offset: number };
  language?: string;
  base?: string;
  canonical?: string;
  metas: { name: string; content: string; offset: number }[];
  scripts: { type: string; text: string; offset: number }[];
}

/** Streams HTML into the builder's current element. Elements with one of `hiddenClasses` count as hidden. */
export function readHtml(html: string, builder: TreeBuilder, hiddenClasses?: ReadonlySet<string>): Head {
  const depth = builder.current.depth;
  const handler = new HtmlHandler(html, builder, hiddenClasses);
  handler.parser.run();
  builder.closeTo(depth);
  return handler.head;
}

class HtmlHandler implements Partial<Handler> {
  readonly head: Head = { metas: [], scripts: [] };
  readonly parser: LeanParser;
  private readonly builder: TreeBuilder;
  private readonly floor: number;
  private readonly hiddenClasses: ReadonlySet<string> | undefined;
  private pending = "";
  /** How many elements are open inside, and including, one that shows nothing. */
  private unshown = 0;
  private unshownTag = "";
  private scriptType = "";

  constructor(html: string, builder: TreeBuilder, hiddenClasses: ReadonlySet<string> | undefined) {
    this.parser = new LeanParser(html, this);
    this.builder = builder;
    this.floor = builder.current.depth;
    this.hiddenClasses = hiddenClasses?.size ? hiddenClasses : undefined;
  }

  ontext(text: string): void {
    if (!this.unshown || this.unshownTag === "title") this.pending += text.length > 1 ? decodeEntities(text) : text;
    else if (this.unshownTag === "script") this.pending += text;
  }

  onend(): void {
    if (!this.unshown) this.flush();
  }

  onopentag(tag: string): void {
    const { builder, parser } = this;
    if (this.unshown) {
      this.unshown++;
      if (tag === "use")
        builder.icon = (parser.attribute("href") ?? parser.attribute("xlink:href") ?? "").slice(-MAX_NAME);
      return;
    }
    const { name, role, flags, gap } = tagNamed(tag);
    if (role === "transparent") {
      if (name === "html") this.head.language ??= parser.attribute("lang");
      return;
    }
    this.flush();
    if (role === "unshown") {
      this.unshown = 1;
      this.unshownTag = name;
      if (name === "script") this.scriptType = parser.attribute("type") ?? "";
      if (name === "svg")
        builder.icon = (parser.attribute("aria-label") ?? parser.attribute("class") ?? "").slice(0, MAX_NAME);
      return;
    }
    builder.separate(gap);
    const node = builder.open(name, flags);
    if (parser.count) this.readAttributes(node);
  }

  onclosetag(tag: string): void {
    const { builder, head, pending: text } = this;
    if (this.unshown) {
      if (--this.unshown) return;
      if (tag === "title" && !head.title?.text) head.title = { text, offset: builder.offset };
      if (tag === "script") head.scripts.push({ type: this.scriptType, text, offset: builder.offset });
      this.pending = "";
      return;
    }
    const { name, role, gap } = tagNamed(tag);
    if (role === "transparent") return;
    this.flush();
    // A tag that the input cuts short is closed without ever having been opened.
    if (builder.current.depth === this.floor) return;
    const node = builder.close();
    if (!node.children.length && (name === "img" || name === "i" || name === "span")) {
      builder.icon = node.name || node.classes.slice(0, MAX_NAME) || builder.icon;
    }
    builder.separate(gap);
  }

  private flush(): void {
    // Markup inside embedded data has no offsets of its own.
    if (this.floor === 1) this.builder.offset = this.parser.startIndex;
    if (this.pending === " ") this.builder.separate(Gap.space);
    else if (this.pending) this.builder.write(this.pending);
    this.pending = "";
  }

  private readAttributes(node: Node): void {
    const { parser, hiddenClasses } = this;
    let itemprop: string | undefined;
    let style = "";
    // Backwards, so that the first of two wins.
    for (let at = parser.count - 1; at >= 0; at--) {
      switch (parser.nameAt(at)) {
        case "class":
          node.classes = parser.valueAt(at);
          break;
        case "href":
          if (node.tag === "a") node.link = parser.valueAt(at).trim();
          break;
        case "style":
          style = parser.valueAt(at);
          break;
        case "id":
          node.id = parser.valueAt(at);
          break;
        case "src":
          if (node.tag === "img") node.link = parser.valueAt(at).trim();
          break;
        case "hidden":
          node.flags |= Flag.hidden;
          break;
        case "role":
          if (CHROME_ROLES.has(parser.valueAt(at))) node.flags |= Flag.chrome;
          break;
        case "itemprop":
          itemprop = parser.valueAt(at);
          break;
        case "title":
        case "alt":
        case "aria-label":
        case "data-testid":
        case "data-test":
        case "data-qa":
        case "data-cy":
        case "data-label": {
          const name = parser.attribute(parser.nameAt(at));
          if (name && name.length <= MAX_NAME) node.name = name;
        }
      }
    }
    if (style) node.flags |= flagsOfStyle(style);
    if (itemprop && itemprop.length <= MAX_NAME) node.name = itemprop;
    if (hiddenClasses && node.classes.split(/\s+/).some((name) => hiddenClasses.has(name))) node.flags |= Flag.hidden;
    this.noteMetadata(node, itemprop);
  }

  private noteMetadata({ tag, offset }: Node, itemprop: string | undefined): void {
    const { head, parser } = this;
    if (tag === "base") head.base ??= parser.attribute("href");
    else if (tag === "link" && parser.attribute("rel")?.toLowerCase() === "canonical")
      head.canonical ??= parser.attribute("href");
    const name = tag === "meta" ? (itemprop ?? parser.attribute("property") ?? parser.attribute("name")) : itemprop;
    const content = name && (parser.attribute("content") ?? parser.attribute("datetime"));
    if (content) head.metas.push({ name, content, offset });
  }
}
