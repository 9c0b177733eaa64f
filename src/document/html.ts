import { type Handler, Parser } from "htmlparser2";
import { Gap, type TreeBuilder } from "./builder.ts";
import { Flag } from "./tree.ts";

const words = (list: string) => new Set(list.split(" "));

/** Browsers add or move these, so a saved page must read the same without them. */
const TRANSPARENT = words("html head body tbody wbr");
const UNSHOWN = words("script style title template noscript svg select datalist iframe object canvas map textarea");
const FORMATTING = words("b i em strong u s sub sup font mark big tt abbr nobr");
const INLINE = words("a span small label time del ins strike cite code q bdi bdo data var kbd img picture input o:p");
const TAG_FLAGS = new Map<string, number>([
  ...[..."123456"].map((level): [string, number] => [`h${level}`, Flag.heading]),
  ...["caption", "legend", "summary"].map((tag): [string, number] => [tag, Flag.heading]),
  ...["b", "strong", "th", "dt"].map((tag): [string, number] => [tag, Flag.bold]),
  ...["s", "del", "strike"].map((tag): [string, number] => [tag, Flag.struck]),
  ...["nav", "footer", "aside", "button", "dialog"].map((tag): [string, number] => [tag, Flag.chrome]),
  ["a", Flag.link],
]);
const NAMING_ATTRIBUTES = words("itemprop data-testid data-test data-qa data-cy data-label aria-label title alt");
const CHROME_ROLES = words("navigation contentinfo complementary menu menubar dialog search");
const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden|max-height\s*:\s*0(?![.\d])/i;
const MAX_NAME = 60;

/** What a page holds besides its shown text. */
export interface Head {
  title: string;
  language?: string;
  base?: string;
  canonical?: string;
  metas: { name: string; content: string }[];
  scripts: { type: string; text: string }[];
}

/** Streams HTML into the builder's current element. Elements with one of `hiddenClasses` count as hidden. */
export function readHtml(html: string, builder: TreeBuilder, hiddenClasses?: ReadonlySet<string>): Head {
  const depth = builder.current.depth;
  const handler = new HtmlHandler(builder, hiddenClasses);
  new Parser(handler).end(html);
  builder.closeTo(depth);
  return handler.head;
}

class HtmlHandler implements Partial<Handler> {
  readonly head: Head = { title: "", metas: [], scripts: [] };
  private readonly builder: TreeBuilder;
  private readonly floor: number;
  private readonly hiddenClasses: ReadonlySet<string> | undefined;
  private pending = "";
  /** How many elements are open inside, and including, one that shows nothing. */
  private unshown = 0;
  private scriptType = "";

  constructor(builder: TreeBuilder, hiddenClasses: ReadonlySet<string> | undefined) {
    this.builder = builder;
    this.floor = builder.current.depth;
    this.hiddenClasses = hiddenClasses;
  }

  ontext(text: string): void {
    this.pending += text;
  }

  onend(): void {
    if (!this.unshown) this.flush();
  }

  onopentag(tag: string, attributes: Record<string, string>): void {
    if (this.unshown) {
      this.unshown++;
      if (tag === "use") this.builder.icon = (attributes.href ?? attributes["xlink:href"] ?? "").slice(-MAX_NAME);
      return;
    }
    if (TRANSPARENT.has(tag)) {
      if (tag === "html") this.head.language ??= attributes.lang;
      return;
    }
    this.flush();
    if (UNSHOWN.has(tag)) {
      this.unshown = 1;
      this.scriptType = attributes.type ?? "";
      if (tag === "svg") this.builder.icon = (attributes["aria-label"] ?? attributes.class ?? "").slice(0, MAX_NAME);
      return;
    }
    this.builder.separate(gapAround(tag));
    const node = this.builder.open(tag, TAG_FLAGS.get(tag));
    for (const key in attributes) {
      const value = attributes[key]!;
      if (key === "class") node.classes = value;
      else if (key === "id") node.id = value;
      else if (key === "href" ? tag === "a" : key === "src" && tag === "img") node.link = value.trim();
      else if (key === "style") node.flags |= flagsOfStyle(value);
      else if (key === "hidden") node.flags |= Flag.hidden;
      else if (key === "role" && CHROME_ROLES.has(value)) node.flags |= Flag.chrome;
      else if (NAMING_ATTRIBUTES.has(key) && value.length <= MAX_NAME && (!node.name || key === "itemprop"))
        node.name = value;
    }
    if (this.hiddenClasses?.size && node.classes.split(/\s+/).some((name) => this.hiddenClasses!.has(name))) {
      node.flags |= Flag.hidden;
    }
    this.noteMetadata(tag, attributes);
  }

  onclosetag(tag: string): void {
    if (this.unshown) {
      if (--this.unshown) return;
      if (tag === "title") this.head.title ||= this.pending;
      if (tag === "script") this.head.scripts.push({ type: this.scriptType, text: this.pending });
      this.pending = "";
    } else if (!TRANSPARENT.has(tag)) {
      this.flush();
      // A tag that the input cuts short is closed without ever having been opened.
      if (this.builder.current.depth === this.floor) return;
      const node = this.builder.close();
      if (!node.children.length && (tag === "img" || tag === "i" || tag === "span")) {
        this.builder.icon = node.name || node.classes.slice(0, MAX_NAME) || this.builder.icon;
      }
      this.builder.separate(gapAround(tag));
    }
  }

  private flush(): void {
    if (this.pending) this.builder.write(this.pending);
    this.pending = "";
  }

  private noteMetadata(tag: string, attributes: Record<string, string>): void {
    const { head } = this;
    if (tag === "base") head.base ??= attributes.href;
    else if (tag === "link" && attributes.rel?.toLowerCase() === "canonical") head.canonical ??= attributes.href;
    const name = tag === "meta" ? (attributes.itemprop ?? attributes.property ?? attributes.name) : attributes.itemprop;
    const content = name && (attributes.content ?? attributes.datetime);
    if (content) head.metas.push({ name, content });
  }
}

function gapAround(tag: string): number {
  return INLINE.has(tag) ? Gap.element : FORMATTING.has(tag) ? Gap.none : Gap.line;
}

function flagsOfStyle(style: string): number {
  return (
    (HIDING_STYLE.test(style) ? Flag.hidden : 0) |
    (style.includes("line-through") ? Flag.struck : 0) |
    (/font-weight\s*:\s*(?:bold|[6-9])/i.test(style) ? Flag.bold : 0)
  );
}

/**
 * The classes that a mail's own style sheet hides on a desktop, which is how the mobile copy of a row is hidden.
 * Only bare class selectors outside at-rules count.
 */
export function hiddenClassesOf(html: string): Set<string> {
  const hidden = new Set<string>();
  for (const [, sheet] of html.matchAll(/<style[^<>]*>([^<]*)/gi)) {
    let depth = 0;
    let selectors = "";
    for (const [, text, brace] of `${sheet}}`.matchAll(/([^{}]*)([{}])/g)) {
      if (brace === "{") {
        if (depth++ === 0) selectors = text!.split("*/").at(-1)!;
      } else if (depth > 0 && --depth === 0 && HIDING_STYLE.test(text!)) {
        for (const selector of selectors.split(",")) {
          const name = /^\w*\.([\w-]+)$/.exec(selector.trim())?.[1];
          if (name) hidden.add(name);
        }
      }
    }
  }
  return hidden;
}
