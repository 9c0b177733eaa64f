// Which picture an image shows once the page's scripts have loaded it.
import { parseSrcset } from "srcset";
import { maxBy } from "../util/collections.ts";
import type { LeanParser } from "./parser.ts";

/** Where lazy loaders keep the address that they will put into `src` or `srcset`. */
const LAZY =
  /^(?:data-)?(?:(?:lazy|lazyload|ll|cf|original|orig|async|delayed|flickity)[-_]?(?:src(?:set)?|url|lazyload)?|echo)$|^data-src(?:set)?$/;
/** Any other attribute serves only in place of a placeholder. */
const OTHER_DATA = /^data-(?!.*(?:fallback|error|default|placeholder|hover))/;
const PICTURE_FILE = /^\S+\.(?:jpe?g|png|webp|avif|gif|svg)(?:[?#\s]|$)/i;
const FILLER =
  "blank|spacer|pixel|transparent|trans|clear|empty|gr[ae]y|load(?:ing|er)|spinner|lazy(?:load)?|dummy|lqip";
const PLACEHOLDER = new RegExp(
  `^(?:$|#|about:|data:.{0,1000}$)|place-?holder[^/]*$|(?:^|/)(?:1x1|(?:(?:ajax|img|image)[-_])?(?:${FILLER})(?:[-_.]?(?:${FILLER}|img|image|\\d+(?:x\\d+)?)){0,3})\\.(?:gif|png|svg|jpg|webp)(?:[?#]|$)`,
  "i",
);

/** The picture of the `<img>` or `<source>` just opened, or "" if it has only a placeholder. */
export function pictureOf(tag: LeanParser): string {
  let [lazy, other] = ["", ""];
  const own = real(tag.attribute("src"));
  for (let at = 0; at < tag.count; at++) {
    const name = tag.nameAt(at);
    if (name.endsWith("set")) continue;
    if (LAZY.test(name)) lazy ||= /[./]/.test(tag.valueAt(at)) ? real(tag.valueAt(at)) : "";
    else if (!own && OTHER_DATA.test(name) && PICTURE_FILE.test(tag.valueAt(at))) other ||= real(tag.valueAt(at));
  }
  const set = (...names: string[]) => largestOf(names.map((name) => tag.attribute(name)).find(Boolean));
  const isInline = own.startsWith("data:");
  return lazy || (isInline ? "" : own) || set("data-srcset", "data-lazy-srcset", "srcset") || other || own;
}

/** An image that counts visitors. */
export function isBeacon(tag: LeanParser): boolean {
  return /^[01](?:px)?$/.test(tag.attribute("width") ?? "") || /none/.test(tag.attribute("style") ?? "");
}

function real(address = ""): string {
  const trimmed = address.trim();
  return PLACEHOLDER.test(trimmed) ? "" : trimmed;
}

function largestOf(srcset: string | undefined): string {
  const sizes = srcset
    ? parseSrcset(srcset).map(({ url, width, density = 1 }) => ({ url, size: width ?? density }))
    : [];
  return real(maxBy(sizes, ({ size }) => size)?.url);
}
