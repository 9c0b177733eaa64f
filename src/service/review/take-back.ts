import { dropRules, mergeRules } from "../../rules/merge.ts";
import type { Stores } from "../object/stores.ts";
import type { RulesFile } from "../sources/state.ts";
import { digest } from "../storage/keys.ts";
import { readRules, rulesForSchema, writeRules } from "../storage/rules-file.ts";
import { storedKeyOf } from "../storage/stored-keys.ts";
import { savedSchema, servingSchema } from "../versions/archive.ts";

/** A source's learnt rules, with the property of its last correction as it was before runs learnt from its labels. */
export async function withoutLastCorrection(stores: Stores, name: string): Promise<RulesFile | null> {
  const { bucket, corrections, sources, versions } = stores;
  const { rules, hosts } = sources.get(name);
  const [last] = corrections.of(name);
  const current = rules ? { hash: rules, hosts } : null;
  const earlier = (last && sources.rulesAt(name, versions.servingAt(last.createdAt))?.file) ?? null;
  if (!current || !last || earlier?.hash === rules) return current;
  // With no rules before it and no other labels, the source goes back to the model.
  if (!earlier && !hasOtherLabels(stores, name, last.property)) return null;

  const schema = (await servingSchema(stores))!;
  const keys = stores.keys.source(name);
  const load = async (file?: RulesFile | null) =>
    file ? readRules(await bucket.get(keys.rules(file.hash))) : undefined;
  const [now, then] = [await load(current), await load(earlier)];
  // The correction names its property as the saved schema does, and that need not serve yet.
  const saved = (await savedSchema(stores))!;
  const taught = saved.properties.find((property) => property.name === last.property)?.columns ?? [];
  const stored = taught.map(({ key }) => storedKeyOf(saved, key));
  const others = dropRules(rulesForSchema(now, schema)!, schema, (key) => stored.includes(storedKeyOf(schema, key)));
  const bytes = writeRules(mergeRules(schema, others, rulesForSchema(then, schema))!, schema);
  await bucket.put(keys.rules(digest(bytes)), bytes);
  return { hash: digest(bytes), hosts };
}

function hasOtherLabels({ corpus }: Stores, source: string, property: string): boolean {
  return corpus
    .select(source, 0)
    .some(({ label }) => Object.keys(label?.fields ?? {}).some((name) => name !== property));
}
