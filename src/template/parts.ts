import { Flag, isLeaf, leafAt, leafCount, textOf } from "../document/tree.ts";
import { anyOf, wordsFor } from "../locale/words.ts";
import { maxBy, mean } from "../util/collections.ts";
import { hashText } from "../util/hash.ts";
import { type AlignedNode, basicRuleOf, cutsOf } from "./basic-rule.ts";
import { type TextCut, WHOLE } from "./cut.ts";
import { lineAround } from "./mentions.ts";

export const MAX_PART_LENGTH = 200;
const DELIMITERS = [":", "|", "·", "•", " - ", "–", "—", "(", ",", " / ", ";"];
const REMARK = ["(", ";"];
/** "by Ada Lovelace": a preposition that opens the text, before a capital. */
const LEAD = new RegExp(`^(?:\\p{L}+ )?(By|${anyOf("grammar", "by")}) \\p{Lu}`, "u");

const marks = (...some: string[]) => some.map((mark) => hashText(mark === "\n" ? mark : mark.trim()));

/** An article that all samples happen to share is part of the value. */
const ARTICLES = new Set(marks(...wordsFor("grammar", "articles")));
const keepsArticle = ({ after, skip }: TextCut) => !(after && skip === 0 && ARTICLES.has(after[0]!));

/** The cuts worth trying at one place: those that the samples' constants suggest, and those at the usual delimiters. */
export function partsOf(samples: AlignedNode[]): TextCut[] {
  const texts = samples.map(({ document, node }) => textOf(document, node));
  const isShort = mean(texts, ({ length }) => length) <= MAX_PART_LENGTH;
  const shareWith = (mark: string) => mean(texts, (text) => Number(text.includes(mark)));
  // A delimiter that only some pages have is part of the value, not of the template.
  const isUsual = (mark: string) => shareWith(mark) >= (mark === "\n" ? 0.3 : 0.8);
  // An element may open with its own label or heading.
  if (!isLeaf(samples[0]!.node))
    return [...(isShort ? [":"] : []), ...(opensWithItem(samples[0]!) ? [] : ["\n"])]
      .filter(isUsual)
      .map((mark) => ({ kind: "text", after: marks(mark) }));
  if (!isShort) return [];

  const cuts =
    samples.length > 2
      ? cutsOf(basicRuleOf(samples.slice(0, 8)))
          .filter(keepsArticle)
          .slice(0, 6)
      : [];
  for (const mark of DELIMITERS.filter(isUsual)) {
    const after = marks(mark);
    cuts.push({ ...WHOLE, before: after }, { ...WHOLE, after });
    if (mark !== ",")
      cuts.push({ ...WHOLE, after, before: mark === "(" ? marks(")") : after }, { ...WHOLE, after, skip: -1 });
    if (mark === ":") cuts.push({ ...WHOLE, after, before: marks(...REMARK, "|") });
  }
  if (REMARK.some(isUsual) && REMARK.every(shareWith)) cuts.push({ ...WHOLE, before: marks(...REMARK) });
  const lead = LEAD.exec(texts[0]!)?.[1];
  if (lead) cuts.push({ ...WHOLE, after: marks(lead.toLowerCase()) });
  return cuts;
}

/** Whether an element's first line is one of a list's, and no heading of the rest. */
function opensWithItem({ document, node }: AlignedNode): boolean {
  if (!leafCount(node)) return false;
  const first = document.leaves[node.firstLeaf]!;
  const { end } = lineAround(document, first.start);
  const last = leafAt(document, end - 1);
  if (first.flags & last.flags & (Flag.heading | Flag.bold) || document.text[end - 1] === ":") return false;
  for (let around = first; around !== node; around = around.parent!) if (around.tag === "li") return true;
  return false;
}

/** The ways in which one place may hold a whole list. */
export function splitsOf(samples: AlignedNode[], parts: TextCut[]): TextCut[] {
  const { document, node } = maxBy(samples, (sample) => leafCount(sample.node))!;
  const splits: TextCut["split"][] = textOf(document, node).includes("\n") ? ["lines"] : [];
  if (node.end - node.start <= MAX_PART_LENGTH) splits.push("commas", "conjunctions");
  const cuts: TextCut[] = [];
  for (const cut of [WHOLE, ...parts]) if (!cut.before) for (const split of splits) cuts.push({ ...cut, split });
  return cuts;
}
