// Basic rule creation, from "Automated Extractions for Machine Generated Mail", 3.3: the texts at one place of a
// template, split into what they share and what varies.

import { type Document, type Node, type Range, textOf } from "../document/tree.ts";
import { maxBy, mean, sum } from "../util/collections.ts";
import { annotatorOf, typesWhere } from "../values/index.ts";
import { endsOfRuns, type TextCut, type Token, tokensOf } from "./cut.ts";
import { isStrong, mentionsIn } from "./mentions.ts";
import { holdsData } from "./personal.ts";

export interface AlignedNode {
  document: Document;
  node: Node;
}

/** The range that lies, in each sample, between two constant tokens or the ends of the text. */
interface Gap {
  /** The index of the constant that follows. */
  position: number;
  ranges: Range[];
}

export interface BasicRule {
  samples: AlignedNode[];
  /** The tokens that all samples share, as they stand in the first. */
  constants: Token[];
  gaps: Gap[];
}

const MAX_TOKENS = 64;
const NAMING_TYPES = typesWhere(({ isCompound }) => !isCompound);

export function basicRuleOf(samples: AlignedNode[]): BasicRule {
  const candidates = samples.map(({ document, node }) =>
    tokensOf(document, node)
      .slice(0, MAX_TOKENS)
      .filter((token) => !holdsData(document, token.start, token.end) && !/\d/.test(textOf(document, token))),
  );
  const constants = candidates.reduce(commonSubsequence);
  const placed = candidates.map((tokens) => commonSubsequence(tokens, constants));
  const gaps = Array.from({ length: constants.length + 1 }, (_, position) => ({
    position,
    ranges: samples.map(({ node }, at) => ({
      start: placed[at]![position - 1]?.end ?? node.start,
      end: placed[at]![position]?.start ?? node.end,
    })),
  }));
  const isFilled = (gap: Gap) => gap.ranges.some((range, at) => textOf(samples[at]!.document, range).trim());
  return { samples, constants, gaps: gaps.filter(isFilled) };
}

/** A cut for each variable part, and one from the first of them to the end. */
export function cutsOf({ samples, constants, gaps }: BasicRule): TextCut[] {
  if (!constants.length) return [];
  const { document, node } = samples[0]!;
  const tokens = tokensOf(document, node);
  return gaps.flatMap(({ position }, at): TextCut[] => {
    const [previous, next] = [constants[position - 1], constants[position]];
    const skip =
      previous && endsOfRuns(tokens, [previous.hash]).findIndex((end) => tokens[end - 1]!.end === previous.end);
    const from: TextCut = { kind: "text", ...(previous && { after: [previous.hash], skip }) };
    const between = next ? { ...from, before: [next.hash] } : from;
    return at === 0 && previous && next ? [between, from] : [between];
  });
}

/** The rule as people read it: `Check-in is open for <flight-number>, departing from <place> (<airport>)`. */
export function showBasicRule({ samples, constants, gaps }: BasicRule): string {
  const { document, node } = samples[0]!;
  let shown = "";
  for (let position = 0; position <= constants.length; position++) {
    const between = document.text.slice(
      constants[position - 1]?.end ?? node.start,
      constants[position]?.start ?? node.end,
    );
    const gap = gaps.find((each) => each.position === position);
    shown += gap
      ? `${/^\s/.test(between) ? " " : ""}${nameGap(samples, gap)}${/\S\s$/.test(between) ? " " : ""}`
      : between;
    if (constants[position]) shown += textOf(document, constants[position]!);
  }
  return shown.replace(/\s+/g, " ");
}

/** Decided for the cluster: a value that no dictionary holds takes the type of the others. */
function nameGap(samples: AlignedNode[], gap: Gap): string {
  const within = NAMING_TYPES.map((type) => {
    const found = samples.map(({ document, node }, at) => {
      const { start, end } = gap.ranges[at]!;
      const spans = mentionsIn(document, node, type).filter(
        (span) => isStrong(span) && span.end > start && span.start < end,
      );
      const covered = sum(spans, (span) => Math.min(span.end, end) - Math.max(span.start, start));
      return {
        share: covered / (textOf(document, { start, end }).trim().length || 1),
        start: (spans[0]?.start ?? end) - start,
      };
    });
    return { type, share: mean(found, ({ share }) => share), start: mean(found, ({ start }) => start) };
  });
  const best = maxBy(within, ({ share }) => Math.min(1, Math.round(share * 4) / 4))!;
  const second = maxBy(within, ({ share, start }) => (Math.abs(start - best.start) > 2 ? share : 0))!;
  if (best.share < 0.8 && second !== best && second.share >= 0.2 && best.share + second.share >= 0.7) {
    return (best.start < second.start ? [best, second] : [second, best]).map(({ type }) => `<${type}>`).join(" ");
  }
  const fuller = annotatorOf(best.type).nameGap?.(samples.map(({ document }, at) => textOf(document, gap.ranges[at]!)));
  return fuller ?? `<${best.share >= 0.4 ? best.type : "text"}>`;
}

/** The longest common subsequence, as tokens of `a`. */
function commonSubsequence(a: Token[], b: Token[]): Token[] {
  const width = b.length + 1;
  const longest = new Uint8Array((a.length + 1) * width);
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      const at = i * width + j;
      longest[at] =
        a[i]!.hash === b[j]!.hash ? longest[at + width + 1]! + 1 : Math.max(longest[at + width]!, longest[at + 1]!);
    }
  }
  const common: Token[] = [];
  for (let [i, j] = [0, 0]; i < a.length && j < b.length; ) {
    if (a[i]!.hash === b[j]!.hash) {
      common.push(a[i++]!);
      j++;
    } else if (longest[(i + 1) * width + j]! >= longest[i * width + j + 1]!) i++;
    else j++;
  }
  return common;
}
