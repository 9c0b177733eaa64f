import { z } from "zod";

/** A domain's name is part of every key, so it holds no separator. */
export const DOMAIN_NAME = /^[A-Za-z0-9][\w.-]{0,63}$/;
export const DOMAIN_NAME_RULE =
  "A name has 1 to 64 letters, digits, dots, hyphens or underscores, and starts with a letter or digit.";

export const domainName = z.string().regex(DOMAIN_NAME, DOMAIN_NAME_RULE);

/** A source's name as somebody typed it, without stray spaces. A pasted URL stands for its host. */
export function tidyName(typed: string): string {
  const name = typed.normalize().replace(/\s+/g, " ").trim();
  return (/^https?:\/\//i.test(name) && URL.parse(name)?.hostname.replace(/^www\./, "")) || name;
}
