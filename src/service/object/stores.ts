import { Corpus } from "../corpus/corpus.ts";
import { LabelFiles } from "../corpus/label-files.ts";
import { DefinitionStore } from "../domains/definition.ts";
import type { Env } from "../env.ts";
import { Erasures } from "../erasure/erasures.ts";
import { Mailbox } from "../mail/mailbox.ts";
import { Corrections } from "../review/corrections.ts";
import { Runs } from "../runs/runs.ts";
import { Tasks } from "../runs/tasks.ts";
import { Sources } from "../sources/sources.ts";
import { Bucket } from "../storage/bucket.ts";
import { Database } from "../storage/database.ts";
import { r2Keys } from "../storage/keys.ts";
import { Samples } from "../traffic/samples.ts";
import { Traffic } from "../traffic/traffic.ts";
import { Outbox } from "../versions/outbox.ts";
import { Versions } from "../versions/versions.ts";

/** The owners of a domain's tables. A store is given the stores that it needs, so none depends on a later one. */
export function openStores(env: Env, name: string, storage: DurableObjectStorage) {
  const keys = r2Keys(name);
  const db = new Database(storage);
  const definition = new DefinitionStore(db);
  const outbox = new Outbox(db, name);
  const traffic = new Traffic(db, name);
  const sources = new Sources(db, outbox, traffic);
  const corpus = new Corpus(db, name, sources);
  const tasks = new Tasks(db);
  return {
    ...{ env, name, keys, bucket: new Bucket(env), db, definition, outbox, traffic, sources, corpus, tasks },
    labelFiles: new LabelFiles(db, corpus),
    samples: new Samples(db, keys, definition),
    mail: new Mailbox(db, definition),
    runs: new Runs(db, name, tasks),
    versions: new Versions(db, outbox),
    corrections: new Corrections(db),
    erasures: new Erasures(db),
  };
}

export type Stores = ReturnType<typeof openStores>;
