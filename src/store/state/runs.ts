import { GleanerError } from "../../util/errors.ts";
import { scoresWithout } from "../gate.ts";
import { log } from "../log.ts";
import type { Definition } from "../settings.ts";
import type { Page, PageRequest, Run, RunProblem, Scores } from "../shapes.ts";
import { below, pageOf } from "./database.ts";
import { Part } from "./part.ts";
import { publish } from "./publish.ts";
import type { ModelFile, StoredVersion } from "./versions.ts";

const KEPT_RUNS = 500;
const KEPT_PROBLEMS = 100;
const PROBLEM_VALUE_LENGTH = 500;

export interface RunOptions {
  /** Fit and publish a model whatever the gate or a rollback says. */
  force?: boolean;
  /** Read every source again. */
  full?: boolean;
}

/** What the stages of the active run pass on to each other. */
export interface Plan extends RunOptions {
  id: string;
  /** The version that served when the run started. */
  base?: StoredVersion;
  definitionKey: string;
  /** The base model has learnt from what was erased since, so any model that can be fitted takes its place. */
  mustRefit: boolean;
  wave: number;
  progressAt: number;
  /** The sources that the model is fitted to, if the run fits one. */
  picked?: string[];
  fit?: LastFit;
  candidate?: ModelFile;
  /** The sources whose rules are in the base model's file, and must outlive it. */
  carried?: string[];
  /** The base model's scores, if it came without any. */
  baseline?: Scores;
  /** Set once the outcome is stored, while KV catches up. */
  outcome?: Run["state"];
}

/** What the last model was fitted to, so that the same is not fitted again. */
export interface LastFit {
  key: string;
  labelsKey: string;
  refusal?: string;
  /** A person has put another model into service, which stays until labels or the schema change. */
  held?: boolean;
}

/** The runs of a domain. At most one is active, which is the lock. */
export class Runs extends Part {
  readonly #plan = this.db.fact<Plan>("plan");
  /** As it was when the active run started. */
  readonly definition = this.db.fact<Definition>("runDefinition");
  readonly lastFit = this.db.fact<LastFit>("lastFit");

  active(): Plan | undefined {
    return this.#plan.get();
  }

  get(id: string): Run {
    const run = this.db.json<Run>("SELECT data FROM runs WHERE id = ?", id);
    if (!run) throw new GleanerError("not_found", `The domain has no run "${id}".`);
    return run;
  }

  list({ cursor, limit }: PageRequest): Page<Run> {
    const query = "SELECT * FROM runs WHERE number < ? ORDER BY number DESC LIMIT ?";
    const rows = this.db.all<{ number: number; data: string }>(query, below(cursor), limit + 1);
    return pageOf(
      rows,
      limit,
      (row) => row.number,
      (row) => JSON.parse(row.data),
    );
  }

  /** Starts a run, or names the one that is active. */
  async start(trigger: Run["trigger"], options: RunOptions = {}): Promise<{ id: string; started: boolean }> {
    const { domain, env, name, tasks, unlearning, versions } = this.state;
    await versions.syncPush();
    await domain.require();
    const active = this.active();
    if (active) return { id: active.id, started: false };

    const id = crypto.randomUUID();
    const run: Run = {
      id,
      state: "running",
      trigger,
      stage: "scan",
      progress: { done: 0, total: 1 },
      startedAt: new Date().toISOString(),
      finishedAt: null,
      reason: null,
      version: null,
      scores: null,
      gate: null,
      sources: { studied: 0, compiled: 0, changed: 0, toReview: 0, failed: 0 },
      problems: [],
      problemCount: 0,
    };
    const base = versions.current();
    this.db.run("INSERT INTO runs (id, data) VALUES (?, ?)", id, JSON.stringify(run));
    this.db.run("DELETE FROM runs WHERE number <= (SELECT max(number) FROM runs) - ?", KEPT_RUNS);
    this.definition.set(domain.definition());
    const [definitionKey, mustRefit] = [domain.modelKey(), unlearning.mustRefit()];
    const force = options.force || mustRefit;
    this.#plan.set({ ...options, force, id, base, definitionKey, mustRefit, wave: -1, progressAt: Date.now() });
    tasks.add(id, [{ kind: "scan" }]);
    // If this fails, the watchdog tries again.
    await env.RUNS.createBatch({ instances: [{ id, params: { domain: name, id } }] }).catch(() => {});
    return { id, started: true };
  }

