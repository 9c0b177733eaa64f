import type { Document } from "../document/tree.ts";
import type { Assignment } from "../model/assign.ts";
import type { Example } from "../rules/examples.ts";
import type { Template } from "../rules/rule.ts";
import { induceProperty } from "../rules/template.ts";
import type { Schema } from "../schema/columns.ts";
import { mean } from "../util/collections.ts";

/** Where classification stopped short, its last rows may be cut off, and the first ones are enough to learn from. */
const TAUGHT_ROWS = 30;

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
  return Object.fromEntries(
    compiled.map(([key, rules]) => {
      const picked = picks.get(key)!.flat();
      const confidence = picked.length ? mean(picked, (pick) => pick.confidence) * Math.sqrt(rules.confidence) : 0;
      return [key, { ...rules, confidence: Math.round(confidence * 1000) / 1000 }];
    }),
  );
}
