// Reduces the ways in which JSON Schema says one thing to a plain definition.
import { isObject, own } from "../util/collections.ts";
import { GleanerError } from "../util/errors.ts";

export type Json = Record<string, unknown>;

const MAX_REFERENCES = 32;

/** Follows local references and makes one type of a union. */
export function resolve(definition: unknown, root: Json, where: string, hops = 0): Json {
  if (!isObject(definition)) throw unsupported(where, "a schema object is expected");
  if (hops > MAX_REFERENCES) throw unsupported(where, "its references form a loop");
  const { $ref, anyOf, oneOf, allOf, ...rest } = definition;
  if ($ref !== undefined) return { ...resolve(follow($ref, root, where), root, where, hops + 1), ...rest };
  const union = anyOf ?? oneOf ?? allOf;
  if (Array.isArray(union))
    return {
      ...united(
        union.map((choice) => resolve(choice, root, where, hops + 1)),
        where,
      ),
      ...rest,
    };
  const { type, ...others } = rest;
  return Array.isArray(type)
    ? {
        ...others,
        ...united(
          type.map((each) => ({ type: each })),
          where,
        ),
      }
    : rest;
}

function united(choices: Json[], where: string): Json {
  const given = choices.filter(({ type }) => type !== "null");
  if (given.length === 1) return given[0]!;
  if (given.length && given.every((choice) => "const" in choice || Array.isArray(choice.enum)))
    return { enum: given.flatMap((choice) => choice.enum ?? choice.const) };
  const types = new Set(given.map(({ type }) => type));
  if (!types.size || [...types].some((type) => type !== "string" && type !== "number" && type !== "integer"))
    throw unsupported(where, "a union may add null to one type, or join strings and numbers");
  // A number or a string is Pydantic's Decimal. An integer or a string is an id, whose leading zeros count.
  return { type: types.has("number") ? "number" : types.has("string") ? "string" : "integer" };
}

function follow(reference: unknown, root: Json, where: string): unknown {
  if (typeof reference !== "string" || !reference.startsWith("#")) {
    throw unsupported(where, `only local references are read, not ${JSON.stringify(reference)}`);
  }
  const steps = reference.split("/").slice(1);
  const target = steps.reduce<unknown>(
    (node, step) => own(isObject(node) ? node : undefined, step.replaceAll("~1", "/").replaceAll("~0", "~")),
    root,
  );
  if (target === undefined) throw unsupported(where, `"${reference}" points at nothing`);
  return target;
}

export function unsupported(where: string, why: string): GleanerError {
  return new GleanerError("invalid_schema", `Cannot use ${where}: ${why}.`);
}
