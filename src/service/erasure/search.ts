// Finds a value in all that a domain stores. It walks the bucket and not the index, which may not know an object yet.

import type { WorkflowStep } from "cloudflare:workers";
import pMap from "p-map";
import { type ErasureRequest, emptyReport } from "../../api/erasure.ts";
import { encodeRules } from "../../model/file/format.ts";
import { LIMITS } from "../../schema/limits.ts";
import { GleanerError, messageOf } from "../../util/errors.ts";
import type { Round } from "../env.ts";
import { gunzipped } from "../http/body.ts";
import type { Domain } from "../object/client.ts";
import { attempt, inTurn } from "../runs/workflow/steps.ts";
import { rulesObject } from "../storage/entries.ts";
import { fromSegment, kvKeys, LABELS_FILE, parseCorpusKey } from "../storage/keys.ts";
import { readPush } from "../storage/push.ts";
import { CONNECTIONS } from "../storage/retry.ts";
import { readRules } from "../storage/rules-file.ts";
import type { SearchJob } from "./erasures.ts";
import { documentHolds, holding } from "./match.ts";
import { modelWithoutText, withoutText } from "./redact.ts";
import type { RoundResult } from "./rounds.ts";

/** What one round searches, so that it stays below 30 s of CPU and 10,000 subrequests. */
const BUDGET = { objects: 2000, bytes: 64 * 2 ** 20 };
const OBJECTS_AT_ONCE = 100;
const LARGE_BYTES = 2 ** 20;

/** The Workflow steps of one round. */
export async function doRound(domain: Domain, round: Round, step: WorkflowStep): Promise<void> {
  const { state } = domain;
  // The result is reported within the step, since Workflows keeps what a step returns and it can name a document.
  const { error } = await attempt(step, "search", async () => {
    const job = await state.erasures.job(round);
    if (job) await state.finishRound(round, await inTurn(() => searchRound(domain, round.id, job)));
  });
  if (error) await attempt(step, "report", () => state.finishRound(round, { error }));
}

/** Erases an erasure's value from the keys past `after`, and names the last one if the budget ran out. */
async function searchRound(domain: Domain, id: string, { after, dryRun }: SearchJob): Promise<RoundResult> {
  const value = new TextDecoder().decode(await domain.bucket.get(domain.keys.erasing(id)));
  return new Search(domain, { value, dryRun }).run(after);
}

class Search {
  readonly #domain;
  readonly #request;
  readonly #answer = emptyReport();
  readonly #left = { ...BUDGET };

  constructor(domain: Domain, request: ErasureRequest) {
    this.#domain = domain;
    this.#request = { ...request, holds: holding(request.value) };
  }

  async run(from: string): Promise<RoundResult> {
    if (!from) await this.#sweep();
    const after = await this.#walk(from);
    while (await this.#domain.state.flushKv());
    return { ...this.#answer, after };
  }

  async #walk(from: string): Promise<string | undefined> {
    const left = this.#left;
    let after = from;
    for (const prefix of this.#domain.keys.prefixes.toSorted()) {
      for (let hasMore = after < prefix || after.startsWith(prefix); hasMore; ) {
        const page = await this.#domain.bucket.list(prefix, after.startsWith(prefix) ? after : undefined);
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
    const { env, name, state } = this.#domain;
    const { found, warnings } = this.#answer;
    const { sources, labels } = await state.eraseFromTables(value, dryRun);
    found.sources += sources;
    found.labels += labels;
    if (holds(JSON.stringify(await state.definition.get())))
      warnings.push(`The schema or settings of "${name}" hold the value. Change them yourself.`);
    const pushed = await readPush(env, name);
    if (pushed && holds(Buffer.from(pushed.bytes).toString()))
      warnings.push(`Your key ${kvKeys.pushed(name)} holds the value. Push another model, or delete the key.`);
  }

  async #searchAll(objects: R2Object[]): Promise<void> {
    const types = await this.#domain.state.contentTypesOf(objects.map(({ key }) => key));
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
    const kind = this.#domain.keys.kindOf(doomed[0]!);
    this.#answer.found[kind === "mail" || kind === "samples" ? kind : "documents"] += doomed.length;
    if (this.#request.dryRun) return;
    if (kind === "mail") await this.#domain.state.removeMail(doomed.map((key) => /(\w+)\.json$/.exec(key)![1]!));
    else await this.#domain.state.eraseObjects(doomed);
  }

  /** Returns whether the object must go. One that can do without the value is written again without it. */
  async #search({ key, size }: R2Object, contentType?: string): Promise<boolean> {
    const { value, holds, dryRun } = this.#request;
    const kind = this.#domain.keys.kindOf(key);
    if (kind === "other") return false;
    if (kind === "documents" && holds(fromSegment(key.slice(this.#domain.keys.corpus.length)))) return true;
    if (kind === "documents" && size > LIMITS.documentBytes)
      throw new GleanerError("document_too_large", `It is over the limit of ${LIMITS.documentBytes} bytes.`);
    const bytes = await this.#domain.bucket.find(key);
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
    const address = kind === "documents" ? parseCorpusKey(this.#domain.name, key) : undefined;
    if (address?.id !== LABELS_FILE) return isHolder;
    if (isHolder && !dryRun) await this.#domain.state.eraseLabelLines(address.source, value);
    return false;
  }

  async #rewrite(key: string, cleared: Uint8Array | undefined, source?: string): Promise<false> {
    if (!cleared) return false;
    this.#answer.found.rules++;
    if (!this.#request.dryRun) await this.#domain.state.replaceFile(key, cleared, source);
    return false;
  }
}
