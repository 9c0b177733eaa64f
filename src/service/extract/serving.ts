import { type ServiceSettings, serviceSettings } from "../../api/settings.ts";
import { decodeModel, encodeModel } from "../../model/file/format.ts";
import type { Model } from "../../model/model.ts";
import type { StoredRules } from "../../pipeline/precedence.ts";
import { entry as entryOf, memoize } from "../../util/collections.ts";
import { GleanerError } from "../../util/errors.ts";
import type { Env } from "../env.ts";
import { logError } from "../log.ts";
import type { Domain } from "../object/client.ts";
import { type Loaded, RecheckedCache } from "../storage/cache.ts";
import { rulesEntry, servingEntry } from "../storage/entries.ts";
import { asHost, digest, kvKeys } from "../storage/keys.ts";
import { isNewPush, readPush, withinLimit } from "../storage/push.ts";
import { retried } from "../storage/retry.ts";
import { readRules, rulesForSchema, type TypedRules } from "../storage/rules-file.ts";
import { decodeRulesIndex } from "../storage/rules-index.ts";

export interface Serving {
  model: Model;
  hash: string;
  sampling: ServiceSettings["sampling"];
}

interface CachedRules {
  hash: string;
  /** Kept from request to request, since what `extract` works out about a template goes with the object. */
  forModel(model: Model): StoredRules;
}

/** Packed bytes. Decoded, they take several times as much of the isolate's 128 MB. */
const models = new RecheckedCache<Serving | GleanerError>(4 * 2 ** 20);
const rules = new RecheckedCache<CachedRules | undefined>(4 * 2 ** 20);
const indexes = new RecheckedCache<(name: string) => boolean>(4 * 2 ** 20);

/** The model in service: a new valid push if there is one, else what was last published or archived, else what the schema gives. */
export async function servingModel(domain: Domain): Promise<Serving> {
  const serving = await models.get(kvKeys.serving(domain.name), (previous) => loadModel(domain, previous));
  if (serving instanceof GleanerError) throw serving;
  return serving;
}

async function readKey(env: Env, key: string): Promise<Uint8Array | undefined> {
  const value = await retried(() => env.MODELS.get(key, { type: "arrayBuffer", cacheTtl: 30 }));
  return value ? new Uint8Array(value) : undefined;
}

async function loadModel(domain: Domain, previous?: Serving | GleanerError): Promise<Loaded<Serving | GleanerError>> {
  const [push, stored] = await Promise.all([
    readPush(domain.env, domain.name),
    readKey(domain.env, kvKeys.serving(domain.name)),
  ]);
  let entry = stored && servingEntry.decode(stored);
  const serve = (bytes: Uint8Array) => {
    const hash = digest(bytes);
    const model = previous && "hash" in previous && previous.hash === hash ? previous.model : decodeModel(bytes);
    return { value: { model, hash, sampling: (entry ?? serviceSettings()).sampling }, bytes: bytes.length };
  };

  if (push && isNewPush(push, entry?.push)) {
    // KV may be stale, and the push may be damaged. The domain's object archives it and knows the last good model.
    const current = await domain.state
      .archivePush()
      .catch((error) => logError("archive_failed", error, { domain: domain.name }));
    if (current) entry = servingEntry.decode(current);
    try {
      if (isNewPush(push, entry?.push)) return serve(withinLimit(push.bytes));
    } catch (error) {
      if (!(error instanceof GleanerError)) throw error;
      logError("push_refused", error, { domain: domain.name });
      if (!entry)
        return { value: new GleanerError(error.code, `${kvKeys.pushed(domain.name)}: ${error.message}`), bytes: 0 };
    }
  }
  if (entry) return serve(entry.model);
  const first = await (await import("./untaught.ts")).untaught(domain);
  if (first) {
    const bytes = encodeModel(first.model);
    return { value: { ...first, hash: digest(bytes) }, bytes: bytes.length };
  }
  const message = `No model is in service for "${domain.name}". Push one, or give the domain a schema.`;
  return { value: new GleanerError("unknown_domain", message), bytes: 0 };
}

/** The `storedRules` of `extract`, for one request. */
export function storedRules(domain: Domain, model: Model) {
  const asked = new Map<string, Promise<CachedRules | undefined>>();
  async function readIfListed(name: string) {
    const isListed = await indexes.get(kvKeys.rulesIndex(domain.name), () => loadIndex(domain));
    if (!isListed(name)) return undefined;
    const key = kvKeys.rules(domain.name, name);
    return rules.get(key, (previous) => loadRules(domain, key, previous));
  }
  const read = (name: string) => entryOf(asked, name, () => readIfListed(name));
  return async (name: string) => ((await read(name)) ?? (await read(asHost(name))))?.forModel(model);
}

async function loadIndex(domain: Domain) {
  const stored = await readKey(domain.env, kvKeys.rulesIndex(domain.name));
  return { value: decodeRulesIndex(stored), bytes: stored?.length ?? 0 };
}

async function loadRules(
  domain: Domain,
  key: string,
  previous?: CachedRules,
): Promise<Loaded<CachedRules | undefined>> {
  const stored = await readKey(domain.env, key);
  if (!stored) return { value: undefined, bytes: 0 };
  const hash = digest(stored);
  if (previous?.hash === hash) return { value: previous, bytes: stored.length };
  const entry = rulesEntry.decode(stored);
  const [learnt, corrections] = [readRules(entry.learnt), readRules(entry.corrections)];
  return {
    value: learnt || corrections ? { hash, forModel: rulesByModel(learnt, corrections) } : undefined,
    bytes: stored.length,
  };
}

const rulesByModel = (learnt?: TypedRules, corrections?: TypedRules) =>
  memoize((model: Model) => ({
    learnt: rulesForSchema(learnt, model.schema),
    corrections: rulesForSchema(corrections, model.schema),
  }));
