import { type Definition, modelSettings, serviceSettings } from "../../api/settings.ts";
import { decodePrior } from "../../model/file/format.ts";
import { fitModel } from "../../model/fit.ts";
import type { General } from "../../model/general.ts";
import type { Model } from "../../model/model.ts";
import { parseSchema } from "../../schema/parse.ts";
import { parseSettings } from "../../schema/settings.ts";
import type { Domain } from "../object/client.ts";
import type { Bucket } from "../storage/bucket.ts";
import { DOMAIN_MARKERS, PRIOR_KEY } from "../storage/keys.ts";

/** The general model of a prior in the bucket, if there is one that this release can use. */
export async function usersGeneral(bucket: Bucket): Promise<General | undefined> {
  const stored = await bucket.find(PRIOR_KEY);
  return stored && decodePrior(stored)?.general;
}

type Target = Pick<Model, "schema" | "settings">;

export const targetIn = (definition: Definition): Target => ({
  schema: parseSchema(definition.schema),
  settings: parseSettings(modelSettings(definition)),
});

export const fitUntaught = async ({ name, bucket }: Domain, { schema, settings }: Target): Promise<Model> =>
  fitModel({ name, schema, settings, summaries: [], general: await usersGeneral(bucket) });

/** What a domain's schema alone gives. Undefined if there is no such domain, or if it has no schema. */
export async function untaught(domain: Domain) {
  const { name, bucket, state } = domain;
  // Asking the object would create it.
  const definition = (await bucket.find(DOMAIN_MARKERS + name)) && (await state.definition.get());
  if (definition?.schema === undefined) return undefined;
  const model = await fitUntaught(domain, targetIn(definition));
  return { model, sampling: serviceSettings(definition).sampling };
}
