import { decodeRules, encodeRules } from "../../model/file/format.ts";
import { dropRules } from "../../rules/merge.ts";
import { renameRules } from "../../rules/rename.ts";
import type { SourceRules } from "../../rules/rule.ts";
import type { Schema } from "../../schema/columns.ts";
import { rulesObject } from "./entries.ts";
import type { R2Keys } from "./keys.ts";
import { storedKeyOf } from "./stored-keys.ts";

export interface TypedRules {
  rules: SourceRules;
  types: string[];
}

/** For each column, the key that its rules are stored under, and the type that they are made for. */
function storedColumns(schema: Schema) {
  return schema.columns.map(({ key, shape, type, format, options }) => {
    const stored = storedKeyOf(schema, key);
    return { key, stored, type: JSON.stringify([stored, shape, type, format, options]) };
  });
}

export function writeRules(rules: SourceRules, schema: Schema): Uint8Array {
  const stored = renameRules(rules, (key) => storedKeyOf(schema, key));
  return rulesObject.encode({ rules: encodeRules(stored), types: storedColumns(schema).map(({ type }) => type) });
}

export function readRules(stored: Uint8Array | null | undefined): TypedRules | undefined {
  if (!stored) return undefined;
  const { rules, types } = rulesObject.decode(stored);
  return { rules: decodeRules(rules), types };
}

/** The rules of the properties that a schema still has, with the types that they were made for. */
export function rulesForSchema(typed: TypedRules | undefined, schema: Schema): SourceRules | undefined {
  if (!typed) return undefined;
  const fitting = storedColumns(schema).filter(({ type }) => typed.types.includes(type));
  const keys = new Map(fitting.map(({ stored, key }) => [stored, key]));
  const isWhole = keys.size === typed.types.length;
  const kept = isWhole ? typed.rules : dropRules(typed.rules, schema, (stored) => !keys.has(stored));
  return renameRules(kept, (stored) => keys.get(stored) ?? stored);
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
