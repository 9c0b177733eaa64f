// Rules are stored under the key that a column had first. So a rename rewrites no file, and whichever model serves, after
// a rollback or from a stale read, finds the rules by its own names.
import { z } from "zod";
import type { Schema } from "../../schema/columns.ts";
import { byKey } from "../../util/by-key.ts";
import { memoize, own } from "../../util/collections.ts";

/** At the schema's root, so that it travels with each model. */
const KEYWORD = "x-stored-as";

const storedKeysShape = byKey(z.string()).catch({});

/** By column key, the key that its rules are stored under, where that is another. */
export const storedKeysOf = memoize(
  ({ json }: Schema) => new Map(Object.entries(storedKeysShape.parse(own(json as Record<string, unknown>, KEYWORD)))),
);

export const storedKeyOf = (schema: Schema, key: string) => storedKeysOf(schema).get(key) ?? key;

export function withStoredKeys({ json }: Schema, storedKeys: Map<string, string>): unknown {
  const { [KEYWORD]: _, ...rest } = json as Record<string, unknown>;
  const others = [...storedKeys].filter(([key, stored]) => key !== stored);
  return others.length > 0 ? { ...rest, [KEYWORD]: Object.fromEntries(others) } : rest;
}
