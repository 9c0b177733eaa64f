import type { Document } from "../document/tree.ts";
import type { Assignment } from "../model/assign.ts";
import { induceChoice } from "../rules/choices/induce.ts";
import { statementsOf, weigh } from "../rules/choices/statements.ts";
import type { Example } from "../rules/examples.ts";
import type { ColumnRules, Template } from "../rules/rule.ts";
import { induceProperty } from "../rules/template.ts";
import { type Column, isSpanColumn, type Schema } from "../schema/columns.ts";
import { mean } from "../util/collections.ts";

/** Where classification stopped short, its last rows may be cut off, and the first ones are enough to learn from. */
const TAUGHT_ROWS = 30;
const MIN_CHOICE_CONFIDENCE = 0.8;

/** Turns the classifier's picks into rules, by the induction that labels go through. */
export function compileRules(
  schema: Schema,
  documents: Document[],
  { picks, isTruncated }: Assignment,
): Template["columns"] {
  const compiled = schema.properties.flatMap((property) => {
    const examples = property.columns.flatMap(({ key, shape }): [string, Example[]][] => {
      const byDocument = picks
        .get(key)
        ?.map((all) =>
          isTruncated ? all.filter(({ row = 0 }, at) => (shape === "cell" ? row : at) < TAUGHT_ROWS) : all,
        )
        .map(
          (picked, at): Example => ({
            document: documents[at]!,
            targets: picked.map(({ span, cut, row }) => ({ options: [span], cut, row })),
            // Alignment may have missed a value, so a page without one is no evidence against a rule; nor is what was never classified.
            unknown:
              isTruncated || !(picked.length || shape === "cell")
                ? [{ start: picked.at(-1)?.span.end ?? 0, end: Infinity }]
                : [],
          }),
        );
      return byDocument ? [[key, byDocument]] : [];
    });
    return induceProperty(property, new Map(examples), "inferred");
  });
  const choices = schema.columns
    .filter((column) => !isSpanColumn(column))
    .flatMap((column) => compileChoice(column, documents));
  return Object.fromEntries([
    ...choices,
    ...compiled.map(([key, rules]): [string, ColumnRules] => {
      const picked = picks.get(key)!.flat();
      const confidence = picked.length ? mean(picked, (pick) => pick.confidence) * Math.sqrt(rules.confidence) : 0;
      return [key, { ...rules, confidence: Math.round(confidence * 1000) / 1000 }];
    }),
  ]);
}

/** Only where every document states its option surely. Elsewhere each is read for itself. */
function compileChoice(column: Column, documents: Document[]): [string, ColumnRules][] {
  const read = documents.map((document) => weigh(statementsOf(document, column)));
  if (documents.length < 2 || read.some((each) => !each || each.confidence < MIN_CHOICE_CONFIDENCE)) return [];
  const rules = induceChoice(
    column,
    documents.map((document, at) => ({ document, option: read[at]!.statement.option })),
    "inferred",
  );
  return [
    [
      column.key,
      {
        ...rules,
        confidence: Math.min(
          rules.confidence,
          mean(read, (each) => each!.confidence),
        ),
      },
    ],
  ];
}