  /** Changes the active run and its plan in one transaction. Returns nothing if the run has ended. */
  update<T>(id: string, change: (run: Run, plan: Plan) => T): T | undefined {
    const plan = this.active();
    if (plan?.id !== id) return undefined;
    return this.db.transaction(() => {
      const run = this.get(id);
      const result = change(run, plan);
      this.db.run("UPDATE runs SET data = ? WHERE id = ?", JSON.stringify(run), id);
      this.#plan.set({ ...plan, progressAt: Date.now() });
      return result;
    });
  }

  /** Stores the run's outcome, and returns whether that needs another call. */
  async publish(id: string): Promise<boolean> {
    await this.state.versions.syncPush();
    const isUnfinished = this.update(id, (run, plan) => {
      plan.outcome ??= publish(this.state, run, plan);
      return plan.outcome === undefined;
    });
    return isUnfinished === undefined ? false : isUnfinished || this.state.unlearning.deleteReplaced();
  }

  /** Ends the run and frees the lock. It has failed unless its outcome is stored. */
  finish(id: string, failure = "The run ended before it had a result."): void {
    const state = this.update(id, (run, plan) => {
      if (!plan.outcome) run.reason = failure;
      run.state = plan.outcome ?? "failed";
      run.finishedAt = new Date().toISOString();
      return run.state;
    });
    if (!state) return;
    this.#plan.clear();
    this.definition.clear();
    for (const table of ["tasks", "staged"]) this.db.run(`DELETE FROM ${table}`);
    log("run", { domain: this.state.name, run: id, state });
  }

  /** Problems quote labels and documents, so they go when those do. */
  forgetProblems(source: string, document?: string): void {
    const query = "SELECT data FROM runs WHERE instr(data, ?)";
    for (const data of this.db.column<string>(query, `"source":${JSON.stringify(source)}`)) {
      const run: Run = JSON.parse(data);
      run.problems = run.problems.filter(
        (one) => one.source !== source || (document !== undefined && one.document !== document),
      );
      this.db.run("UPDATE runs SET data = ? WHERE id = ?", JSON.stringify(run), run.id);
    }
  }

  /** Takes the names of sources that are gone out of the runs' scores and reasons. */
  forgetScores(isGone: (source: string) => boolean): void {
    for (const data of this.db.column<string>("SELECT data FROM runs")) {
      const run: Run = JSON.parse(data);
      const gone = Object.keys(run.scores ?? {}).filter(isGone);
      if (gone.length === 0) continue;
      run.scores = scoresWithout(run.scores, isGone);
      for (const source of gone)
        run.reason &&= run.reason.replaceAll(` on ${source} from `, " on a deleted source from ");
      this.db.run("UPDATE runs SET data = ? WHERE id = ?", JSON.stringify(run), run.id);
    }
  }

  holdModel(): void {
    const last = this.lastFit.get();
    if (last) this.lastFit.set({ ...last, held: true });
  }
}

export function addProblems(run: Run, problems: RunProblem[]): void {
  const short = (problem: RunProblem) => {
    const value = JSON.stringify(problem.value) ?? "";
    return value.length > PROBLEM_VALUE_LENGTH
      ? { ...problem, value: `${value.slice(0, PROBLEM_VALUE_LENGTH)}…` }
      : problem;
  };
  run.problemCount += problems.length;
  run.problems.push(...problems.slice(0, Math.max(0, KEPT_PROBLEMS - run.problems.length)).map(short));
}

/** A failed source goes first, so that the limit on problems never hides it behind labels that were not found. */
export function addFailure(run: Run, source: string, message: string): void {
  run.sources.failed++;
  run.problemCount++;
  run.problems = [{ source, message }, ...run.problems].slice(0, KEPT_PROBLEMS);
}
