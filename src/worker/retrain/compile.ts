import { inferRules, type Model, type SourceRules } from "../../index.ts";
import type { DomainClient } from "../../store/client.ts";
import { WINDOW } from "../../store/drift.ts";
import { digest } from "../../store/keys.ts";
import { dropRules, fitting, mergeRules, readRules, writeRules } from "../../store/source-rules.ts";
import type { Staged } from "../../store/state/publish.ts";
import type { RulesFile } from "../../store/state/sources.ts";
import { modelOf } from "../../store/state/stages.ts";
import type { Result } from "../../types.ts";
import { changesBetween, countsOf, probe } from "./probe.ts";
import { SourceReader } from "./source-reader.ts";
import type { Task } from "./task.ts";

type Assignment = NonNullable<Awaited<ReturnType<DomainClient["tasks"]["assignment"]>>>;

/** Brings a source's rules up to date with its labels, documents and samples, and stages them for publishing. */
export async function compile(task: Task, name: string): Promise<void> {
  const assignment = await task.state.tasks.assignment(task.id, name, "compile");
  if (!assignment) return;
  const model = { ...(await task.model(modelOf(assignment.plan)!)), sources: [] };
  const reader = new SourceReader(task.bucket, name, assignment.documents);
  const staged = await new Compilation(task, assignment, model, reader).run();
  const problems = reader.problems();
  // Studying has named a labelled source's unreadable documents.
  const exists = await task.state.tasks.compiled(task.id, name, staged, assignment.source.labelled > 0 ? [] : problems);
  if (!exists) await task.discard(name);
}

/**
 * Rules that serve are kept, and inference only fills what they leave open. Labels may change what a column returns;
 * anything else that would, or that would undo a rollback, waits for review.
 */
class Compilation {
  readonly #task: Task;
  readonly #assignment: Assignment;
  readonly #model: Model;
  readonly #reader: SourceReader;

  constructor(task: Task, assignment: Assignment, model: Model, reader: SourceReader) {
    this.#task = task;
    this.#assignment = assignment;
    this.#model = model;
    this.#reader = reader;
  }

  async run(): Promise<Staged> {
    const { source, plan, key, tick } = this.#assignment;
    const { schema } = this.#model;
    const keys = this.#task.keys.source(source.name);
    const current = source.rules ? await this.#read(keys.rules(source.rules)) : undefined;
    const studied = source.labelled > 0 ? await this.#read(keys.studied) : undefined;
    const carried = await this.#carried();
    const isTaught = source.labelled !== source.applied || !!carried || (source.held === "domain" && !!plan.candidate);
    const held = isTaught ? null : source.held;
    const staged: Staged = { before: source.rules, compiled: key, compiledAt: tick, applied: source.labelled, held };

    const known = isTaught
      ? mergeRules(schema, studied, carried, current && (studied ? this.#withoutLabelled(current) : current))
      : mergeRules(schema, current, studied);
    const next = await inferRules(this.#model, this.#reader.source(), await this.#repaired(known));
    const isSame = next.templates.length === 0 ? !source.rules : digest(writeRules(next, schema)) === source.rules;
    const hasNewModel = current && !held && (plan.full || source.compiledWith !== modelOf(plan)!.hash);
    if (isSame && !hasNewModel) return staged;

    const after = await this.#probe(next);
    if (!isSame) {
      const changes =
        isTaught || !(current || held) ? [] : changesBetween(await this.#probe(current), after, held !== null);
      if (changes.length > 0) return { ...staged, proposal: { rules: await this.#store(next, after), changes } };
      if (held) return staged;
      staged.rules = next.templates.length > 0 ? await this.#store(next, after) : null;
    }
    return hasNewModel ? { ...staged, proposal: await this.#secondOpinion(next, after) } : staged;
  }

  async #read(key: string): Promise<SourceRules | undefined> {
    return fitting(readRules(await this.#task.bucket.get(key)), this.#model.schema);
  }

  /** The source's rules in the file of the model that this run replaces. */
  async #carried(): Promise<SourceRules | undefined> {
    const { plan, source } = this.#assignment;
    if (!plan.carried?.includes(source.name)) return undefined;
    const { sources, schema } = await this.#task.model(plan.base!.file);
    return fitting(
      readRules(writeRules(sources.find(({ name }) => name === source.name)!, schema)),
      this.#model.schema,
    );
  }

  /** Without the templates that earlier labels gave, which the present labels replace. */
  #withoutLabelled(rules: SourceRules): SourceRules {
    const templates = rules.templates.filter(({ columns }) =>
      Object.values(columns).every(({ origin }) => origin !== "labelled"),
    );
    return { ...rules, templates };
  }

  /** Learns the columns that have gone empty anew, from fresh documents alone. Where that finds nothing, the rule stays. */
  async #repaired(known: SourceRules | undefined): Promise<SourceRules | undefined> {
    const { emptyColumns, source } = this.#assignment;
    const { schema } = this.#model;
    const fresh = this.#reader.listed.filter(({ added }) => added > source.settled);
    if (!known || emptyColumns.length === 0 || fresh.length === 0) return known;
    const isEmpty = (key: string) => emptyColumns.some((column) => key === column || key.startsWith(`${column}.`));
    const relearnt = await inferRules(this.#model, this.#reader.source(fresh), dropRules(known, schema, isEmpty));
    return mergeRules(schema, relearnt, known);
  }

  /** What a newer model would infer in place of the rules that were kept, if that gives other values. */
  async #secondOpinion(kept: SourceRules, results: Result[]): Promise<Staged["proposal"]> {
    const { schema } = this.#model;
    const taught = dropRules(kept, schema, (_, { origin }) => origin === "inferred");
    if (digest(writeRules(taught, schema)) === digest(writeRules(kept, schema))) return undefined;
    const rules = mergeRules(schema, await inferRules(this.#model, this.#reader.source(), taught), kept)!;
    const after = await this.#probe(rules);
    const changes = changesBetween(results, after, false);
    return changes.length > 0 ? { rules: await this.#store(rules, after), changes } : undefined;
  }

  /** On the newest documents, which are the most like the traffic to come. */
  #probe(rules: SourceRules | undefined): Promise<Result[]> {
    const newest = this.#reader.listed.toSorted((a, b) => b.added - a.added).slice(0, WINDOW);
    return probe(this.#model, this.#reader.source(newest), rules);
  }

  async #store(rules: SourceRules, results: Result[]): Promise<RulesFile> {
    const bytes = writeRules(rules, this.#model.schema);
    const hash = digest(bytes);
    await this.#task.bucket.put(this.#task.keys.source(this.#assignment.source.name).rules(hash), bytes);
    return { hash, hosts: rules.hosts, usual: countsOf(results) };
  }
}
