// The places of a document that state an option of a column, and what they come to together.

import { type Document, derived, elementOf, Flag, type Node, type Span, spanOf, textOf } from "../../document/tree.ts";
import { readYesOrNo } from "../../locale/words.ts";
import type { Column } from "../../schema/columns.ts";
import { headlineOf } from "../../template/headline.ts";
import { lineAround } from "../../template/mentions.ts";
import { repetitionsOf } from "../../template/repetition.ts";
import { hashWords, surroundingsOf } from "../../template/surroundings.ts";
import { groupBy, maxBy, memoize, sum } from "../../util/collections.ts";
import { STATEMENTS } from "../tuning.ts";
import { markupStatements } from "./markup.ts";
import { answerIn, meaningOf, optionIn, topicOf, wordsOfName } from "./meaning.ts";

export const STATEMENT_KINDS = ["labelled", "subject", "heading", "button", "text", "markup", "sentence"] as const;

export interface Statement {
  span: Span;
  option: number;
  /** Statements of one kind repeat each other, so only the weightiest counts. */
  kind: (typeof STATEMENT_KINDS)[number] | "rule" | "taught" | "usual";
  weight: number;
}

const MAX_LENGTH = { phrase: 60, sentence: 240 };
const NOTICE =
  /cookie|consent|gdpr|newsletter|modal|popup|drawer|minicart|mini-cart|recommend|related|upsell|cross-?sell|filter|facet/i;
const BUTTON = /\b(?:btn|button)\b/i;
const ICONS = [/check|tick|yes\b/i, /cross|times|close|xmark|\bno\b/i];

const some = (node: Node | undefined, levels: number, holds: (node: Node) => unknown): boolean =>
  node !== undefined && levels > 0 && (Boolean(holds(node)) || some(node.parent, levels - 1, holds));

export const isDisabled = (node: Node) =>
  some(node, 5, ({ details, classes }) => details?.isDisabled || /(?:^|[\s_-])disabled(?:\s|$)/.test(classes));

/** The texts that speak of the document's own record: none in a menu, a notice or a teaser. */
export const ownTexts = derived((document): Node[] => {
  const { leaves, body, kind } = document;
  const headline = headlineOf(document);
  const holdsHeadline = (node: Node) => node.start <= headline.start && headline.end <= node.end;
  const isAside = (node: Node) =>
    !holdsHeadline(node) &&
    (["nav", "footer", "dialog"].includes(node.tag) || NOTICE.test(`${node.classes} ${node.id}`));
  const aside = new Uint8Array(document.nodes.length);
  for (const node of document.nodes)
    aside[node.index] =
      node.parent && (aside[node.parent.index] || (!node.children.length ? 0 : isAside(node))) ? 1 : 0;
  const isOwn = (leaf: Node) =>
    !(leaf.flags & (Flag.hidden | Flag.struck)) &&
    !aside[leaf.index] &&
    leaf.end - leaf.start <= MAX_LENGTH.sentence &&
    (kind === "mail" || !repetitionsOf(document)[leaf.index] || repetitionsOf(document)[headline.index]);
  const subject = kind === "mail" ? leaves.slice(body.endLeaf).filter(({ flags }) => flags & Flag.title) : [];
  return [...subject, ...leaves.slice(0, body.endLeaf).filter(isOwn)];
});

/** `has_garden` is "Garden" on a page, and `petsAllowed` "Pets allowed" or just "Pets". */
const namesOf = memoize(({ name }: Column) => {
  const words = wordsOfName(name.split(".").at(-1)!).replace(/^(?:is|has|with) /, "");
  return new Set([
    hashWords(words),
    hashWords(words.replace(/ (?:allowed|available|included|required|status|type)$/, "")),
  ]);
});

/** "Condition: Used", a row of a table, or a feature that is named, ticked or denied. */
function labelledOption(document: Document, column: Column, leaf: Node): number | undefined {
  const [text, { language }] = [textOf(document, leaf), document.context];
  const isName = (words: string) => namesOf(column).has(hashWords(words));
  const [, label = "", value = ""] = /^([^:：]{2,40})[:：]\s*(.+)$/.exec(text) ?? [];
  if (isName(label)) return optionIn(column, value, language);
  const previous = document.leaves[leaf.firstLeaf - 1];
  const isAnswer =
    previous &&
    namesOf(column).has(surroundingsOf(document).phrase(previous)) &&
    !/[:：]\s*\S/.test(textOf(document, previous));
  if (isAnswer && optionIn(column, text, language) !== undefined) return optionIn(column, text, language);
  if (column.type !== "boolean" || text.length > MAX_LENGTH.phrase) return undefined;
  const words = text.split(/[\s-]+/);
  const affirmed = words.filter((word) => readYesOrNo(word) !== false && !/^(?:not|non|without)$/i.test(word));
  if (!isName(affirmed.join(" ")) || leaf.flags & (Flag.link | Flag.heading | Flag.chrome)) return undefined;
  if (affirmed.length < words.length) return 1;
  const next = document.leaves[leaf.endLeaf];
  // A name that a value follows is a label, and that value has its own turn.
  if (
    /[:：]$/.test(text) ||
    (next && (surroundingsOf(document).label(next) === leaf || readYesOrNo(textOf(document, next)) !== undefined))
  )
    return undefined;
  const mark =
    previous?.parent?.parent &&
    some(leaf.parent, 2, (node) => node.firstLeaf === previous.firstLeaf && node.endLeaf === leaf.endLeaf)
      ? textOf(document, previous)
      : text;
  const icon = ICONS.findLastIndex((pattern) => pattern.test(`${leaf.name} ${elementOf(leaf).classes}`));
  return (
    answerIn(mark) ??
    (next && next.end - next.start <= 2 && next.parent?.parent === leaf.parent?.parent && elementOf(leaf).tag !== "li"
      ? answerIn(textOf(document, next))
      : undefined) ??
    Math.max(0, icon)
  );
}

