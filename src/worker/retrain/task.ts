import { decodeModel, type Model, parseSchema, parseSettings } from "../../index.ts";
import type { Schema } from "../../schema/columns.ts";
import type { Settings } from "../../schema/settings.ts";
import { Bucket } from "../../store/bucket.ts";
import { type DomainClient, domainState } from "../../store/client.ts";
import type { Env, WorkflowParams } from "../../store/env.ts";
import { r2Keys } from "../../store/keys.ts";
import { modelSettings } from "../../store/settings.ts";
import type { ModelFile } from "../../store/state/versions.ts";

export type Briefing = Awaited<ReturnType<DomainClient["tasks"]["briefing"]>>;

/** What the steps of one task share. */
export class Task {
  readonly id;
  readonly domain;
  readonly state;
  readonly bucket;
  readonly keys;
  readonly #models = new Map<string, Model>();

  constructor(env: Env, { domain, id }: WorkflowParams) {
    this.id = id;
    this.domain = domain;
    this.state = domainState(env, domain);
    this.bucket = new Bucket(env);
    this.keys = r2Keys(domain);
  }

  async model({ hash }: ModelFile): Promise<Model> {
    if (!this.#models.has(hash)) this.#models.set(hash, decodeModel(await this.bucket.get(this.keys.model(hash))));
    return this.#models.get(hash)!;
  }

  /** What the run learns with. A domain that was given no schema has its model's, and that model's settings too. */
  async target({ definition, plan }: Briefing): Promise<{ schema: Schema; settings: Settings }> {
    const given = modelSettings(definition);
    if (definition.schema !== undefined)
      return { schema: parseSchema(definition.schema), settings: parseSettings(given) };
    const { schema, settings } = await this.model(plan.base!.file);
    return { schema, settings: parseSettings({ ...settings, ...given }) };
  }

  /** Takes back what was written for a source that was deleted while the task read it. */
  discard(source: string): Promise<void> {
    return this.bucket.purge([this.keys.source(source).derived]);
  }
}
