// A page's own address and language are values too: an item's number or an article's date often stands only there.

import type { TreeBuilder } from "./builder.ts";
import type { Node } from "./tree.ts";
import { Flag } from "./tree.ts";

const CODE = /^(?=.*\d)[\w.-]{3,40}$/;
const MAX_CODES = 12;

/** Adds the address's path, each part of it that looks like a code, and the declared language, as embedded data. */
export function readAddress(url: string | undefined, language: string | undefined, builder: TreeBuilder): void {
  const { pathname = "", searchParams = [] } = URL.parse(url ?? "") ?? {};
  const segments = pathname
    .replace(/\.\w{3,5}$/, "")
    .split("/")
    .filter(Boolean);
  const parts = segments.flatMap((segment, at) => {
    const words = segment.split(/[-_]/);
    // The segment before says what follows, as in /item/4711.
    const key = /^[a-z]{1,12}$/i.test(segments[at - 1] ?? "") ? segments[at - 1]! : "segment";
    const tail = /(?<=[a-z]{3}[-_])[A-Z\d][A-Z\d.]*[-_][A-Z\d_.-]+$/.exec(segment)?.[0] ?? "";
    const isSlug = words.filter((word) => /^[a-z]{3,}$/i.test(word)).length > 1;
    return [
      [key, isSlug ? "" : segment],
      ["tail", tail],
      ...(words.length > 1 ? words.map((word, index) => [index === words.length - 1 ? "last" : "word", word]) : []),
    ];
  });
  const codes = [...parts, ...searchParams].filter(([key, value]) => /^\w{1,20}$/.test(key!) && CODE.test(value!));
  const values = [["path", segments.join("/")], ["lang", language], ...codes.slice(-MAX_CODES)];
  builder.block("url", Flag.embedded, () => {
    for (const [key, value] of values) {
      builder.block(key!.toLowerCase(), 0, (node) => {
        node.name = node.tag;
        builder.write(value ?? "");
      });
    }
  });
}

export const isInAddress = ({ parent }: Node) => parent?.parent?.tag === "url" && parent.parent.depth === 2;
