// Mail states schema.org in elements that show nothing, which the tree leaves out. So it is turned into JSON-LD first.
import { DomUtils, parseDocument } from "htmlparser2";

type Element = NonNullable<ReturnType<typeof DomUtils.findOne>>;
type Item = Record<string, unknown[]>;

/** The items in some HTML, as JSON-LD. */
export function microdataIn(html: string): string | undefined {
  if (!/\bitemscope\b/i.test(html)) return undefined;
  const items: Item[] = [];
  const visit = (element: Element, owner: Item | undefined) => {
    const { itemscope, itemtype = "", itemprop, content, datetime, href } = element.attribs;
    const item = itemscope === undefined ? undefined : { "@type": [itemtype.split("/").at(-1)] };
    if (owner && itemprop)
      owner[itemprop] = [
        ...(Object.hasOwn(owner, itemprop) ? owner[itemprop]! : []),
        item ?? content ?? datetime ?? href ?? DomUtils.textContent(element),
      ];
    else if (item) items.push(item);
    for (const child of element.children.filter((node) => "attribs" in node)) visit(child, item ?? owner);
  };
  for (const root of parseDocument(html).children.filter((node) => "attribs" in node)) visit(root, undefined);
  return JSON.stringify(items);
}
