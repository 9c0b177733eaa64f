// Finds a value in all that a domain stores. It walks the bucket and not the index, which may not know an object yet.

import pMap from "p-map";
import { decodeModel, encodeModel, encodeRules, LIMITS, type SourceRules } from "../index.ts";
import { Bucket } from "../store/bucket.ts";
import { domainState } from "../store/client.ts";
import { rulesObject } from "../store/entries.ts";
import type { Env } from "../store/env.ts";
import { documentHolds, type Holds, holding } from "../store/erase-match.ts";
import { type ErasureRequest, noFindings } from "../store/erase-shapes.ts";
import { fromSegment, kvKeys, LABELS_FILE, parseCorpusKey, r2Keys } from "../store/keys.ts";
import { readPush } from "../store/push.ts";
import { CONNECTIONS } from "../store/retry.ts";
import { readRules } from "../store/source-rules.ts";
import type { RoundResult } from "../store/state/erasures.ts";
import { GleanerError, messageOf } from "../util/errors.ts";
import { gunzipped } from "./body.ts";

/** What one round searches, so that it stays below 30 s of CPU and 10,000 subrequests. */
const BUDGET = { objects: 2000, bytes: 64 * 2 ** 20 };
const OBJECTS_AT_ONCE = 100;
const LARGE_BYTES = 2 ** 20;

/** Erases an erasure's value from the next fragment of a domain's keys. */
export async function searchRound(
  env: Env,
  domain: string,
  id: string,
  { after, dryRun }: { after: string; dryRun: boolean },
): Promise<RoundResult> {
  const stored = await new Bucket(env).get(r2Keys(domain).erasing(id));
  return new Search(env, domain, { value: new TextDecoder().decode(stored), dryRun }).run(after);
}

/** Rules find values by hashes. Their text is only shown to people or saves time, so they work without it. */
function withoutText(rules: SourceRules, holds: Holds): SourceRules | undefined {
  const shown = rules.templates.flatMap(({ columns }) => Object.values(columns).flatMap((column) => column.rules));
  const holders = shown.filter(({ pattern, path }) => holds(pattern) || holds(path));
  for (const rule of holders) Object.assign(rule, { pattern: undefined, path: holds(rule.path) ? "" : rule.path });
  const marked = rules.templates.filter(({ landmarks }) =>
    landmarks?.fragments.some((one) => [one.from, one.to, one.inside, ...one.holds].some(holds)),
  );
  for (const template of marked) template.landmarks = undefined;
  const hosts = rules.hosts.filter((host) => !holds(host));
  return holders.length + marked.length > 0 || hosts.length < rules.hosts.length ? { ...rules, hosts } : undefined;
}

function modelWithoutText(bytes: Uint8Array, holds: Holds): Uint8Array | undefined {
  const model = decodeModel(bytes);
  const cleared = model.sources.filter(({ name }) => !holds(name)).map((one) => withoutText(one, holds) ?? one);
  const isSame = model.sources.every((one, at) => one === cleared[at]);
  return isSame ? undefined : encodeModel({ ...model, sources: cleared });
}

class Search {
  readonly #env;
  readonly #domain;
  readonly #request;
  readonly #answer = noFindings();
  readonly #left = { ...BUDGET };
  readonly #state;
  readonly #bucket;
  readonly #keys;

  constructor(env: Env, domain: string, request: ErasureRequest) {
    this.#env = env;
    this.#domain = domain;
    this.#request = { ...request, holds: holding(request.value) };
    this.#state = domainState(env, domain);
    this.#bucket = new Bucket(env);
    this.#keys = r2Keys(domain);
  }

