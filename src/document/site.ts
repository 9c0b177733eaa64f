// What a page says about where it sells. It is read from the markup as a string, so that an excerpt has it too.
import { lazy } from "../util/text.ts";
import type { Context } from "../values/types.ts";

/** schema.org's `priceCurrency` and Open Graph's `price:currency`, in JSON or in a tag with its attributes in any order. */
const STATED =
  /price(?:Currency|:currency)\\?["']?(?:\s*:\s*\\?["']([A-Z]{3})|[^<>]{0,80}?content=["']?([A-Z]{3})\b|(?<=content=["']?([A-Z]{3})\b[^<>]{0,100}))/g;
const CANONICAL = /<link\b(?=[^<>]{0,300}\bcanonical\b)[^<>]{0,300}?href=["']?((?:https?:)?\/\/[^"'\s<>/]+)/i;

/** `host` is the one that the caller knows. A page that states several currencies states none. */
export function siteOf(markup: string | undefined, host: string | undefined): Context["site"] {
  return lazy(() => {
    const [currency, other] = new Set(
      Array.from(markup?.matchAll(STATED) ?? [], (match) => match[1] ?? match[2] ?? match[3]),
    );
    return { host: host ?? CANONICAL.exec(markup ?? "")?.[1]?.split("//")[1], currency: other ? undefined : currency };
  });
}
