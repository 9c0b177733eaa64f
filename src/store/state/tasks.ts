import { GleanerError } from "../../util/errors.ts";
import type { Run, RunProblem, Scores } from "../shapes.ts";
import { toBlob } from "./database.ts";
import { Part } from "./part.ts";
import type { Staged } from "./publish.ts";
import { addFailure, addProblems, type Plan } from "./runs.ts";
import { compileKey, enterNextStage, studyKey, type Work } from "./stages.ts";
import type { ModelFile } from "./versions.ts";

/** The tasks that run at once. All of them call this one object. */
const WAVE = 20;

export const waveEvent = (wave: number) => `wave-${wave}`;

/** What a task reports when it ends. */
export interface TaskResult {
  /** Work for a further task of the same stage. */
  next?: Work;
  problems?: RunProblem[];
  candidate?: ModelFile;
  carried?: string[];
  scores?: Scores;
  baseline?: Scores;
  error?: string;
}

/** The pieces of the active run, each done by a Workflow instance of its own. Every call may be repeated. */
export class Tasks extends Part {
  add(runId: string, work: Work[]): void {
    for (const one of work) {
      this.db.run("INSERT INTO tasks (id, work) VALUES (?, ?)", `${runId}_${this.db.tick()}`, JSON.stringify(one));
    }
  }

  /** The tasks of a wave, which goes on to the next stage when this one has none left. Empty when all is done. */
  wave(runId: string, wave: number): string[] {
    const ids = () => this.db.column<string>("SELECT id FROM tasks WHERE wave = ?", wave);
    const assign = () =>
      this.db.run(
        "UPDATE tasks SET wave = ? WHERE rowid IN (SELECT rowid FROM tasks WHERE wave IS NULL LIMIT ?)",
        wave,
        WAVE,
      );
    const assigned = this.state.runs.update(runId, (run, plan) => {
      if (wave <= plan.wave) return ids();
      plan.wave = wave;
      for (assign(); ids().length === 0 && run.stage !== "publish"; assign()) {
        this.add(runId, enterNextStage(this.state, run, plan));
      }
      return ids();
    });
    return assigned ?? [];
  }

  open(wave: number): string[] {
    return this.db.column("SELECT id FROM tasks WHERE wave = ? AND NOT done", wave);
  }

  /** What a task is to do; nothing if it, or its run, has ended. */
  work(id: string): Work | undefined {
    return this.db.json("SELECT work FROM tasks WHERE id = ? AND NOT done", id);
  }

  /** What every task goes by. */
  briefing(id: string) {
    const plan = this.state.runs.active();
    if (!plan || !this.work(id)) throw new GleanerError("run_ended", "The run has ended.");
    return { plan, definition: this.state.runs.definition.get()! };
  }

  /** A source as it is now, for a task to read. Nothing if it was deleted. */
  assignment(id: string, name: string, kind: "study" | "compile") {
    const { corpus, samples, sources, traffic, unlearning, versions } = this.state;
    const briefing = this.briefing(id);
    const source = sources.find(name);
    if (!source) return undefined;
    const isCompile = kind === "compile";
    return {
      ...briefing,
      source,
      documents: isCompile ? [...corpus.select(name, true), ...samples.of(name)] : corpus.select(name, false),
      /** Its rules are to be learnt afresh, beside those that this pushed file has for it. */
      afresh: unlearning.isTainted(name) && { pushed: versions.lastPushed() },
      emptyColumns: traffic.emptyColumns(name),
      key: (isCompile ? compileKey : studyKey)(source, briefing.plan),
      tick: this.db.tick(),
    };
  }

  /** Returns whether the source still exists, as does `compiled`. */
  studied(id: string, name: string, key: string, summary: string | null, problems: RunProblem[]): boolean {
    this.#progress(id, name, (run) => {
      this.db.run("UPDATE sources SET studied = ?, summary = ? WHERE name = ?", key, summary, name);
      run.sources.studied++;
      addProblems(run, problems);
    });
    return this.state.sources.find(name) !== undefined;
  }

  compiled(id: string, name: string, staged: Staged, problems: RunProblem[]): boolean {
    this.#progress(id, name, (run) => {
      this.db.run("REPLACE INTO staged SELECT name, ? FROM sources WHERE name = ?", toBlob(staged), name);
      run.sources.compiled++;
      addProblems(run, problems);
    });
    return this.state.sources.find(name) !== undefined;
  }

  /** The source keeps its rules, and the next run tries it again. */
  failed(id: string, name: string, message: string): void {
    this.#progress(id, name, (run) => addFailure(run, name, message));
  }

  async finish(id: string, { next, problems = [], scores, error, ...found }: TaskResult): Promise<void> {
    const work = this.work(id);
    if (!work) return;
    // The run can do without some sources, but not with a model that is missing or half scored.
    if (error && work.kind !== "scan" && !("sources" in work))
      return this.state.runs.finish(runOf(id), `Fitting failed: ${error}`);
    this.state.runs.update(runOf(id), (run, plan) => {
      this.db.run("UPDATE tasks SET done = 1 WHERE id = ?", id);
      Object.assign(plan, found);
      if (scores) run.scores = { ...run.scores, ...scores };
      if (next) this.add(plan.id, [next]);
      if (!("sources" in work)) run.progress.done += next ? 0 : 1;
      if (error) for (const name of "sources" in work ? work.sources : [""]) addFailure(run, name, error);
      addProblems(run, problems);
    });
    await this.wakeIfDone();
  }

  /** Tells the coordinator when its wave is over. The watchdog repeats an event that got lost. */
  async wakeIfDone(): Promise<void> {
    const plan = this.state.runs.active();
    if (!plan || this.open(plan.wave).length > 0) return;
    const send = async () =>
      (await this.state.env.RUNS.get(plan.id)).sendEvent({ type: waveEvent(plan.wave), payload: {} });
    await send().catch(() => {});
  }

  /** Takes a source off its task's list, so that it counts once and a task that dies names only what it left undone. */
  #progress(id: string, name: string, change: (run: Run, plan: Plan) => void): void {
    const work = this.work(id);
    if (!work || !("sources" in work) || !work.sources.includes(name)) return;
    this.state.runs.update(runOf(id), (run, plan) => {
      const left = { ...work, sources: work.sources.filter((source) => source !== name) };
      this.db.run("UPDATE tasks SET work = ? WHERE id = ?", JSON.stringify(left), id);
      run.progress.done++;
      change(run, plan);
    });
  }
}

const runOf = (taskId: string) => taskId.split("_")[0]!;
