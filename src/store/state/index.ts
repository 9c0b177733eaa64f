import { Bucket } from "../bucket.ts";
import type { Env } from "../env.ts";
import { r2Keys } from "../keys.ts";
import { Corpus } from "./corpus.ts";
import { Database } from "./database.ts";
import { Domain } from "./domain.ts";
import { Eraser } from "./eraser.ts";
import { Erasures } from "./erasures.ts";
import { Mailbox } from "./mailbox.ts";
import { Outbox } from "./outbox.ts";
import { Review } from "./review.ts";
import { Runs } from "./runs.ts";
import { Samples } from "./samples.ts";
import { Sources } from "./sources.ts";
import { Tasks } from "./tasks.ts";
import { Traffic } from "./traffic.ts";
import { Unlearning } from "./unlearning.ts";
import { Versions } from "./versions.ts";

/** The parts of a domain's Durable Object. Code between two `await`s runs alone and is stored as a whole. */
export class DomainState {
  readonly env;
  readonly name;
  readonly db;
  readonly bucket;
  readonly keys;
  readonly domain;
  readonly corpus;
  readonly samples;
  readonly sources;
  readonly versions;
  readonly runs;
  readonly tasks;
  readonly traffic;
  readonly mail;
  readonly review;
  readonly outbox;
  readonly eraser;
  readonly erasures;
  readonly unlearning;

  constructor(env: Env, name: string, storage: DurableObjectStorage) {
    this.env = env;
    this.name = name;
    this.db = new Database(storage);
    this.bucket = new Bucket(env);
    this.keys = r2Keys(name);
    this.domain = new Domain(this);
    this.corpus = new Corpus(this);
    this.samples = new Samples(this);
    this.sources = new Sources(this);
    this.versions = new Versions(this);
    this.runs = new Runs(this);
    this.tasks = new Tasks(this);
    this.traffic = new Traffic(this);
    this.mail = new Mailbox(this);
    this.review = new Review(this);
    this.outbox = new Outbox(this);
    this.eraser = new Eraser(this);
    this.erasures = new Erasures(this);
    this.unlearning = new Unlearning(this);
  }
}
