import type { Page, PageRequest, Scores, Version } from "../../api/domain.ts";
import { decodeModel } from "../../model/file/format.ts";
import type { Model } from "../../model/model.ts";
import type { Schema } from "../../schema/columns.ts";
import { GleanerError } from "../../util/errors.ts";
import type { Renaming } from "../domains/renaming.ts";
import { scoresWithout } from "../runs/gate.ts";
import { below, type Database, Store } from "../storage/database.ts";
import type { Push } from "../storage/entries.ts";
import { digest, digestOf } from "../storage/keys.ts";
import { queue } from "../storage/queue.ts";
import type { Outbox } from "./outbox.ts";

/** A model file in R2. */
export interface ModelFile {
  hash: string;
  id: string;
  /** Of the schema, the settings and the columns that have labels. When it changes, every source is compiled again. */
  schemaKey: string;
  /** It was pushed, and at most its settings have changed since. */
  isPushed?: boolean;
}

/** `scorer` names the code that made the scores. */
export type ScoredModel = { file: ModelFile; scores: Scores | null; scorer?: string };

export type StoredVersion = Omit<Version, "model"> & ScoredModel;

export const taughtColumns = ({ profiles }: Model) => Object.keys(profiles).filter((key) => profiles[key]!.sources > 0);

export function describeModel(bytes: Uint8Array): ModelFile {
  const model = decodeModel(bytes);
  const schemaKey = digestOf([model.schema.json, model.settings, taughtColumns(model)]);
  return { hash: digest(bytes), id: model.id, schemaKey };
}

export const toVersion = ({ file, scorer: _, ...version }: StoredVersion): Version => ({ ...version, model: file.id });

/** Every model and set of rules that has served, in one line: the last one serves, and a rollback is a new one. */
export class Versions extends Store {
  /** For work on the model files in R2. */
  readonly inTurn = queue();
  readonly lastPush = this.db.fact<Push>("push");
  readonly refusedPush = this.db.fact<{ hash: string; code: string; message: string; seenAt: string }>("refusedPush");
  /** `beforePush` is the version that it would have restored, had it known of a push just before it. */
  readonly lastRollback = this.db.fact<{ id: number; at: number; beforePush: number }>("lastRollback");
  /** Kept in memory, since the status is polled and a model is costly to decode. */
  lastDecoded?: { hash: string; schema: Schema };
  readonly #outbox: Outbox;

  constructor(db: Database, outbox: Outbox) {
    super(db);
    this.#outbox = outbox;
  }

  current(): StoredVersion | undefined {
    return this.db.json("SELECT data FROM versions ORDER BY id DESC LIMIT 1");
  }

  get(id: number): StoredVersion {
    const version = this.db.json<StoredVersion>("SELECT data FROM versions WHERE id = ?", id);
    if (!version) throw new GleanerError("not_found", `The domain has no version ${id}.`);
    return version;
  }

  list({ cursor, limit }: PageRequest): Page<Version> {
    const query = "SELECT id cursor, data FROM versions WHERE id < ? ORDER BY id DESC";
    return this.db.page(query, [below(cursor)], limit, (row: { data: string }) => toVersion(JSON.parse(row.data)));
  }

  add({ file, scores, scorer }: ScoredModel, cause: Pick<Version, "kind"> & Partial<Version>): StoredVersion {
    const { kind, run = null, restores = null, source = null } = cause;
    const [id, createdAt] = [(this.current()?.id ?? 0) + 1, new Date().toISOString()];
    const added = { id, kind, file, scores, scorer, run, restores, source, erased: false, createdAt };
    this.save(added);
    this.#outbox.markServing();
    return added;
  }

  save(version: StoredVersion): void {
    this.db.run("REPLACE INTO versions VALUES (?, ?)", version.id, JSON.stringify(version));
  }

  /** The number of the version that served at a time, or 0. */
  servingAt(time: string): number {
    return this.db.value("SELECT max(id) FROM versions WHERE data ->> 'createdAt' <= ?", time) ?? 0;
  }

  lastPushed(): ModelFile | undefined {
    const query = "SELECT data -> 'file' FROM versions WHERE data ->> 'kind' = 'pushed' ORDER BY id DESC LIMIT 1";
    return this.db.json(query);
  }

  /** The hashes of the models that can serve again. */
  modelsInUse(): string[] {
    return this.db.column("SELECT DISTINCT data ->> '$.file.hash' FROM versions WHERE NOT data ->> 'erased'");
  }

  /** Gives up every trained model but the one that serves. */
  eraseTrained(): void {
    const query = `UPDATE versions SET data = json_set(data, '$.erased', json('true'))
      WHERE data ->> '$.file.isPushed' IS NOT 1 AND data ->> '$.file.hash' != ?`;
    this.db.run(query, this.current()?.file.hash ?? "");
  }

  renameColumns(renaming: Renaming): void {
    this.#editAll((version) => {
      version.scores = renaming.scores(version.scores);
    });
  }

  forgetSource(name: string): void {
    this.forgetText((source) => source === name);
  }

  /** A version holds no other text than the names of sources. */
  forgetText(isGone: (source: string) => boolean): void {
    this.#editAll((version) => {
      version.scores = scoresWithout(version.scores, isGone);
      if (version.source !== null && isGone(version.source)) version.source = "(deleted)";
    });
  }

  #editAll(edit: (version: StoredVersion) => void): void {
    for (const data of this.db.column<string>("SELECT data FROM versions")) {
      const version: StoredVersion = JSON.parse(data);
      edit(version);
      if (JSON.stringify(version) !== data) this.save(version);
    }
  }
}
