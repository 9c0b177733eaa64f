import { type Document, spanOf } from "../../document/tree.ts";
import type { Column } from "../../schema/columns.ts";
import { headlineOf } from "../../template/headline.ts";
import { type Found, isGiven } from "../apply.ts";
import type { ColumnRules } from "../rule.ts";
import { STATEMENTS } from "../tuning.ts";
import { phraseOf } from "./induce.ts";
import { optionIn, topicOf } from "./meaning.ts";
import { isDisabled, ownTexts, type Statement, statementsOf, weigh } from "./statements.ts";

/** The option at a rule's place. */
function optionOf(document: Document, column: Column, { choice }: ColumnRules, found: Found): number | undefined {
  const { text } = found.span;
  if (!isGiven(found)) return undefined;
  const taught = choice?.phrases.find(([phrase]) => phrase === phraseOf(found.span));
  return (
    taught?.[1] ??
    optionIn(column, text.replace(/^[^:/]{2,40}: /, ""), document.context.language) ??
    optionIn(column, text, document.context.language)
  );
}

/** The rule's answer with its option, if nothing else on the page needs to be heard. */
export function decisiveChoice(
  document: Document,
  column: Column,
  stored: ColumnRules | undefined,
  found: Found | undefined,
): Found | undefined {
  if (!stored?.choice?.isDecisive || !found || found.review || isDisabled(found.span.node)) return undefined;
  const option = optionOf(document, column, stored, found);
  return option === undefined ? undefined : { ...found, option };
}

/** Decides an enum or a boolean from its rule, if it has one, and from all that the document states. */
export function readChoice(
  document: Document,
  column: Column,
  stored: ColumnRules | undefined,
  found: Found | undefined,
  taught: () => Statement[],
): Found | undefined {
  const decisive = decisiveChoice(document, column, stored, found);
  if (decisive) return decisive;
  const { misleading = [], usual } = stored?.choice ?? {};
  if (stored?.origin === "reviewed" && !stored.rules.length && usual === undefined) return undefined;
  const statements = statementsOf(document, column).filter(({ kind }) => !misleading.includes(kind));
  // The words for stock are known. What else goes with it in the labels, such as "Pay later", does so by chance.
  if (topicOf(column)?.topic !== "stock") statements.push(...taught());
  else if (!statements.length)
    statements.push(...taught().map((each) => ({ ...each, weight: STATEMENTS.taughtOfStock * each.weight })));
  const option =
    stored && found && !isDisabled(found.span.node) ? optionOf(document, column, stored, found) : undefined;
  if (option !== undefined) statements.push({ span: found!.span, option, kind: "rule", weight: STATEMENTS.rule });
  else if (usual !== undefined && !found) {
    const place = document.kind === "mail" ? ownTexts(document)[0] : headlineOf(document);
    if (place)
      statements.push({
        span: spanOf(document, place),
        option: usual,
        kind: "usual",
        weight: STATEMENTS.usual[document.kind],
      });
  }
  const { statement, confidence = 0 } = weigh(statements) ?? {};
  if (!statement) return undefined;
  const isByRule = statement.option === option || (option === undefined && statement.option === usual);
  return {
    span: statement.span,
    option: statement.option,
    confidence,
    origin: isByRule ? stored!.origin : "inferred",
    conventions: {},
  };
}
