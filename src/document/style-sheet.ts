// What a document's own style sheets hide or strike out on a desktop screen. A CSS parser takes thirty times as long
// as this scan, which looks only at the rules that may matter.
import { entry, sum } from "../util/collections.ts";
import { Flag, type Node } from "./tree.ts";

interface Compound {
  tag: string;
  /** With their `.` or `#`. */
  names: string[];
}

export interface StyleRule {
  /** The subject first, then what must lie around it. */
  compounds: Compound[];
  flag: number;
  property: RegExp;
  isOn: boolean;
  /** Importance, specificity and order in one number. */
  rank: number;
}

const DESKTOP_WIDTH = 1280;
const REMEMBERED = { sheets: 64, length: 2_000_000 };
const PX_PER_EM = 16;
const MAX_SELECTOR = 300;
/** Rules for one name, past which a sheet is not written by people. */
const MAX_RULES = 40;

/** Each property's pattern captures a value that conceals. */
const PROPERTIES: [flag: number, property: RegExp][] = [
  [Flag.hidden, /(?<![\w-])display\s*:\s*(none)?[^;]*/i],
  [Flag.hidden, /(?<![\w-])visibility\s*:\s*(hidden)?[^;]*/i],
  [Flag.hidden, /(?<![\w-])max-height\s*:\s*(0(?![.\d]))?[^;]*/i],
  [Flag.struck, /(?<![\w-])text-decoration(?:-line)?\s*:(?:[^;]*(line-through))?[^;]*/i],
];
const CONCEALS = /display\s*:\s*none|visibility\s*:\s*hidden|max-height\s*:\s*0|line-through/i;
const MAY_MATTER = /display|visibility|max-height|text-decoration/i;
const COMPOUND = /^([a-z][\w-]*)?((?:[.#][\w-]+)*)$/i;
const NAME = /[.#][\w-]+/g;

const remembered: { sheets: string[]; sheet: StyleSheet }[] = [];
const lengthOf = ({ sheets }: { sheets: string[] }) => sum(sheets, ({ length }) => length);

/** The pages of a site share their sheets, so the last ones are remembered. */
export function styleSheetOf(given: string[]): StyleSheet {
  const known = remembered.find(
    ({ sheets }) => sheets.length === given.length && sheets.every((css, at) => css === given[at]),
  );
  if (known) return known.sheet;
  // A slice of a page would keep all of it in memory.
  const sheets = structuredClone(given);
  const sheet = new StyleSheet(sheets.join("}"));
  if (lengthOf({ sheets }) <= REMEMBERED.length) remembered.unshift({ sheets, sheet });
  while (remembered.length > REMEMBERED.sheets || sum(remembered, lengthOf) > REMEMBERED.length) remembered.pop();
  return sheet;
}

export class StyleSheet {
  /** The classes and ids, without their marks, on which concealing depends. */
  readonly names = new Set<string>();
  /** By a name of the subject, or else its tag. */
  private readonly rules = new Map<string, StyleRule[]>();

  constructor(css: string) {
    const blocks = CONCEALS.test(css) ? blocksOf(css) : [];
    blocks.forEach(([selectors, declarations], order) => {
      if (CONCEALS.test(declarations)) this.add(selectors, declarations, order, true);
    });
    if (this.isEmpty) return;
    blocks.forEach(([selectors, declarations], order) => {
      if (selectors.match(NAME)?.some((name) => this.names.has(name.slice(1))))
        this.add(selectors, declarations, order, false);
    });
  }

  get isEmpty(): boolean {
    return this.rules.size === 0;
  }

  /** `byClasses` remembers the rules for each `class` attribute of one document. */
  flagsOf(node: Node, byClasses: Map<string, StyleRule[]>): number {
    const { tag, id, classes } = node;
    const named =
      classes &&
      entry(byClasses, classes, () => classes.split(/\s+/).flatMap((name) => this.rules.get(`.${name}`) ?? []));
    const byTag = this.rules.get(tag);
    const byId = id && this.rules.get(`#${id}`);
    if (!named.length && !byTag && !byId) return 0;
    const winners = new Map<RegExp, StyleRule>();
    for (const rules of [named, byTag, byId])
      for (const rule of rules || [])
        if (rule.rank >= (winners.get(rule.property)?.rank ?? 0) && matches(rule.compounds, node))
          winners.set(rule.property, rule);
    return [...winners.values()].reduce((flags, { flag, isOn }) => flags | (isOn ? flag : 0), 0);
  }

  /** Adds the declarations that conceal, or those that undo it. */
  private add(selectors: string, declarations: string, order: number, isOn: boolean): void {
    for (const [flag, property] of PROPERTIES) {
      const declared = property.exec(declarations);
      if (!declared || Boolean(declared[1]) !== isOn) continue;
      for (const compounds of selectors
        .replace(/\([^()]*\)/g, "()")
        .split(",")
        .map(compoundsOf)) {
        const names = compounds?.flatMap((compound) => compound.names) ?? [];
        // Whole families of tags are hidden in menus, where it tells nothing.
        if (!compounds || !names.length || (flag === Flag.hidden && !compounds[0]!.names.length)) continue;
        const specificity =
          names.length +
          100 * names.filter((name) => name[0] === "#").length +
          compounds.filter(({ tag }) => tag).length / 100;
        const rank = (declared[0].includes("!") ? 1e4 : 0) + specificity + order / 1e9;
        const rules = entry(this.rules, compounds[0]!.names.at(-1) ?? compounds[0]!.tag, (): StyleRule[] => []);
        if (rules.length < MAX_RULES) rules.push({ compounds, flag, property, isOn, rank });
        if (isOn) for (const name of names) this.names.add(name.slice(1));
      }
    }
  }
}

/** Whether a media query holds on a desktop screen. One that asks for more than the width is taken not to. */
export function appliesOnDesktop(media: string): boolean {
  const holds = (term: string) => {
    const [, bound, size, unit] = /^\(\s*(min|max)(?:-device)?-width\s*:\s*([\d.]+)(px|r?em)\s*\)$/.exec(term) ?? [];
    if (!bound) return /^(?:only\s+)?(?:screen|all)?$/.test(term);
    return (bound === "min") === Number(size) * (unit === "px" ? 1 : PX_PER_EM) <= DESKTOP_WIDTH;
  };
  return media
    .toLowerCase()
    .split(",")
    .some((query) => query.split(/\band\b/).every((term) => holds(term.trim())));
}

/** The selectors and declarations of the rules that apply and have one of the properties. */
function blocksOf(sheet: string): [string, string][] {
  const css = sheet.replace(/\/\*[\s\S]*?(?:\*\/|$)|<!--|-->/g, "");
  const blocks: [string, string][] = [];
  const open: { prelude: string; applies: boolean }[] = [];
  const braces = /[{}]/g;
  for (let from = 0; braces.test(css); from = braces.lastIndex) {
    const text = css.slice(from, braces.lastIndex - 1);
    if (css[braces.lastIndex - 1] === "{") {
      const [prelude, outer] = [text.slice(text.lastIndexOf(";") + 1), open.at(-1)];
      open.push({ prelude, applies: !outer || (outer.applies && holdsRules(outer.prelude)) });
    } else {
      const block = open.pop();
      if (block?.applies && MAY_MATTER.test(text)) blocks.push([block.prelude, text]);
    }
  }
  return blocks;
}

function holdsRules(prelude: string): boolean {
  const [, name, query] = /^\s*@(media|layer)(.*)/is.exec(prelude) ?? [];
  return name === "layer" || (query !== undefined && appliesOnDesktop(query));
}

/** Undefined for a selector with more than tags, classes, ids and nesting. */
function compoundsOf(selector: string): Compound[] | undefined {
  if (selector.length > MAX_SELECTOR) return undefined;
  const parts = selector
    .trim()
    .split(/[\s>]+/)
    .map((part) => COMPOUND.exec(part));
  if (parts.includes(null)) return undefined;
  return parts
    .filter((part) => !/^(?:html|body)$/i.test(part![0]))
    .map((part) => ({ tag: part![1]?.toLowerCase() ?? "", names: part![2]!.match(NAME) ?? [] }))
    .reverse();
}

function hasClass({ classes }: Node, name: string): boolean {
  return classes === name || (classes.includes(name) && classes.split(/\s+/).includes(name));
}

function matches(compounds: Compound[], subject: Node): boolean {
  const fits = ({ tag, names }: Compound, node: Node) =>
    (!tag || tag === node.tag) &&
    names.every((name) => (name[0] === "#" ? name === `#${node.id}` : hasClass(node, name.slice(1))));
  if (!fits(compounds[0]!, subject)) return false;
  let matched = 1;
  for (let node = subject.parent; node && matched < compounds.length; node = node.parent)
    if (fits(compounds[matched]!, node)) matched++;
  return matched === compounds.length;
}
