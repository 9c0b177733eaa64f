// The rivals' selectors: for each column, the short one that a person would write after looking at the labelled pages.

import { parseHTML } from "linkedom";
import { maxBy, mean, memoize, own, sum, tally, topBy } from "../src/util/collections.ts";
import { squeeze } from "../src/util/squeeze.ts";
import { couldMean, findMentions, strictTypeOf } from "../src/values/index.ts";
import { selectTexts, textOf } from "./rivals.ts";

const TRIED = 30;
const NAME = /^[a-z_][\w-]*$/i;
const NOT_SHOWN = new Set(["script", "style", "html", "head", "body"]);

/** The first value that a page's label gives for a column, if it gives one. */
export function labelled({ label }, { name }) {
  const [value] = [label?.fields[name]].flat();
  return value?.selector ? undefined : (value ?? undefined);
}

/** Whether a text holds a label's value and little else. The rivals need not cut the value out, nor type it. */
export function shows(column, text, value) {
  const spelt = typeof value === "object" ? "" : squeeze(String(value));
  // A small number stands in many a text by chance.
  const slack = typeof value === "number" && spelt.length < 3 ? 15 : 80;
  if (text.length > 4 * spelt.length + 2000 || squeeze(text).length > 1.5 * spelt.length + slack) return false;
  const type = strictTypeOf(column);
  if (type && findMentions(type, text, {}).some((mention) => couldMean(column, mention, {}, value))) return true;
  const ends = [spelt.slice(0, 40), spelt.slice(-40)];
  return typeof value === "string" && spelt !== "" && ends.every((end) => squeeze(text).includes(end));
}

/** Selectors for a source, from its labelled pages. `written` has a person's, by column, and they come first. */
export function selectorsFor(schema, pages, written = {}) {
  for (const [key, css] of Object.entries(written)) {
    if (typeof css !== "string" || !schema.columns.some((column) => column.key === key))
      throw new Error(`selectors.json: "${key}" must be a column of the schema, with a CSS selector as its value.`);
  }
  const parsed = pages.map((page) => ({ ...page, dom: parseHTML(textOf(page.body)).document }));
  return schema.columns.flatMap((column) => {
    const selector = (css) => ({
      column: column.key,
      css,
      attribute: /(?:^|[\s>])meta[^\s>]*(?:"[^"]*"\])?$/.test(css) ? "content" : undefined,
      all: column.shape !== "one",
    });
    const css = own(written, column.key) ?? derive(column, parsed, selector);
    return css ? [selector(css)] : [];
  });
}

const textsIn = memoize((dom) =>
  [...dom.querySelectorAll("*")]
    .filter(({ localName }) => !NOT_SHOWN.has(localName))
    .map((element) => ({ element, text: element.getAttribute("content") ?? element.textContent })),
);

function derive(column, pages, selector) {
  const cases = pages.map((page) => ({ ...page, value: labelled(page, column) })).filter(({ value }) => value);
  const proposed = tally(
    cases.flatMap(({ dom, value }) => {
      const holders = textsIn(dom).filter(({ text }) => shows(column, text, value));
      const closest = topBy(holders, ({ text }) => -text.trim().length, 12);
      return [...new Set(closest.flatMap(({ element }) => waysTo(element)))];
    }),
  );
  const tried = topBy([...proposed], ([css, count]) => count - clumsiness(css) / 100, TRIED).map(([css]) => {
    const found = cases.flatMap(
      ({ dom, value }) => selectTexts(dom, selector(css)).find((text) => shows(column, text, value)) ?? [],
    );
    // Each match, and each piece of text in it, costs HTMLRewriter a call into JavaScript.
    const matches = found.length ? [...cases[0].dom.querySelectorAll(css)] : [];
    const calls = sum(matches, (match) => 1 + match.querySelectorAll("*").length);
    const wordiness = Math.log2(1 + mean(found, (text) => squeeze(text).length));
    return { css, hits: found.length, cost: clumsiness(css) + calls + 2 * wordiness };
  });
  const best = maxBy(tried, ({ hits, cost }) => 1000 * hits - cost);
  return best && best.hits >= cases.length / 2 ? best.css : undefined;
}

/** People prefer a name to a position, and one step to several. */
const clumsiness = (css) => css.split(/ > | |:/).length + Number(!/[#.[]|^h1$/.test(css)) + css.length / 100;

function namesOf(element) {
  const tag = element.localName;
  const byAttribute = ["itemprop", "property", "name", "data-testid"]
    .filter((attribute) => /^[\w:.-]+$/.test(element.getAttribute(attribute) ?? ""))
    .map((attribute) => `${tag}[${attribute}="${element.getAttribute(attribute)}"]`);
  const byClass = [...element.classList].filter((name) => NAME.test(name)).map((name) => `${tag}.${name}`);
  return [...(NAME.test(element.id) && tag !== "meta" ? [`#${element.id}`] : []), ...byAttribute, ...byClass];
}

/** By the element's own names, or by those of one around it. All are within what HTMLRewriter supports. */
function waysTo(element) {
  if (!NAME.test(element.localName)) return [];
  const names = [...namesOf(element).slice(0, 3), element.localName];
  const ways = [...names];
  let path = "";
  for (let step = element, depth = 0; step.parentElement && depth < 6; step = step.parentElement, depth++) {
    if (!NAME.test(step.localName)) break;
    const alike = [...step.parentElement.children].filter(({ localName }) => localName === step.localName);
    path = ` > ${step.localName}${alike.length > 1 ? `:nth-of-type(${alike.indexOf(step) + 1})` : ""}${path}`;
    for (const around of namesOf(step.parentElement).slice(0, 2))
      ways.push(around + path, ...names.map((name) => `${around} ${name}`));
  }
  return ways;
}
