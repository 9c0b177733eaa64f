import type { Model, Result, SourceRules } from "../../index.ts";
import { changesBetween } from "../../pipeline/probe.ts";
import { Relearning } from "../../pipeline/relearn.ts";
import { dropRules, mergeRules } from "../../rules/merge.ts";
import type { DomainClient } from "../../store/client.ts";
import { countsOf } from "../../store/drift.ts";
import { asHost, digest } from "../../store/keys.ts";
import { fitting, readRules, writeRules } from "../../store/source-rules.ts";
import type { Staged } from "../../store/state/publish.ts";
import type { RulesFile } from "../../store/state/sources.ts";
import { modelOf } from "../../store/state/stages.ts";
import { SourceReader } from "./source-reader.ts";
import type { Task } from "./task.ts";

const SHOWN_CHANGES = 10;

type Assignment = NonNullable<Awaited<ReturnType<DomainClient["tasks"]["assignment"]>>>;

/** Brings a source's rules up to date with its labels, documents and samples, and stages them for publishing. */
export async function compile(task: Task, name: string): Promise<void> {
  const assignment = await task.state.tasks.assignment(task.id, name, "compile");
  if (!assignment) return;
  const model = { ...(await task.model(modelOf(assignment.plan)!)), sources: [] };
  const reader = new SourceReader(task.bucket, name, assignment.documents);
  const staged = await stage(task, assignment, model, reader);
  const problems = reader.problems();
  // Studying has named a labelled source's unreadable documents.
  const exists = await task.state.tasks.compiled(task.id, name, staged, assignment.source.labelled > 0 ? [] : problems);
  if (!exists) await task.discard(name);
}

/** Labels may change what a column returns. Anything else that would, or that would undo a rollback, waits for review. */
async function stage(task: Task, assignment: Assignment, model: Model, reader: SourceReader): Promise<Staged> {
  const { source, plan, key, tick, emptyColumns, afresh } = assignment;
  const { schema } = model;
  const { current, studied, carried } = await rulesOf(task, assignment, model);
  const isTaught =
    !!afresh || source.labelled !== source.applied || !!carried || (source.held === "domain" && !!plan.candidate);
  const held = isTaught ? null : source.held;
  const hasNewModel = !!current && !held && (plan.full || source.compiledWith !== modelOf(plan)!.hash);
  const staged: Staged = { before: source.rules, compiled: key, compiledAt: tick, applied: source.labelled, held };

  const newestFirst = reader.listed.toSorted((a, b) => b.added - a.added);
  const learning = new Relearning(model, reader.source(newestFirst));
  const known = isTaught
    ? await learning.withLabels(mergeRules(schema, studied, carried), current)
    : mergeRules(schema, current, studied);
  let next = await learning.infer(known && hasNewModel ? learning.withoutBlanks(known) : known);
  if (current) {
    const fresh = reader.source(newestFirst.filter(({ added }) => added > source.settled)).documents;
    next = await learning.withColumnsRepaired(next, emptyColumns, fresh);
    next = await learning.withNewLayouts(
      next,
      reader.source(newestFirst.filter((one) => one.isSample || one.added > source.settled)).documents,
    );
  }

  const hashOf = (rules: SourceRules) => (rules.templates.length > 0 ? digest(writeRules(rules, schema)) : null);
  async function store(rules: SourceRules, results: Result[]): Promise<RulesFile | null> {
    const hash = hashOf(rules);
    if (hash) await task.bucket.put(task.keys.source(source.name).rules(hash), writeRules(rules, schema));
    const hosts = [...new Set([...rules.hosts, asHost(source.name)])].filter((host) => host !== source.name);
    return hash ? { hash, hosts, usual: countsOf(results) } : null;
  }
  async function propose(rules: SourceRules, served: Result[]): Promise<Staged["proposal"]> {
    const results = await learning.probe(rules);
    const changes = changesBetween(served, results, held !== null).slice(0, SHOWN_CHANGES);
    const file = changes.length > 0 && (await store(rules, results));
    return file ? { rules: file, changes } : undefined;
  }

  if (hashOf(next) !== source.rules) {
    if (held || (current && !isTaught)) staged.proposal = await propose(next, await learning.probe(current));
    if (held || staged.proposal) return staged;
    staged.rules = await store(next, await learning.probe(next));
  }
  // What a newer model would infer in place of the rules that were kept.
  const taught = dropRules(next, schema, (_, { origin }) => origin === "inferred");
  if (hasNewModel && hashOf(taught) !== hashOf(next)) {
    staged.proposal = await propose(
      mergeRules(schema, await learning.infer(taught), next)!,
      await learning.probe(next),
    );
  }
  return staged;
}

/**
 * The rules that serve, those of the labels, and those in the file of the model that this run replaces. After an
 * erasure the first do not count, so what they took over from a pushed file is taken again.
 */
async function rulesOf(task: Task, { source, plan, afresh }: Assignment, { schema }: Model) {
  const keys = task.keys.source(source.name);
  const usable = (stored: Uint8Array | undefined) => fitting(readRules(stored), schema);
  const superseded = afresh && !modelOf(plan)!.isPushed && afresh.pushed;
  const file = plan.carried?.includes(source.name) ? plan.base!.file : superseded;
  const replaced = file ? await task.model(file) : undefined;
  const carried = replaced?.sources.find(({ name }) => name === source.name);
  return {
    current: source.rules && !afresh ? usable(await task.bucket.get(keys.rules(source.rules))) : undefined,
    studied: source.labelled > 0 ? usable(await task.bucket.find(keys.studied)) : undefined,
    carried: carried && usable(writeRules(carried, replaced!.schema)),
  };
}
