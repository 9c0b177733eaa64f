// Shops set a price's cents in an element of their own, often raised and without a decimal mark: `74<sup>99</sup>`.
import type { Node } from "./tree.ts";

const RAISED_TAGS = new Set(["sup", "sub"]);
const OWN_VALUE_TAGS = new Set(["td", "th", "li", "dd"]);
const NAMES_CENTS =
  /(?<![a-z])cents?(?![a-z])|[a-z]Cents?(?![a-z])|[Dd]ecimal|[Ff]raction|[Mm]inor|[Pp]ence|[Pp]enny|centavos|centimes/;
const MAY_BE_PRICE = /^$|price|amount|small|sup/i;
const CENTS = /^\d\d(?![\d%]|[.,:/]\d)/;
const MARKED_CENTS = /^[.,]\d\d(?!\d)/;
const WHOLE_AMOUNT = /(?<![\d.,])\d{1,3}(?:[.,]?\d{3})*$/;
const SIGN_AND_AMOUNT = /\p{Sc} ?[\d.,]+$/u;
/** The cents' own element may lie this far up. */
const LEVELS = 2;

/**
 * What to put between two texts that are one number, or that must not be taken for one. Undefined for any others.
 * `before` is the end of the text so far, and `gap` is what the markup puts between them.
 */
export function numberJoint(
  before: string,
  text: string,
  element: Node,
  gap: "none" | "space" | "line",
): string | undefined {
  const around: Node[] = [];
  for (
    let node: Node | undefined = element;
    node && !node.children.length && around.length < LEVELS;
    node = node.parent
  )
    around.push(node);
  if (gap === "line" && around.some(({ tag }) => OWN_VALUE_TAGS.has(tag))) return undefined;
  const isTight = gap === "none";
  const isRaised = around.some(({ tag }) => RAISED_TAGS.has(tag));
  const isSetAsCents = isRaised || around.some(({ classes }) => NAMES_CENTS.test(classes));
  const isWhole = WHOLE_AMOUNT.test(before);
  if (MARKED_CENTS.test(text)) return isWhole && (isSetAsCents || (text.length < 8 && gap !== "line")) ? "" : undefined;
  if (CENTS.test(text)) {
    if (/\d[.,]$/.test(before)) return isSetAsCents || (isTight && text.length === 2) ? "" : undefined;
    if (/\d ?€$/.test(before)) return isSetAsCents ? "," : undefined;
    const isSetApart =
      isTight &&
      text.length === 2 &&
      around.some(
        ({ tag, classes }) =>
          tag === "small" || (tag === "span" && MAY_BE_PRICE.test(classes) && SIGN_AND_AMOUNT.test(before)),
      );
    if (isWhole && (isSetAsCents || isSetApart)) return /\.\d{3}$/.test(before) ? "," : ".";
  }
  // A footnote's number is no further digit.
  return isRaised && isTight && /\d$/.test(before) && /^\d/.test(text) ? "\t" : undefined;
}
