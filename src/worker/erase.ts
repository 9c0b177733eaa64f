// Finds a value in all that a domain stores. It walks the bucket and not the index, which may not know an object yet.

import pMap from "p-map";
import { z } from "zod";
import { GleanerError, messageOf } from "../errors.ts";
import { decodeModel, encodeModel, encodeRules, LIMITS, type SourceRules } from "../index.ts";
import { Bucket } from "../store/bucket.ts";
import { domainState } from "../store/client.ts";
import { rulesObject } from "../store/entries.ts";
import type { Env } from "../store/env.ts";
import { documentHolds, type Holds, holding } from "../store/erase-match.ts";
import { type Erased, type ErasureRequest, nothingErased } from "../store/erase-shapes.ts";
import { fromSegment, kvKeys, LABELS_FILE, parseCorpusKey, r2Keys } from "../store/keys.ts";
import { readPush } from "../store/push.ts";
import { CONNECTIONS } from "../store/retry.ts";
import { readRules } from "../store/source-rules.ts";
import type { Lease } from "./admission.ts";
import { gunzipped } from "./body.ts";

/** What one call searches, so that it stays below 30 s of CPU, 10,000 subrequests and KV's 1,000 operations. */
const BUDGET = { objects: 2000, bytes: 64 * 2 ** 20 };
const DOMAIN_AS_OBJECTS = 20;
const OBJECTS_AT_ONCE = 100;
const LARGE_BYTES = 2 ** 20;

const cursorShape = z.tuple([z.string(), z.string()]);

/** Erases a value from domains, in order of name. With a cursor in its answer, there is more to search. */
export async function erase(env: Env, domains: string[], request: ErasureRequest, lease: Lease): Promise<Erased> {
  const [first, firstAfter] = request.cursor ? readCursor(request.cursor) : ["", ""];
  const answer = nothingErased();
  const left = { ...BUDGET };
  const holds = holding(request.value);
  for (const domain of domains.filter((name) => name >= first)) {
    const search = new Search(env, domain, { ...request, holds, lease, left }, answer);
    const after = await search.run(domain === first ? firstAfter : "");
    if (after === undefined) continue;
    return { ...answer, cursor: Buffer.from(JSON.stringify([domain, after])).toString("base64url") };
  }
  return answer;
}

function readCursor(cursor: string): [string, string] {
  try {
    return cursorShape.parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
  } catch {
    throw new GleanerError("invalid_request", "The cursor is not from an earlier answer.");
  }
}

/** Rules find values by hashes. Their text is only shown to people, so they work as well without it. */
function withoutText(rules: SourceRules, holds: Holds): SourceRules | undefined {
  const shown = rules.templates.flatMap(({ columns }) => Object.values(columns).flatMap((column) => column.rules));
  const holders = shown.filter(({ pattern, path }) => holds(pattern) || holds(path));
  for (const rule of holders) Object.assign(rule, { pattern: undefined, path: holds(rule.path) ? "" : rule.path });
  const hosts = rules.hosts.filter((host) => !holds(host));
  return holders.length > 0 || hosts.length < rules.hosts.length ? { ...rules, hosts } : undefined;
}

function modelWithoutText(bytes: Uint8Array, holds: Holds): Uint8Array | undefined {
  const model = decodeModel(bytes);
  const cleared = model.sources.filter(({ name }) => !holds(name)).map((one) => withoutText(one, holds) ?? one);
  const isSame = model.sources.every((one, at) => one === cleared[at]);
  return isSame ? undefined : encodeModel({ ...model, sources: cleared });
}

/** What the searches of one call share. `left` is what remains of its budget. */
type Order = ErasureRequest & { holds: Holds; lease: Lease; left: typeof BUDGET };

class Search {
  readonly #env;
  readonly #domain;
  readonly #request;
  readonly #answer;
  readonly #state;
  readonly #bucket;
  readonly #keys;

  constructor(env: Env, domain: string, request: Order, answer: Erased) {
    this.#env = env;
    this.#domain = domain;
    this.#request = request;
    this.#answer = answer;
    this.#state = domainState(env, domain);
    this.#bucket = new Bucket(env);
    this.#keys = r2Keys(domain);
  }

  /** Searches the keys past `after`. Returns the last one searched if the budget ran out. */
  async run(after: string): Promise<string | undefined> {
    if (this.#isSpent()) return after;
    this.#request.left.objects -= DOMAIN_AS_OBJECTS;
    if (!after) await this.#sweep();
    const stopped = await this.#walk(after);
    while (await this.#state.outbox.flush());
    return stopped;
  }

  #isSpent(): boolean {
    return Object.values(this.#request.left).some((amount) => amount <= 0);
  }

  async #walk(from: string): Promise<string | undefined> {
    const { left } = this.#request;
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
          if (this.#isSpent()) return after;
        }
      }
    }
    return undefined;
  }

  async #sweep(): Promise<void> {
    const { value, holds, dryRun } = this.#request;
    const { found, warnings } = this.#answer;
    const { sources, labels } = await this.#state.erasure.sweep(value, dryRun);
    found.sources += sources;
    found.labels += labels;
    if (holds(JSON.stringify(await this.#state.domain.definition())))
      warnings.push(`The schema or settings of "${this.#domain}" hold the value. Change them yourself.`);
    const pushed = await readPush(this.#env, this.#domain);
    if (pushed && holds(Buffer.from(pushed.bytes).toString()))
      warnings.push(`Your key ${kvKeys.pushed(this.#domain)} holds the value. Push another model, or delete the key.`);
  }

  async #searchAll(objects: R2Object[]): Promise<void> {
    const types = await this.#state.erasure.typesOf(objects.map(({ key }) => key));
    const largest = Math.max(...objects.map(({ size }) => size));
    const concurrency = largest > LARGE_BYTES ? 1 : CONNECTIONS.concurrency;
    await this.#request.lease.hold(largest * concurrency);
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
    else await this.#state.erasure.removeObjects(doomed);
  }

  /** Returns whether the object must go. One that can do without the value is written again without it. */
  async #search({ key, size }: R2Object, contentType?: string): Promise<boolean> {
    const { value, holds, dryRun } = this.#request;
    const kind = this.#keys.kindOf(key);
    if (kind === "summary") return false;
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
    this.#request.left.bytes -= body.length - size;
    const isHolder = await documentHolds(holds, body, contentType);
    const address = kind === "documents" ? parseCorpusKey(this.#domain, key) : undefined;
    if (address?.id !== LABELS_FILE) return isHolder;
    if (isHolder && !dryRun) await this.#state.erasure.removeLines(address.source, value);
    return false;
  }

  async #rewrite(key: string, cleared: Uint8Array | undefined, source?: string): Promise<false> {
    if (!cleared) return false;
    this.#answer.found.rules++;
    if (!this.#request.dryRun) await this.#state.erasure.rewrite(key, cleared, source);
    return false;
  }
}