function statementAt(document: Document, column: Column, leaf: Node, distance: number): Statement | undefined {
  const span = spanOf(document, leaf);
  const stated = (option: number, kind: keyof typeof STATEMENTS.weight, share = 1) => ({
    span,
    option,
    kind,
    weight: share * STATEMENTS.weight[kind],
  });
  const labelled = labelledOption(document, column, leaf);
  if (labelled !== undefined) return stated(labelled, "labelled");
  const isMail = document.kind === "mail";
  const { before, after } = STATEMENTS.reach[document.kind];
  if (distance < -before || distance > after) return undefined;
  // A mail sets the day of "will be <b>delivered on Monday</b>" in a text of its own.
  const line = lineAround(document, leaf.start).start;
  const lead = isMail ? document.text.slice(Math.max(line, leaf.start - MAX_LENGTH.sentence), leaf.start) : "";
  const meaning = meaningOf(column, span.text, document.context.language, lead);
  if (!meaning) return undefined;
  const { option, share, state, isPhrase } = meaning;
  const nearness = 1 - (STATEMENTS.fading * Math.abs(distance)) / after;
  if (isMail) {
    // Links and buttons offer to change or cancel.
    if (leaf.flags & Flag.link) return undefined;
    return stated(
      option,
      leaf.flags & Flag.title ? "subject" : leaf.flags & Flag.heading ? "heading" : "sentence",
      nearness,
    );
  }
  if (span.text.length > MAX_LENGTH.phrase) return undefined;
  const isButton = some(
    leaf.parent,
    4,
    ({ tag, classes }) => tag === "button" || (tag === "a" && BUTTON.test(classes)),
  );
  // A shop also disables its button until a size is chosen.
  if (state === "buy") return isDisabled(leaf) ? undefined : stated(option, "button", nearness * STATEMENTS.offer);
  if (state === "notify") return stated(option, "button", nearness * STATEMENTS.offer ** 2);
  // "Only 3 in stock" says it, and "Available in three colours" does not.
  if (share < (state && isPhrase ? STATEMENTS.minShare.ofPhrase : STATEMENTS.minShare.ofWord)) return undefined;
  if (isButton) return stated(option, "button", nearness);
  return leaf.flags & Flag.link && share < 1
    ? undefined
    : stated(option, "text", nearness * (state || share === 1 ? 1 : share));
}

export function statementsOf(document: Document, column: Column): Statement[] {
  const texts = ownTexts(document);
  const headline =
    document.kind === "mail"
      ? 0
      : Math.max(
          0,
          texts.findIndex(({ start }) => start >= headlineOf(document).start),
        );
  const shown = texts.flatMap((leaf, at) => statementAt(document, column, leaf, at - headline) ?? []);
  const markup = markupStatements(document, column).map(
    (each): Statement => ({ ...each, kind: "markup", weight: STATEMENTS.weight.markup }),
  );
  if (topicOf(column)?.topic !== "stock") return [...shown, ...markup];
  // Beside a button that buys, "Sold out" is about one size, or is a badge that a style sheet hides.
  const offer = shown.find(({ kind }) => kind === "button");
  const isOverridden = ({ kind, option }: Statement) =>
    offer &&
    option !== offer.option &&
    kind !== "labelled" &&
    !markup.some((each) => each.option === option) &&
    offer.option === topicOf(column)!.options.get("buy");
  return [
    ...shown.map((each) => (isOverridden(each) ? { ...each, weight: each.weight * STATEMENTS.overridden } : each)),
    ...markup,
  ];
}

/** The option with the most weight, by its weightiest place. The confidence leaves room for there being no value. */
export function weigh(statements: Statement[]): { statement: Statement; confidence: number } | undefined {
  const strongest = (some: Statement[]) => maxBy(some, ({ weight }) => weight)!;
  const options = [...groupBy(statements, ({ option }) => option).values()].map((ofOption) => ({
    statement: strongest(ofOption),
    odds: Math.exp(sum(groupBy(ofOption, ({ kind }) => kind).values(), (ofKind) => strongest(ofKind).weight)),
  }));
  const best = maxBy(options, ({ odds }) => odds);
  return (
    best && {
      statement: best.statement,
      confidence: Math.min(
        STATEMENTS.surest,
        best.odds / (Math.exp(STATEMENTS.none) + sum(options, ({ odds }) => odds)),
      ),
    }
  );
}
