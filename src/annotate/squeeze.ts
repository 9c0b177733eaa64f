import { NOT_ASCII } from "./text.ts";

/** Text without case, spacing and punctuation, for comparing: `squeeze("St. Martin's")` is `stmartins`. */
export function squeeze(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase().replace(/[^a-z0-9]+/g, "");
  // Going through upper case makes "ß" equal to "SS".
  return text
    .normalize("NFKC")
    .toUpperCase()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, "")
    .replaceAll("ς", "σ");
}
