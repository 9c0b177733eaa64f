// A choice's rule finds the place that states it, by the usual induction. Beside it stands what the labels showed of
// how the site says so.

import { type Document, Flag, type Node, type Span, spanOf } from "../../document/tree.ts";
import { type Column, optionsOf } from "../../schema/columns.ts";
import type { Origin } from "../../schema/result.ts";
import { holdsData } from "../../template/personal.ts";
import { hashWords } from "../../template/surroundings.ts";
import { topBy } from "../../util/collections.ts";
import { squeeze } from "../../util/squeeze.ts";
import { isSelector, type Select } from "../examples.ts";
import { induceColumn } from "../induce.ts";
import type { ColumnRules } from "../rule.ts";
import { optionIn } from "./meaning.ts";
import { ownTexts, STATEMENT_KINDS, statementsOf } from "./statements.ts";

/** A document with its option's position in the schema, or -1 for `null`. */
export interface ChoiceExample {
  document: Document;
  option: number;
  /** Where a selector points. */
  place?: Span;
}

const MAX = { phraseLength: 48, phrases: 32 };

/** Undefined if the label is none of the options. */
export function choiceExampleOf(
  document: Document,
  column: Column,
  label: unknown,
  select: Select,
): ChoiceExample | undefined {
  if (label === null) return { document, option: -1 };
  const [place] = isSelector(label) ? select(label.selector, column) : [];
  const option = place
    ? optionIn(column, place.text, document.context.language)
    : optionsOf(column).findIndex((each) => squeeze(String(each)) === squeeze(String(label)));
  return option === undefined || option < 0 ? undefined : { document, option, place };
}

export const phraseOf = ({ text }: Span) => hashWords(text.slice(0, MAX.phraseLength));

/** For each example, the short texts that go with its option and no other, in a place where several examples have such. */
function tellingTexts(examples: ChoiceExample[]): Span[][] {
  const texts = examples.map(({ document }) =>
    ownTexts(document)
      .filter(({ start, end }) => end - start <= MAX.phraseLength && !holdsData(document, start, end))
      .map((leaf) => spanOf(document, leaf)),
  );
  const phrases = texts.map((spans) => new Set(spans.map(phraseOf)));
  const isContrasted = examples.some(({ option }) => option !== examples[0]!.option);
  const having = (span: Span) => examples.filter((_, at) => phrases[at]!.has(phraseOf(span)));
  const telling = texts.map((spans, at) =>
    spans.filter(
      (span) => isContrasted && phraseOf(span) && having(span).every(({ option }) => option === examples[at]!.option),
    ),
  );
  // A text that only one example has may be its data.
  const isUsual = (span: Span, at: number) =>
    having(span).length >= Math.max(2, examples.filter(({ option }) => option === examples[at]!.option).length / 2);
  const paths = new Set<Node["path"]>(
    telling.flatMap((spans, at) => spans.filter((span) => isUsual(span, at)).map(({ node }) => node.path)),
  );
  return telling.map((spans, at) =>
    topBy(
      spans.filter(({ node }) => paths.has(node.path)),
      (span) => Number(isUsual(span, at)),
    ),
  );
}

export function induceChoice(column: Column, examples: ChoiceExample[], origin: Origin): ColumnRules {
  const statements = examples.map(({ document }) => statementsOf(document, column));
  const misleading = STATEMENT_KINDS.filter((kind) =>
    examples.some(({ option }, at) => {
      const [strongest] = topBy(
        statements[at]!.filter((each) => each.kind === kind),
        ({ weight }) => weight,
        1,
      );
      return strongest && strongest.option !== option;
    }),
  );
  const stated = examples.map(({ option, place }, at) => {
    const fitting = statements[at]!.filter(
      (each) => each.option === option && !misleading.some((kind) => kind === each.kind),
    );
    return place ? [place] : topBy(fitting, ({ weight }) => weight).map(({ span }) => span);
  });
  const telling = stated.every(({ length }) => length) || origin === "inferred" ? [] : tellingTexts(examples);
  const taught = examples.map(({ document, option }, at) => {
    const options = option < 0 ? [] : [...stated[at]!, ...(telling[at] ?? [])];
    return { document, targets: options.length ? [{ options }] : [], unknown: [] };
  });
  const { rules, found } = induceColumn(column, taught, origin);
  const places = taught.map(({ targets }) => found.get(targets[0]!));
  const phrases = examples.flatMap(({ document, option }, at): [number, number][] => {
    const span = places[at];
    const isKnown = span && optionIn(column, span.text, document.context.language) === option;
    return span && !isKnown && !(span.node.flags & Flag.embedded) && !holdsData(document, span.start, span.end)
      ? [[phraseOf(span), option]]
      : [];
  });
  const silent = new Set(examples.filter((_, at) => !places[at]).map(({ option }) => option));
  const [usual = -1] = silent.size === 1 && origin !== "inferred" ? silent : [];
  const isProven = new Set(examples.filter((_, at) => places[at]).map(({ option }) => option)).size > 1;
  const isPlainText = places.every((span, at) =>
    statements[at]!.some((each) => each.span.node === span?.node && (each.kind === "text" || each.kind === "labelled")),
  );
  return {
    ...rules,
    absence: undefined,
    choice: {
      phrases: [...new Map(phrases)].slice(0, MAX.phrases),
      misleading,
      usual: usual < 0 ? undefined : usual,
      isDecisive: isProven || isPlainText,
    },
  };
}
