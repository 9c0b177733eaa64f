import { decodeModel, type Model } from "../index.ts";
import type { StoredRules as Stored } from "../pipeline/precedence.ts";
import { entry as entryOf, memoize } from "../util/collections.ts";
import { GleanerError } from "../util/errors.ts";
import { type Loaded, RecheckedCache } from "./cache.ts";
import { domainState } from "./client.ts";
import { rulesEntry, servingEntry } from "./entries.ts";
import type { Env } from "./env.ts";
import { asHost, digest, kvKeys } from "./keys.ts";
import { logError } from "./log.ts";
import { isNewPush, readPush } from "./push.ts";
import { retried } from "./retry.ts";
import { decodeRoster, rosterKey } from "./roster.ts";
import { type ServiceSettings, serviceSettings } from "./settings.ts";
import { fitting, readRules, type TypedRules } from "./source-rules.ts";

export interface Serving {
  model: Model;
  hash: string;
  sampling: ServiceSettings["sampling"];
}

interface StoredRules {
  hash: string;
  /** Kept from request to request, since what `extract` works out about a template goes with the object. */
  fitting(model: Model): Stored;
}

/** Packed bytes. Decoded, they take several times as much of the isolate's 128 MB. */
const models = new RecheckedCache<Serving | GleanerError>(4 * 2 ** 20);
const rules = new RecheckedCache<StoredRules | undefined>(4 * 2 ** 20);
const rosters = new RecheckedCache<(name: string) => boolean>(4 * 2 ** 20);

/** Makes this isolate read a KV key again. Other isolates do within 30 s. */
export function forget(key: string): void {
  for (const cache of [models, rules, rosters]) cache.delete(key);
  // Its roster may not name a source whose rules are new.
  const [kind, domain] = key.split(":");
  if (kind === "rules") rosters.delete(rosterKey(domain!));
}

export function unknownDomain(domain: string): GleanerError {
  return new GleanerError("unknown_domain", `There is no domain "${domain}". Create it, or push a model for it.`);
}

/** The model in service: a new valid push if there is one, else what was last published or archived. */
export async function servingModel(env: Env, domain: string): Promise<Serving> {
  const serving = await models.get(kvKeys.serving(domain), (previous) => loadModel(env, domain, previous));
  if (serving instanceof GleanerError) throw serving;
  return serving;
}

async function readKey(env: Env, key: string): Promise<Uint8Array | undefined> {
  const value = await retried(() => env.MODELS.get(key, { type: "arrayBuffer", cacheTtl: 30 }));
  return value ? new Uint8Array(value) : undefined;
}

async function loadModel(
  env: Env,
  domain: string,
  previous?: Serving | GleanerError,
): Promise<Loaded<Serving | GleanerError>> {
  const [push, stored] = await Promise.all([readPush(env, domain), readKey(env, kvKeys.serving(domain))]);
  let entry = stored && servingEntry.decode(stored);
  const serve = (bytes: Uint8Array) => {
    const hash = digest(bytes);
    const model = previous && "hash" in previous && previous.hash === hash ? previous.model : decodeModel(bytes);
    return { value: { model, hash, sampling: (entry ?? serviceSettings()).sampling }, bytes: bytes.length };
  };

  if (push && isNewPush(push, entry?.push)) {
    // KV may be stale, and the push may be damaged. The domain's object archives it and knows the last good model.
    const current = await domainState(env, domain)
      .versions.archivePush()
      .catch((error) => logError("archive_failed", error, { domain }));
    if (current) entry = servingEntry.decode(current);
    try {
      if (isNewPush(push, entry?.push)) return serve(push.bytes);
    } catch (error) {
      if (!(error instanceof GleanerError)) throw error;
      logError("push_refused", error, { domain });
      if (!entry)
        return { value: new GleanerError(error.code, `${kvKeys.pushed(domain)}: ${error.message}`), bytes: 0 };
    }
  }
  if (entry) return serve(entry.model);
  const message = `No model is in service for "${domain}". Push one, or upload a corpus and start a run.`;
  return { value: new GleanerError("unknown_domain", message), bytes: 0 };
}

/** The `storedRules` of `extract`, for one request. */
export function storedRules(env: Env, domain: string, model: Model) {
  const asked = new Map<string, Promise<StoredRules | undefined>>();
  async function readIfListed(name: string) {
    const isListed = await rosters.get(rosterKey(domain), () => loadRoster(env, domain));
    if (!isListed(name)) return undefined;
    const key = kvKeys.rules(domain, name);
    return rules.get(key, (previous) => loadRules(env, key, previous));
  }
  const read = (name: string) => entryOf(asked, name, () => readIfListed(name));
  return async (name: string) => ((await read(name)) ?? (await read(asHost(name))))?.fitting(model);
}

async function loadRoster(env: Env, domain: string) {
  const stored = await readKey(env, rosterKey(domain));
  return { value: decodeRoster(stored), bytes: stored?.length ?? 0 };
}

async function loadRules(env: Env, key: string, previous?: StoredRules): Promise<Loaded<StoredRules | undefined>> {
  const stored = await readKey(env, key);
  if (!stored) return { value: undefined, bytes: 0 };
  const hash = digest(stored);
  if (previous?.hash === hash) return { value: previous, bytes: stored.length };
  const entry = rulesEntry.decode(stored);
  const [learnt, corrections] = [readRules(entry.learnt), readRules(entry.corrections)];
  return {
    value: learnt || corrections ? { hash, fitting: fittingByModel(learnt, corrections) } : undefined,
    bytes: stored.length,
  };
}

const fittingByModel = (learnt?: TypedRules, corrections?: TypedRules) =>
  memoize((model: Model) => ({
    learnt: fitting(learnt, model.schema),
    corrections: fitting(corrections, model.schema),
  }));
