import type { Page, PageRequest, Run, RunProblem } from "../../api/domain.ts";
import { type Definition, isRemoved } from "../../api/settings.ts";
import { GleanerError } from "../../util/errors.ts";
import type { Renaming } from "../domains/renaming.ts";
import type { Holds } from "../erasure/match.ts";
import { log } from "../log.ts";
import { below, type Database, Store } from "../storage/database.ts";
import { scoresWithout } from "./gate.ts";
import type { LastFit, Plan } from "./plan.ts";
import type { Tasks } from "./tasks.ts";

const KEPT_RUNS = 500;
const KEPT_PROBLEMS = 100;
const PROBLEM_VALUE_LENGTH = 500;

/** The runs of a domain. At most one is active, which is the lock. */
export class Runs extends Store {
  /** As it was when the active run started. */
  readonly definition = this.db.fact<Definition>("runDefinition");
  readonly lastFit = this.db.fact<LastFit>("lastFit");
  readonly #plan = this.db.fact<Plan>("plan");
  readonly #domain: string;
  readonly #tasks: Tasks;

  constructor(db: Database, domain: string, tasks: Tasks) {
    super(db);
    this.#domain = domain;
    this.#tasks = tasks;
  }

  active(): Plan | undefined {
    return this.#plan.get();
  }

  get(id: string): Run {
    const run = this.db.json<Run>("SELECT data FROM runs WHERE id = ?", id);
    if (!run) throw new GleanerError("not_found", `The domain has no run "${id}".`);
    return run;
  }

  list({ cursor, limit }: PageRequest): Page<Run> {
    const query = "SELECT number cursor, data FROM runs WHERE number < ? ORDER BY number DESC";
    return this.db.page(query, [below(cursor)], limit, (row: { data: string }) => JSON.parse(row.data));
  }

  begin(trigger: Run["trigger"], plan: Plan, definition: Definition): void {
    const run: Run = {
      id: plan.id,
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
    this.db.run("INSERT INTO runs (id, data) VALUES (?, ?)", run.id, JSON.stringify(run));
    this.db.run("DELETE FROM runs WHERE number <= (SELECT max(number) FROM runs) - ?", KEPT_RUNS);
    this.definition.set(definition);
    this.#plan.set(plan);
    this.#tasks.add(run.id, [{ kind: "scan" }]);
  }

  /** Changes the active run and its plan in one transaction. Returns nothing if the run has ended. */
  update<T>(id: string, change: (run: Run, plan: Plan) => T): T | undefined {
    const plan = this.active();
    if (plan?.id !== id) return undefined;
    return this.db.transaction(() => {
      const run = this.get(id);
      const result = change(run, plan);
      this.#save(run);
      this.#plan.set({ ...plan, progressAt: Date.now() });
      return result;
    });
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
    this.#tasks.clear();
    log("run", { domain: this.#domain, run: id, state });
  }

  /** Ends the active run, if there is one. */
  end(reason: string): void {
    const plan = this.active();
    if (plan) this.finish(plan.id, reason);
  }

  holdModel(): void {
    const last = this.lastFit.get();
    if (last) this.lastFit.set({ ...last, held: true });
  }

  /** Problems quote labels and documents, so they go when those do. */
  forgetProblems(source: string, document?: string): void {
    const isGone = (one: RunProblem) => one.source === source && (document === undefined || one.document === document);
    this.#editMentioning(`"source":${JSON.stringify(source)}`, (run) => {
      run.problems = run.problems.filter((problem) => !isGone(problem));
    });
  }

  renameColumns(renaming: Renaming): void {
    this.#editMentioning("", (run) => {
      run.scores = renaming.scores(run.scores);
      for (const problem of run.problems)
        problem.column &&= renaming.keys.get(problem.column) ?? renaming.property(problem.column);
    });
  }

  forgetRemovedColumns(definition: Definition): void {
    this.#editMentioning('"column":', (run) => {
      const kept = run.problems.filter(({ column }) => !isRemoved(definition, column));
      run.problemCount -= run.problems.length - kept.length;
      run.problems = kept;
    });
  }

  forgetSource(name: string): void {
    this.forgetProblems(name);
    this.#editMentioning("", (run) => dropScores(run, (source) => source === name));
  }

  forgetText(holds: Holds): void {
    this.#editMentioning("", (run) => {
      if (!holds(JSON.stringify(run))) return;
      run.problems = run.problems.filter((problem) => !holds(JSON.stringify(Object.values(problem))));
      if (holds(run.reason)) run.reason = "The reason was erased.";
      dropScores(run, holds);
    });
  }

  #editMentioning(text: string, edit: (run: Run) => void): void {
    for (const data of this.db.column<string>("SELECT data FROM runs WHERE instr(data, ?)", text)) {
      const run: Run = JSON.parse(data);
      edit(run);
      if (JSON.stringify(run) !== data) this.#save(run);
    }
  }

  #save(run: Run): void {
    this.db.run("UPDATE runs SET data = ? WHERE id = ?", JSON.stringify(run), run.id);
  }
}

/** Takes the names of sources that are gone out of a run's scores and reason. */
function dropScores(run: Run, isGone: (source: string) => boolean): void {
  for (const source of Object.keys(run.scores ?? {}).filter(isGone))
    run.reason &&= run.reason.replaceAll(` on ${source} from `, " on a deleted source from ");
  run.scores = scoresWithout(run.scores, isGone);
}

export function addProblems(run: Run, problems: RunProblem[]): void {
  const short = (problem: RunProblem) => {
    const value = JSON.stringify(problem.value) ?? "";
    if (value.length <= PROBLEM_VALUE_LENGTH) return problem;
    return { ...problem, value: `${value.slice(0, PROBLEM_VALUE_LENGTH)}…` };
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
