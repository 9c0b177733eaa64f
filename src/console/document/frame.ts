import type { Preview } from "../../api/review.ts";
import { firstPast } from "../../util/collections.ts";
import { sanitise } from "./sanitise.ts";

export interface Stretch {
  start: number;
  end: number;
}

export interface Paint extends Stretch {
  hue: number;
  strong: boolean;
}

export interface Picked {
  text: string;
  link?: string;
  place?: Stretch;
}

const BASE_STYLE = `
  html { background: #fff; color: #1c2420; color-scheme: light; font: 15px/1.45 Inter, system-ui, sans-serif }
  body { margin: 16px 20px }
  pre { white-space: pre-wrap; font-size: 13px }
  :where(table:not([cellpadding]) > * > tr > *) { padding: 3px 14px 3px 0 }
  a[data-link] { color: #1a58b8 }
  img { max-width: 100% }
  img:not([src]) { max-height: 72px; font-size: 11px; color: #78827d; background: #f1f3f2; overflow: hidden }
  gleaner-text { user-select: text !important; pointer-events: auto !important }
  gleaner-bar { all: initial; display: grid; grid-template-columns: max-content 1fr; gap: 2px 12px; padding: 8px 20px;
    font: 12.5px/1.5 Inter, system-ui, sans-serif; color: #2b3530; background: #f4f6f5; border-block: 1px solid #e1e6e3;
    overflow-wrap: anywhere; cursor: inherit; clear: both }
  gleaner-name { color: #66716b; max-width: 19em }
  ::highlight(hover) { background: #1f6f5426; text-decoration: underline 2px #1f6f54 }`;

/** A document in its frame. Translates between the frame's nodes and offsets in the engine's text. */
export class Frame {
  readonly #document: Document;
  readonly #window: Window & typeof globalThis;
  readonly #preview: Preview;
  readonly #colours: HTMLStyleElement;
  /** In the order of the text. */
  readonly #pieces: (Stretch & { node: Text })[];

  constructor(document: Document, preview: Preview, withStyles: boolean) {
    this.#document = document;
    this.#window = document.defaultView!;
    this.#preview = preview;
    const clean = document.importNode(sanitise(preview.html, withStyles), true);
    const { title, embedded } = preview;
    this.#colours = this.#element("style");
    document.documentElement.replaceChildren(
      this.#element(
        "head",
        this.#element("style", BASE_STYLE),
        ...clean.querySelectorAll("head > style"),
        this.#colours,
      ),
      ...this.#bar(title ? [{ name: "Title", ...title }] : []),
      clean.querySelector("body") ?? this.#element("body"),
      ...this.#bar(embedded),
    );
    this.#pieces = [...document.querySelectorAll<HTMLElement>("gleaner-text")]
      .flatMap(({ dataset, firstChild }) => {
        const [start, node] = [Number(dataset.at), firstChild as Text | null];
        const isTrue = node?.nodeType === Node.TEXT_NODE && start >= 0 && preview.text.startsWith(node.data, start);
        return isTrue ? [{ node, start, end: start + node.length }] : [];
      })
      .sort((a, b) => a.start - b.start);
  }

  paint(paints: Paint[]): void {
    const { highlights } = this.#window.CSS;
    highlights.clear();
    const rules = new Map<string, string>();
    for (const { hue, strong, ...stretch } of paints) {
      const name = `hue-${hue}-${strong}`;
      const line = `text-decoration: underline ${strong ? 2.5 : 1}px hsl(${hue} 75% 38%); text-underline-offset: 3px`;
      rules.set(
        name,
        `::highlight(${name}) { color: #111; background: hsl(${hue} 90% ${strong ? 83 : 92}%); ${line} }`,
      );
      if (!highlights.has(name))
        highlights.set(name, Object.assign(new this.#window.Highlight(), { priority: Number(strong) }));
      for (const range of this.#rangesOf(stretch)) highlights.get(name)!.add(range);
    }
    this.#colours.textContent = [...rules.values()].join("\n");
  }

  /** Scrolls to a stretch. Returns false if the document's styles hide it. */
  reveal(stretch: Stretch): boolean {
    const ranges = this.#rangesOf(stretch);
    const box = ranges.map((range) => range.getBoundingClientRect()).find(({ width }) => width > 0);
    const { innerHeight, innerWidth } = this.#window;
    if (box && (box.top < 0 || box.top > innerHeight - 40)) this.#window.scrollBy({ top: box.top - innerHeight / 3 });
    if (box && (box.left < 0 || box.left > innerWidth - 40)) this.#window.scrollBy({ left: box.left - innerWidth / 3 });
    return box !== undefined || ranges.length === 0;
  }

  hover(target: Element | undefined): void {
    const stretch = target && this.#stretchOf(target);
    this.#window.CSS.highlights.set("hover", new this.#window.Highlight(...(stretch ? this.#rangesOf(stretch) : [])));
  }

  /** What the person has selected, or else has clicked on. */
  pick(target: Element): Picked | undefined {
    const selection = this.#window.getSelection()!;
    const stretch = selection.isCollapsed ? this.#stretchOf(target) : this.#selected(selection.getRangeAt(0));
    selection.removeAllRanges();
    const link = target.closest<HTMLElement>("[data-link]")?.dataset.link;
    const text = stretch ? this.#preview.text.slice(stretch.start, stretch.end).replace(/\s+/g, " ").trim() : "";
    return text || link ? { text, link, place: stretch } : undefined;
  }

  /** A click on a text takes its whole node, and one beside the text takes the element around it. */
  #stretchOf(target: Element): Stretch | undefined {
    if (target.matches("html, body, gleaner-bar")) return undefined;
    const inside = this.#pieces.filter(({ node }) => target.contains(node));
    if (inside.length === 0 || inside.length > Math.max(3, this.#pieces.length / 2)) return undefined;
    const { leaves } = this.#preview;
    const leafAt = (offset: number) => leaves[firstPast(leaves, ([, end]) => end > offset)]!;
    return { start: leafAt(inside[0]!.start)[0], end: leafAt(inside.at(-1)!.start)[1] };
  }

  #selected(range: Range): Stretch | undefined {
    const inside = this.#pieces.filter(({ node }) => range.intersectsNode(node));
    const [first, last] = [inside[0], inside.at(-1)];
    if (!first || !last) return undefined;
    return {
      start: first.start + (first.node === range.startContainer ? range.startOffset : 0),
      end: last.node === range.endContainer ? last.start + range.endOffset : last.end,
    };
  }

  #rangesOf({ start, end }: Stretch): Range[] {
    const from = firstPast(this.#pieces, (piece) => piece.end > start);
    const to = firstPast(this.#pieces, (piece) => piece.start >= end);
    return this.#pieces.slice(from, to).map((piece) => {
      const range = this.#document.createRange();
      range.setStart(piece.node, Math.max(0, start - piece.start));
      range.setEnd(piece.node, Math.min(piece.end, end) - piece.start);
      return range;
    });
  }

  /** The title and embedded data are no part of the body, yet values can come from them. */
  #bar(entries: (Stretch & { name: string })[]): Element[] {
    const cells = entries.flatMap(({ name, start, end }) => {
      const text = this.#element("gleaner-text", this.#preview.text.slice(start, end));
      text.dataset.at = String(start);
      return [this.#element("gleaner-name", name), text];
    });
    return cells.length ? [this.#element("gleaner-bar", ...cells)] : [];
  }

  #element<Made extends HTMLElement>(tag: string, ...children: (Node | string)[]): Made {
    const element = this.#document.createElement(tag) as Made;
    element.append(...children);
    return element;
  }
}