  /** Searches the keys past `from`, and names the last one if the budget ran out. */
  async run(from: string): Promise<RoundResult> {
    if (!from) await this.#sweep();
    const after = await this.#walk(from);
    while (await this.#state.outbox.flush());
    return { ...this.#answer, after };
  }

  async #walk(from: string): Promise<string | undefined> {
    const left = this.#left;
    let after = from;
    for (const prefix of this.#keys.prefixes.toSorted()) {
      for (let hasMore = after < prefix || after.startsWith(prefix); hasMore; ) {
        const page = await this.#bucket.list(prefix, after.startsWith(prefix) ? after : undefined);
        hasMore = page.truncated;
        while (page.objects.length > 0) {
          const objects: R2Object[] = [];
          do {
            objects.push(page.objects.shift()!);
            left.objects--;
            left.bytes -= objects.at(-1)!.size;
          } while (page.objects.length > 0 && objects.length < OBJECTS_AT_ONCE && left.bytes > 0);
          await this.#searchAll(objects);
          after = objects.at(-1)!.key;
          if (left.objects <= 0 || left.bytes <= 0) return after;
        }
      }
    }
    return undefined;
  }

  async #sweep(): Promise<void> {
    const { value, holds, dryRun } = this.#request;
    const { found, warnings } = this.#answer;
    const { sources, labels } = await this.#state.eraser.sweep(value, dryRun);
    found.sources += sources;
    found.labels += labels;
    if (holds(JSON.stringify(await this.#state.domain.definition())))
      warnings.push(`The schema or settings of "${this.#domain}" hold the value. Change them yourself.`);
    const pushed = await readPush(this.#env, this.#domain);
    if (pushed && holds(Buffer.from(pushed.bytes).toString()))
      warnings.push(`Your key ${kvKeys.pushed(this.#domain)} holds the value. Push another model, or delete the key.`);
  }

  async #searchAll(objects: R2Object[]): Promise<void> {
    const types = await this.#state.eraser.typesOf(objects.map(({ key }) => key));
    const largest = Math.max(...objects.map(({ size }) => size));
    const concurrency = largest > LARGE_BYTES ? 1 : CONNECTIONS.concurrency;
    const trySearch = (object: R2Object) =>
      this.#search(object, types.get(object.key) ?? undefined).catch((error) => {
        if (error instanceof GleanerError && error.code === "storage_unavailable") throw error;
        this.#answer.warnings.push(`${object.key} could not be searched: ${messageOf(error)}`);
        return false;
      });
    const verdicts = await pMap(objects, trySearch, { concurrency });
    const doomed = objects.filter((_, at) => verdicts[at]).map(({ key }) => key);
    if (doomed.length === 0) return;
    const kind = this.#keys.kindOf(doomed[0]!);
    this.#answer.found[kind === "mail" || kind === "samples" ? kind : "documents"] += doomed.length;
    if (this.#request.dryRun) return;
    if (kind === "mail") await this.#state.mail.remove(doomed.map((key) => /(\w+)\.json$/.exec(key)![1]!));
    else await this.#state.eraser.removeObjects(doomed);
  }

  /** Returns whether the object must go. One that can do without the value is written again without it. */
  async #search({ key, size }: R2Object, contentType?: string): Promise<boolean> {
    const { value, holds, dryRun } = this.#request;
    const kind = this.#keys.kindOf(key);
    if (kind === "other") return false;
    if (kind === "documents" && holds(fromSegment(key.slice(this.#keys.corpus.length)))) return true;
    if (kind === "documents" && size > LIMITS.documentBytes)
      throw new GleanerError("document_too_large", `It is over the limit of ${LIMITS.documentBytes} bytes.`);
    const bytes = await this.#bucket.find(key);
    if (!bytes) return false;
    if (kind === "model") return this.#rewrite(key, modelWithoutText(bytes, holds));
    if (kind === "rules") {
      const { rules, types } = readRules(bytes)!;
      const cleared = withoutText(rules, holds);
      return this.#rewrite(key, cleared && rulesObject.encode({ rules: encodeRules(cleared), types }), rules.name);
    }
    const body = gunzipped(bytes, LIMITS.documentBytes, "document_too_large");
    this.#left.bytes -= body.length - size;
    const isHolder = await documentHolds(holds, body, contentType);
    const address = kind === "documents" ? parseCorpusKey(this.#domain, key) : undefined;
    if (address?.id !== LABELS_FILE) return isHolder;
    if (isHolder && !dryRun) await this.#state.eraser.removeLines(address.source, value);
    return false;
  }

  async #rewrite(key: string, cleared: Uint8Array | undefined, source?: string): Promise<false> {
    if (!cleared) return false;
    this.#answer.found.rules++;
    if (!this.#request.dryRun) await this.#state.eraser.rewrite(key, cleared, source);
    return false;
  }
}
