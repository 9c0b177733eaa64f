import { GleanerError } from "../../util/errors.ts";
import { digestOf } from "../keys.ts";
import { claimAddresses, releaseAddresses } from "../registry.ts";
import { unknownDomain } from "../serving.ts";
import { type Definition, modelSettings, type ServiceSettings, serviceSettings } from "../settings.ts";
import { Part, queue } from "./part.ts";

/** The domain as a whole: its schema and settings, its status, and its end. */
export class Domain extends Part {
  readonly #definition = this.db.fact<Definition>("definition");
  readonly #inTurn = queue();
  #settings?: ServiceSettings;

  definition(): Definition {
    return this.#definition.get() ?? { settings: {} };
  }

  settings(): ServiceSettings {
    this.#settings ??= serviceSettings(this.definition());
    return this.#settings;
  }

  /** Changes whenever the schema or a setting does that a model depends on. */
  modelKey(): string {
    const definition = this.definition();
    const schema = definition.schema ?? this.state.versions.current()?.file.basis;
    return digestOf([schema, modelSettings(definition), this.settings().retraining.perSource]);
  }

  exists(): boolean {
    const { versions } = this.state;
    return Boolean(this.#definition.get() || versions.current() || versions.refusedPush());
  }

  /** A pushed model alone makes a domain, so look for one before giving up. */
  async require(): Promise<void> {
    if (!this.exists()) await this.state.versions.syncPush();
    if (!this.exists()) throw unknownDomain(this.state.name);
  }

  /** A domain that is only a pushed model, or only a schema, needs no runs. */
  async hasMaterial(): Promise<boolean> {
    const { bucket, keys, unlearning, versions } = this.state;
    await versions.syncPush();
    if (unlearning.isOwed()) return true;
    if (this.db.value("SELECT 1 FROM sources LIMIT 1") || (this.#definition.get() && versions.current())) return true;
    const { objects, truncated } = await bucket.list(keys.corpus);
    return this.exists() && (truncated || objects.length > 0);
  }

  /** What is left out stays as it was. Returns whether the domain is new. */
  define(change: Partial<Definition>): Promise<boolean> {
    return this.#inTurn(async () => {
      const { bucket, keys, name, outbox, versions } = this.state;
      await versions.syncPush();
      const before = this.definition();
      const after = { schema: change.schema ?? before.schema, settings: change.settings ?? before.settings };
      if (after.schema === undefined && !versions.current()) {
        throw new GleanerError("invalid_schema", "A domain without a model needs a schema.");
      }
      const isNew = !this.exists();
      const [had, has] = [before, after].map((definition) => serviceSettings(definition).mail.addresses);
      await claimAddresses(bucket, name, has!);
      if (!this.#definition.get()) await bucket.putIfAbsent(keys.marker, "");
      this.#definition.set(after);
      this.#settings = undefined;
      outbox.markServing();
      await releaseAddresses(
        bucket,
        name,
        had!.filter((address) => !has!.includes(address)),
      );
      await outbox.flushSoon();
      return isNew;
    });
  }

  async status() {
    const { corpus, name, runs, sources, traffic, versions } = this.state;
    await versions.syncPush();
    await this.require();
    return {
      name,
      ...this.definition(),
      serving: versions.list({ limit: 1 }).items[0] ?? null,
      refusedPush: versions.refusedPush() ?? null,
      lastRun: runs.list({ limit: 1 }).items[0] ?? null,
      counts: { ...sources.counts(), labels: corpus.labelCount(), drifted: traffic.driftedCount() },
    };
  }

  /** Forgets the domain. The caller empties the bucket, which can take more calls than one request here may make. */
  remove(): Promise<void> {
    return this.#inTurn(async () => {
      const { bucket, keys, name, outbox, sources } = this.state;
      await releaseAddresses(bucket, name, this.settings().mail.addresses);
      await bucket.delete([keys.marker]);
      this.db.transaction(() => {
        outbox.markServing();
        for (const served of sources.servedNames()) outbox.markRules(served);
        this.db.clear();
      });
      this.#settings = undefined;
      await outbox.flushSoon();
    });
  }
}
