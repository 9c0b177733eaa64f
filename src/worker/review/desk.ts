import type { Context } from "hono";
import pMap from "p-map";
import { decodeModel, encodeModel, fitModel, type Model, parseSchema, parseSettings } from "../../index.ts";
import type { Knowledge, Sample } from "../../review/samples.ts";
import { Bucket } from "../../store/bucket.ts";
import type { DomainClient } from "../../store/client.ts";
import type { Env } from "../../store/env.ts";
import { digestOf, r2Keys } from "../../store/keys.ts";
import { CONNECTIONS } from "../../store/retry.ts";
import { servingModel } from "../../store/serving.ts";
import { modelSettings } from "../../store/settings.ts";
import { fitting, readRules } from "../../store/source-rules.ts";
import type { Listed } from "../../store/state/corpus.ts";
import type { SourceRow } from "../../store/state/sources.ts";
import { sum } from "../../util/collections.ts";
import { GleanerError } from "../../util/errors.ts";
import type { Lease } from "../admission.ts";
import { type App, existingDomain } from "../api.ts";
import { loadPrior } from "../retrain/fit.ts";
import { SourceReader } from "../retrain/source-reader.ts";

/** The documents that one call holds at once. Their trees take many times their bytes. */
const SAMPLE_BYTES = 3 * 2 ** 20;

/** Fetches what a review call works on. It reads the domain's object and R2, so it never sees a stale KV copy of rules. */
export class Desk {
  readonly state;
  readonly bucket;
  readonly keys;
  readonly #env;
  readonly #domain;
  readonly #lease;

  static async of(c: Context<App>): Promise<Desk> {
    return new Desk(c.env, c.req.param("domain")!, await existingDomain(c), c.var.lease);
  }

  constructor(env: Env, domain: string, state: DomainClient, lease: Lease) {
    this.state = state;
    this.bucket = new Bucket(env);
    this.keys = r2Keys(domain);
    this.#env = env;
    this.#domain = domain;
    this.#lease = lease;
  }

  /** The schema and settings that labels are made for. */
  async target(): Promise<Pick<Model, "schema" | "settings">> {
    const definition = await this.state.domain.definition();
    if (definition.schema === undefined) return (await servingModel(this.#env, this.#domain)).model;
    return { schema: parseSchema(definition.schema), settings: parseSettings(modelSettings(definition)) };
  }

  /** The serving model. Until a run has made one for the present schema, one that the prior gives for it alone. */
  async model(): Promise<Model> {
    const { schema, settings } = await this.target();
    const serving = (await this.state.versions.current()) && (await servingModel(this.#env, this.#domain)).model;
    if (serving && digestOf(serving.schema.columns) === digestOf(schema.columns)) return serving;
    const key = this.keys.model(`untaught-${digestOf(schema.json)}`);
    const stored = await this.bucket.find(key);
    if (stored) return { ...decodeModel(stored), settings };
    await this.#lease.hold(SAMPLE_BYTES);
    const model = fitModel({
      name: this.#domain,
      schema,
      settings,
      summaries: [],
      prior: await loadPrior(this.bucket),
    });
    await this.bucket.put(key, encodeModel(model));
    return model;
  }

  async knowledge(source: string): Promise<Knowledge> {
    const row = await this.state.sources.get(source);
    return this.knowledgeOf(await this.model(), row);
  }

  async knowledgeOf(model: Model, row: Pick<SourceRow, "name" | "rules" | "corrections">): Promise<Knowledge> {
    const keys = this.keys.source(row.name);
    const read = async (key: string | null) =>
      key ? fitting(readRules(await this.bucket.get(key)), model.schema) : undefined;
    return {
      model,
      source: row.name,
      learnt: await read(row.rules && keys.rules(row.rules)),
      corrections: await read(row.corrections && keys.corrections(row.corrections)),
    };
  }

  /** At most `count` of a source's documents, and no more than fit. One that cannot be read is left out. */
  async someSamples(source: string, count: number, besides?: Listed): Promise<Sample[]> {
    const listed = (await this.state.review.documents(source)).filter(({ id }) => id !== besides?.id);
    const taken = fittingInMemory(besides ? [besides, ...listed] : listed).slice(0, count);
    await this.#hold(taken);
    const loaded = await pMap(
      taken.filter((one) => one !== besides),
      (one) => this.load(source, one).catch(passOver),
      CONNECTIONS,
    );
    return loaded.filter((sample) => sample !== undefined);
  }

  async loadAll(source: string, listed: Listed[]): Promise<Sample[]> {
    if (fittingInMemory(listed).length < listed.length) {
      throw new GleanerError(
        "request_too_large",
        `The documents are over the limit of ${SAMPLE_BYTES} bytes together.`,
      );
    }
    await this.#hold(listed);
    return pMap(listed, (one) => this.load(source, one), CONNECTIONS);
  }

  async load(source: string, listed: Listed): Promise<Sample> {
    await this.#hold([listed]);
    const { id, contentType, label, load } = new SourceReader(this.bucket, source, [listed]).source([listed])
      .documents[0]!;
    return { id, contentType, label, source, url: label?.url, body: await load() };
  }

  #hold(listed: Listed[]): Promise<void> {
    return this.#lease.hold(sum(listed, ({ bytes }) => bytes));
  }
}

/** The first, and as many after it as fit. */
function fittingInMemory(listed: Listed[]): Listed[] {
  let bytes = 0;
  return listed.filter((one, at) => {
    bytes += one.bytes;
    return at === 0 || bytes <= SAMPLE_BYTES;
  });
}

export function passOver(error: unknown): undefined {
  if (error instanceof GleanerError && error.code !== "storage_unavailable") return undefined;
  throw error;
}
