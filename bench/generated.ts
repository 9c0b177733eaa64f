// Made-up pages as heavy as real ones: the example sites' pages with styles, scripts, menus and teasers around them.
import { chance } from "../test/support/chance.ts";
import { CORPUS_SITES, JOB_SCHEMA, jobPages } from "../test/support/sites.ts";
import { corpusOf } from "../test/support/writing.ts";

const WORDS = "guide advice career skills remote interview course team office growth letter network travel".split(" ");

/** Repeats a piece of markup until it fills so many bytes. */
export function fill(bytes, write) {
  let markup = "";
  for (let at = 0; markup.length < bytes; at++) markup += write(at);
  return markup;
}

/** A page of about `bytes`. The teasers differ from page to page; the rest is the site's. */
export function padded(page, bytes) {
  const [site, own] = [chance(page.source), chance(page.source, page.id)];
  const words = (random, count) => random.several(WORDS, count).join(" ");
  const room = Math.max(0, bytes - page.body.length);
  const style = fill(0.15 * room, (at) => `.box-${at}{margin:${at % 9}px;display:flex;color:#${100 + (at % 900)}}\n`);
  const script = fill(0.3 * room, (at) => `function track${at}(e){return e&&e.n<${at}?send("${words(site, 2)}"):0}\n`);
  const menu = fill(
    0.2 * room,
    (at) => `<li class="menu-item"><a class="menu-link" href="/topics/${at}?from=menu">${words(site, 2)}</a></li>\n`,
  );
  const teasers = fill(0.35 * room, () => {
    const link = `/magazine/${own.between(1000, 9999)}`;
    return `<div class="teaser"><a href="${link}"><img src="${link}.jpg" alt="" width="320" height="180" loading="lazy"></a>
<p class="teaser-text">${words(own, 12)}</p></div>\n`;
  });
  const body = page.body
    .replace("</head>", `<style>${style}</style><script>${script}</script></head>`)
    .replace("<body>", `<body><nav class="topics"><ul>${menu}</ul></nav>`)
    .replace("</body>", `<aside class="magazine">${teasers}</aside></body>`);
  return { ...page, body };
}

/** Five sites of 40 pages, from 60 KB a page to 140 KB. */
export function heavyCorpus() {
  const pages = CORPUS_SITES.flatMap((site, at) =>
    jobPages(site, 40).map((page) => padded(page, 60_000 + 20_000 * at)),
  );
  return corpusOf("generated", JOB_SCHEMA, pages);
}
