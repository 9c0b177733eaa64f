// Fetches what a review call works on, from the domain's object and R2, so it never sees a stale KV copy of rules.

import type { Context } from "hono";
import pMap from "p-map";
import { decodeModel, encodeModel } from "../../model/file/format.ts";
import type { Model } from "../../model/model.ts";
import { SUMMARY_VERSION } from "../../model/summary.ts";
import { sum } from "../../util/collections.ts";
import { GleanerError } from "../../util/errors.ts";
import type { Listed } from "../corpus/corpus.ts";
import { headOf, SourceReader } from "../corpus/source-reader.ts";
import { servingModel } from "../extract/serving.ts";
import { fitUntaught, targetIn } from "../extract/untaught.ts";
import type { Lease } from "../http/admission.ts";
import type { App } from "../http/context.ts";
import { existingDomain } from "../http/route.ts";
import type { Domain } from "../object/client.ts";
import { digestOf } from "../storage/keys.ts";
import { CONNECTIONS, passOver } from "../storage/retry.ts";
import { type RuleHashes, readRuleFiles, readRules, rulesForSchema } from "../storage/rules-file.ts";
import type { LoadedDocument, RuledSource } from "./read.ts";

/** The documents that one call holds at once. Their trees take many times their bytes. */
const SAMPLE_BYTES = 3 * 2 ** 20;

/** A domain, and the memory that the call may fill. */
export type ReviewCall = Domain & { lease: Lease };

export const reviewCall = async (c: Context<App>) => ({ ...(await existingDomain(c)), lease: c.var.lease });

/** The schema and settings that labels are made for. */
export async function loadTarget(domain: Domain): Promise<Pick<Model, "schema" | "settings">> {
  const definition = await domain.state.definition.get();
  if (definition.schema === undefined) return (await servingModel(domain)).model;
  return targetIn(definition);
}

/** The serving model. Until a run has made one for the present schema, one that the general model gives for it alone. */
export async function loadModel(call: ReviewCall): Promise<Model> {
  const { bucket, keys, lease, state } = call;
  const { schema, settings } = await loadTarget(call);
  const serving = (await state.versions.current()) && (await servingModel(call)).model;
  if (serving && digestOf(serving.schema.columns) === digestOf(schema.columns)) return serving;
  const key = keys.model(`untaught-${digestOf([SUMMARY_VERSION, schema.json])}`);
  const stored = await bucket.find(key);
  if (stored) return { ...decodeModel(stored), settings };
  await lease.hold(SAMPLE_BYTES);
  const model = await fitUntaught(call, { schema, settings });
  await bucket.put(key, encodeModel(model));
  return model;
}

export async function loadRules({ bucket, keys }: Domain, model: Model, source: RuleHashes): Promise<RuledSource> {
  const read = async (key: string) => rulesForSchema(readRules(await bucket.get(key)), model.schema);
  const { learnt, corrections } = await readRuleFiles(keys, source, read);
  return { model, source: source.name, learnt: learnt ?? undefined, corrections: corrections ?? undefined };
}

export async function loadSource(call: ReviewCall, name: string): Promise<RuledSource> {
  const source = await call.state.sources.get(name);
  return loadRules(call, await loadModel(call), source);
}

/** At most `count` of a source's documents, and no more than fit. One that cannot be read is left out. */
export async function loadSome(call: ReviewCall, source: string, count: number, besides?: Listed) {
  const listed = (await call.state.documentsToReview(source)).filter(({ id }) => id !== besides?.id);
  const taken = fittingInMemory(besides ? [besides, ...listed] : listed).slice(0, count);
  const load = await admitted(call, source, taken);
  const loaded = await pMap(taken, (one) => (one === besides ? undefined : load(one).catch(passOver)), CONNECTIONS);
  return loaded.filter((document) => document !== undefined);
}

/** The documents or samples with these ids. */
export async function loadNamed(call: ReviewCall, source: string, ids: string[]) {
  const listed = await call.state.documentsToReview(source, ids);
  if (fittingInMemory(listed).length < listed.length)
    throw new GleanerError("request_too_large", `The documents are over the limit of ${SAMPLE_BYTES} bytes together.`);
  return { listed, samples: await pMap(listed, await admitted(call, source, listed), CONNECTIONS) };
}

/** Waits until the call may hold some documents, and returns a function that loads one. */
async function admitted({ bucket, lease }: ReviewCall, source: string, listed: Listed[]) {
  await lease.hold(sum(listed, ({ bytes }) => bytes));
  const reader = new SourceReader(bucket, source, listed);
  return async (one: Listed): Promise<LoadedDocument> => {
    return {
      ...headOf(one),
      source,
      url: one.label?.url,
      fetchedAt: one.label?.fetchedAt,
      body: await reader.load(one),
    };
  };
}

/** The first, and as many after it as fit. */
function fittingInMemory(listed: Listed[]): Listed[] {
  let bytes = 0;
  return listed.filter((one, at) => {
    bytes += one.bytes;
    return at === 0 || bytes <= SAMPLE_BYTES;
  });
}
