// Mail states schema.org in elements that show nothing, which the tree leaves out. So it is turned into JSON-LD first.
import { DomHandler, DomUtils, Parser } from "htmlparser2";

type Element = NonNullable<ReturnType<typeof DomUtils.findOne>>;
type Item = Record<string, unknown[]>;

/** Comments are matched too, so that what they hold is passed over. */
const SCOPE_OR_COMMENT = /<!--[\s\S]*?(?:-->|$)|<[a-z][^<>]*?\sitemscope\b/gi;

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
  for (const root of outermostScopes(html)) visit(root, undefined);
  return JSON.stringify(items);
}

/** They are a small part of a mail, so only they are parsed. */
function* outermostScopes(html: string): Generator<Element> {
  const search = new RegExp(SCOPE_OR_COMMENT);
  for (let found = search.exec(html); found; found = search.exec(html)) {
    if (found[0].startsWith("<!")) continue;
    const handler: DomHandler = new DomHandler(null, {}, (closed) => closed.parent === handler.root && parser.pause());
    const parser: Parser = new Parser(handler);
    parser.end(html.slice(found.index));
    yield* handler.root.children.filter((node) => "attribs" in node).slice(0, 1);
    search.lastIndex = Math.max(search.lastIndex, found.index + parser.startIndex);
  }
}
