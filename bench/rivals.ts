// What a person would write in place of Gleaner. Those with selectors give every column's trimmed texts.
import { Readability } from "@mozilla/readability";
import { load } from "cheerio/slim";
import Defuddle from "defuddle";
import { parseHTML } from "linkedom";

export const RIVALS = { rewriter: "HTMLRewriter", cheerio: "cheerio/slim", linkedom: "linkedom" };
export const ARTICLE_RIVALS = { readability: "Readability", defuddle: "Defuddle" };

// Four times as fast as TextDecoder in workerd.
export const textOf = (bytes) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString();

const eachColumn = (selectors, read) => Object.fromEntries(selectors.map((each) => [each.column, read(each)]));

/** Made once for a source, so that its selectors are parsed once. It leaves entities as they are. */
export function withHtmlRewriter(selectors) {
  const rewriter = new HTMLRewriter();
  let found = {};
  for (const { column, css, attribute } of selectors) {
    const handlers = attribute
      ? { element: (element) => void found[column].push(element.getAttribute(attribute) ?? "") }
      : {
          element: () => void found[column].push(""),
          text({ text }) {
            found[column][found[column].length - 1] += text;
          },
        };
    rewriter.on(css, handlers);
  }
  return async (bytes) => {
    found = eachColumn(selectors, () => []);
    await rewriter.transform(new Response(bytes)).arrayBuffer();
    return eachColumn(selectors, ({ column, all }) => found[column].slice(0, all ? undefined : 1).map(trim));
  };
}

export const withCheerio = (selectors) => (bytes) => {
  const $ = load(textOf(bytes));
  return eachColumn(selectors, ({ css, attribute, all }) =>
    $(all ? css : `${css}:first`)
      .toArray()
      .map((element) => trim(attribute ? element.attribs[attribute] : $(element).text())),
  );
};

export const withLinkedom = (selectors) => (bytes) => {
  const { document } = parseHTML(textOf(bytes));
  return eachColumn(selectors, (selector) => selectTexts(document, selector));
};

/** Both give the article's HTML. */
export const withReadability = ({ body }) => new Readability(parseHTML(textOf(body)).document).parse()?.content ?? "";

export function withDefuddle({ body, url }) {
  const { document } = parseHTML(textOf(body));
  // What Defuddle's own entry for Node adds to linkedom. Unlike `parseAsync`, `parse` fetches nothing.
  document.styleSheets ??= [];
  document.defaultView.getComputedStyle ??= () => ({ display: "" });
  return new Defuddle(document, { url, useAsync: false }).parse().content;
}

export function selectTexts(document, { css, attribute, all }) {
  const elements = all ? [...document.querySelectorAll(css)] : [document.querySelector(css)].filter(Boolean);
  return elements.map((element) => trim(attribute ? element.getAttribute(attribute) : element.textContent));
}

const trim = (text) => text?.trim() ?? "";
