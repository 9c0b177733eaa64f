import { decodeModel, type Model } from "../../index.ts";
import { GleanerError } from "../../util/errors.ts";
import { type Push, servingEntry } from "../entries.ts";
import { scoresWithout } from "../gate.ts";
import { digest, digestOf } from "../keys.ts";
import { isNewPush, readPush } from "../push.ts";
import type { Page, PageRequest, Version } from "../shapes.ts";
import { below, pageOf } from "./database.ts";
import { Part, queue } from "./part.ts";

/** A model file in R2. */
export interface ModelFile {
  hash: string;
  id: string;
  /** Of the schema, the settings and the columns that have labels. When it changes, every source is compiled again. */
  basis: string;
  /** It was pushed, and at most its settings have changed since. */
  isPushed?: boolean;
}

export type StoredVersion = Omit<Version, "model"> & { file: ModelFile };

export interface RefusedPush {
  code: string;
  message: string;
  seenAt: string;
}

export const taughtColumns = ({ profiles }: Model) => Object.keys(profiles).filter((key) => profiles[key]!.sources > 0);

export function describeModel(model: Model, bytes: Uint8Array): ModelFile {
  const taught = taughtColumns(model);
  return { hash: digest(bytes), id: model.id, basis: digestOf([model.schema.json, model.settings, taught]) };
}

const toVersion = ({ file, ...version }: StoredVersion): Version => ({ ...version, model: file.id });

/** Every model and set of rules that has served, in one line: the last one serves, and a rollback is a new one. */
export class Versions extends Part {
  readonly #push = this.db.fact<Push>("push");
  readonly #refused = this.db.fact<RefusedPush & { hash: string }>("refusedPush");
  readonly #inTurn = queue();

  current(): StoredVersion | undefined {
    return this.db.json("SELECT data FROM versions ORDER BY id DESC LIMIT 1");
  }

  get(id: number): StoredVersion {
    const version = this.db.json<StoredVersion>("SELECT data FROM versions WHERE id = ?", id);
    if (!version) throw new GleanerError("not_found", `The domain has no version ${id}.`);
    return version;
  }

  list({ cursor, limit }: PageRequest): Page<Version> {
    const query = "SELECT * FROM versions WHERE id < ? ORDER BY id DESC LIMIT ?";
    const rows = this.db.all<{ id: number; data: string }>(query, below(cursor), limit + 1);
    return pageOf(
      rows,
      limit,
      (row) => row.id,
      (row) => toVersion(JSON.parse(row.data)),
    );
  }

  add(version: Pick<StoredVersion, "kind" | "file"> & Partial<StoredVersion>): StoredVersion {
    const id = (this.current()?.id ?? 0) + 1;
    const added = {
      scores: null,
      run: null,
      restores: null,
      source: null,
      erased: false,
      ...version,
      id,
      createdAt: new Date().toISOString(),
    };
    this.db.run("INSERT INTO versions VALUES (?, ?)", id, JSON.stringify(added));
    this.state.outbox.markServing();
    return added;
  }

  lastPushed(): ModelFile | undefined {
    return this.db.json(
      "SELECT data -> 'file' FROM versions WHERE data ->> 'kind' = 'pushed' ORDER BY id DESC LIMIT 1",
    );
  }

  /** Gives up every trained model but the one that serves. */
  eraseTrained(): void {
    this.db.run(
      `UPDATE versions SET data = json_set(data, '$.erased', json('true'))
       WHERE data ->> '$.file.isPushed' IS NOT 1 AND data ->> '$.file.hash' != ?`,
      this.current()?.file.hash ?? "",
    );
  }

