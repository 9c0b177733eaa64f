import { decodeRules, encodeRules } from "../../model/file/format.ts";
import { dropRules } from "../../rules/merge.ts";
import type { SourceRules } from "../../rules/rule.ts";
import type { Column, Schema } from "../../schema/columns.ts";
import { rulesObject } from "./entries.ts";
import type { R2Keys } from "./keys.ts";

export interface TypedRules {
  rules: SourceRules;
  types: string[];
}

const typeOf = ({ key, shape, type, format, options }: Column) => JSON.stringify([key, shape, type, format, options]);

export function writeRules(rules: SourceRules, schema: Schema): Uint8Array {
  return rulesObject.encode({ rules: encodeRules(rules), types: schema.columns.map(typeOf) });
}

export function readRules(stored: Uint8Array | null | undefined): TypedRules | undefined {
  if (!stored) return undefined;
  const { rules, types } = rulesObject.decode(stored);
  return { rules: decodeRules(rules), types };
}

/** The rules of the properties that a schema still has, with the types that they were made for. */
export function rulesForSchema(typed: TypedRules | undefined, schema: Schema): SourceRules | undefined {
  if (!typed) return undefined;
  const keys = new Set(schema.columns.filter((column) => typed.types.includes(typeOf(column))).map(({ key }) => key));
  if (keys.size === typed.types.length) return typed.rules;
  return dropRules(typed.rules, schema, (key) => !keys.has(key));
}

export type RuleHashes = { name: string; rules: string | null; corrections: string | null };

/** The files of the rules that serve for a source, each as `read` gives it. */
export async function readRuleFiles<T>(
  keys: R2Keys,
  { name, rules, corrections }: RuleHashes,
  read: (key: string) => Promise<T | undefined>,
): Promise<{ learnt: T | null; corrections: T | null }> {
  return {
    learnt: (rules && (await read(keys.source(name).rules(rules)))) || null,
    corrections: (corrections && (await read(keys.source(name).corrections(corrections)))) || null,
  };
}
