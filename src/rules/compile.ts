import { mean } from "../collections.ts";
import type { Schema } from "../columns.ts";
import type { Document } from "../document/tree.ts";
import type { Assignment } from "../model/assign.ts";
import type { Template } from "./rule.ts";
import type { Lesson } from "./targets.ts";
import { induceProperty } from "./template.ts";

/** Turns the classifier's picks into rules, by the induction that labels go through. */
export function compileRules(schema: Schema, documents: Document[], { picks }: Assignment): Template["columns"] {
  const compiled = schema.properties.flatMap((property) => {
    const lessons = property.columns.flatMap(({ key, shape }): [string, Lesson[]][] => {
      const byDocument = picks.get(key)?.map(
        (picked, at): Lesson => ({
          document: documents[at]!,
          targets: picked.map(({ span, cut, row }) => ({ options: [span], cut, row })),
          // Alignment may have missed a value, so a page without one is no evidence against a rule.
          unknown: picked.length || shape === "cell" ? [] : [{ start: 0, end: Infinity }],
        }),
      );
      return byDocument ? [[key, byDocument]] : [];
    });
    return induceProperty(property, new Map(lessons), "inferred");
  });
  return Object.fromEntries(
    compiled.map(([key, rules]) => {
      const picked = picks.get(key)!.flat();
      const confidence = picked.length ? mean(picked, (pick) => pick.confidence) * Math.sqrt(rules.confidence) : 0;
      return [key, { ...rules, confidence: Math.round(confidence * 1000) / 1000 }];
    }),
  );
}