  /** Deletes the files of erased versions, and of models that never served. */
  deleteUnused(): Promise<void> {
    return this.#inTurn(() => {
      const { bucket, keys } = this.state;
      const query = "SELECT DISTINCT data ->> '$.file.hash' FROM versions WHERE NOT data ->> 'erased'";
      const used = new Set(this.db.column<string>(query).map(keys.model));
      return bucket.purge([keys.model("")], (key) => used.has(key));
    });
  }

  /** Takes the names of sources that are gone out of the versions. */
  forgetScores(isGone: (source: string) => boolean): void {
    for (const data of this.db.column<string>("SELECT data FROM versions")) {
      const version: StoredVersion = JSON.parse(data);
      version.scores = scoresWithout(version.scores, isGone);
      if (version.source !== null && isGone(version.source)) version.source = "(deleted)";
      const changed = JSON.stringify(version);
      if (changed !== data) this.db.run("UPDATE versions SET data = ? WHERE id = ?", changed, version.id);
    }
  }

  refusedPush(): RefusedPush | undefined {
    const refused = this.#refused.get();
    return refused && { code: refused.code, message: refused.message, seenAt: refused.seenAt };
  }

  /** Looks at the user's key. A new valid push is archived and becomes the version that serves. */
  syncPush(): Promise<void> {
    return this.#inTurn(async () => {
      const { bucket, env, keys, name } = this.state;
      const push = await readPush(env, name);
      if (!push || !isNewPush(push, this.#push.get())) return this.#refused.clear();
      if (push.hash === this.#refused.get()?.hash) return;
      const { bytes, hash, nonce } = push;
      let file: ModelFile;
      try {
        file = { ...describeModel(decodeModel(bytes), bytes), isPushed: true };
      } catch (error) {
        if (!(error instanceof GleanerError)) throw error;
        return this.#refused.set({ hash, code: error.code, message: error.message, seenAt: new Date().toISOString() });
      }
      await bucket.put(keys.model(hash), bytes);
      await bucket.putIfAbsent(keys.marker, "");
      this.#push.set({ hash, nonce });
      this.#refused.clear();
      this.add({ kind: "pushed", file });
      this.state.runs.holdModel();
    });
  }

  /** For an isolate that has seen a push which its copy of `serving:<domain>` does not account for. */
  async archivePush(): Promise<Uint8Array | undefined> {
    await this.syncPush();
    return this.servingEntry();
  }

  async servingEntry(): Promise<Uint8Array | undefined> {
    const { bucket, domain, keys } = this.state;
    const [version, push] = [this.current(), this.#push.get() ?? null];
    if (!version) return undefined;
    const model = await bucket.get(keys.model(version.file.hash));
    return servingEntry.encode({ push, model, sampling: domain.settings().sampling });
  }

  /** Returns the domain, or one source of it, to a version. Without one, it undoes the last change. */
  async rollBack({ version, source }: { version?: number; source?: string }): Promise<Version> {
    const { outbox, runs, sources } = this.state;
    await this.syncPush();
    const added = this.db.transaction(() => {
      const current = this.current();
      if (!current) throw new GleanerError("conflict", "No model has served yet, so there is nothing to roll back.");
      if (source !== undefined) {
        const restores = version === undefined ? this.#beforeChangeOf(source) : this.get(version).id;
        const next = this.add({ file: current.file, scores: current.scores, kind: "rollback", restores, source });
        sources.restore(restores, next.id, source);
        return next;
      }
      const restores = version ?? this.#before(current.id);
      if (restores === 0) throw new GleanerError("conflict", "There is no earlier version to roll back to.");
      const { file, scores, erased } = this.get(restores);
      if (erased) throw new GleanerError("conflict", `An erasure has deleted the model of version ${restores}.`);
      const next = this.add({ file, scores, kind: "rollback", restores });
      sources.restore(restores, next.id);
      if (next.file.hash !== current.file.hash) runs.holdModel();
      return next;
    });
    await outbox.flushSoon();
    return toVersion(added);
  }

  /** A second rollback goes further back, rather than undoing the first. */
  #before(id: number): number {
    const { restores, source } = this.get(id);
    return restores === null || source !== null ? id - 1 : this.#before(restores);
  }

  #beforeChangeOf(source: string, upTo = Number.MAX_SAFE_INTEGER): number {
    const { id, restores } = this.get(this.state.sources.lastChange(source, upTo));
    return restores === null ? id - 1 : this.#beforeChangeOf(source, restores);
  }
}
