import { Gap } from "./builder.ts";
import { Flag, STRUCK } from "./tree.ts";

const words = (list: string) => list.split(" ");

/** Browsers add or move these, so a saved page must read the same without them. */
const TRANSPARENT = words("html head body tbody wbr");
export const UNSHOWN = words("script style title template svg select datalist iframe object canvas map textarea");
const FORMATTING = words("b i em strong u s sub sup font mark big tt abbr nobr");
const INLINE = words(
  "a span small label time del ins strike cite code q bdi bdo data var kbd img picture input o:p noscript slot",
);
const BLOCKS = words("div p br li ul td tr table meta link");
const FLAGGED: [number, string[]][] = [
  [Flag.heading, words("h1 h2 h3 h4 h5 h6 caption legend summary")],
  [Flag.bold, words("b strong th dt")],
  [STRUCK, words("s del strike")],
  [Flag.chrome, words("nav footer aside button dialog")],
  [Flag.link, ["a"]],
  [Flag.alternative, ["noscript"]],
];

/** What a tag means to the reader. */
export interface Tag {
  name: string;
  role: "transparent" | "unshown" | "shown";
  flags: number;
  /** What the element puts between its text and its neighbours'. */
  gap: number;
}

const block = (name: string): Tag => ({ name, role: "shown", flags: 0, gap: Gap.line });

const TAGS = new Map(
  [TRANSPARENT, UNSHOWN, FORMATTING, INLINE, BLOCKS, ...FLAGGED.map(([, names]) => names)]
    .flat()
    .map((name): [string, Tag] => [
      name,
      {
        name,
        role: TRANSPARENT.includes(name) ? "transparent" : UNSHOWN.includes(name) ? "unshown" : "shown",
        flags: FLAGGED.find(([, names]) => names.includes(name))?.[0] ?? 0,
        gap: INLINE.includes(name) ? Gap.element : FORMATTING.includes(name) ? Gap.none : Gap.line,
      },
    ]),
);

export function tagNamed(name: string): Tag {
  return TAGS.get(name) ?? block(name);
}
