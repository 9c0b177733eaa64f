import type { Model } from "../../../model/model.ts";
import { changesBetween } from "../../../pipeline/probe.ts";
import { Relearning } from "../../../pipeline/relearn.ts";
import { dropRules, mergeRules } from "../../../rules/merge.ts";
import type { SourceRules } from "../../../rules/rule.ts";
import type { Result } from "../../../schema/result.ts";
import type { Listed } from "../../corpus/corpus.ts";
import { SourceReader } from "../../corpus/source-reader.ts";
import { compileKeyOf, hasNewLabels, isHeld, isLabelled, type RulesFile } from "../../sources/state.ts";
import { asHost, digest } from "../../storage/keys.ts";
import { readRules, rulesForSchema, writeRules } from "../../storage/rules-file.ts";
import { countsOf } from "../../traffic/counts.ts";
import { modelOf, type Staged } from "../plan.ts";
import type { SourceInput } from "../task-input.ts";
import { hostsOf } from "./hosts.ts";
import { loadModelFile, type Task } from "./task.ts";

const SHOWN_CHANGES = 10;

/** Brings a source's rules up to date with its labels, documents and samples, and stages them for publishing. */
export async function compile(task: Task, name: string): Promise<void> {
  const input = await task.state.sourceInput(task.id, name, "compile");
  if (!input) return;
  const model = { ...(await loadModelFile(task, modelOf(input.plan)!)), sources: [] };
  const reader = new SourceReader(task.bucket, name, input.documents);
  const staged = await stage(task, input, model, reader);
  const problems = reader.problems();
  // Studying has named a labelled source's unreadable documents.
  await task.state.recordStaged({ id: task.id, source: name }, staged, isLabelled(input.source) ? [] : problems);
}

/** Labels may change what a column returns. Anything else that would, or that would undo a rollback, waits for review. */
async function stage(task: Task, input: SourceInput, model: Model, reader: SourceReader): Promise<Staged> {
  const { source, plan, tick, signs } = input;
  const { schema } = model;
  const { hash: compiledWith, schemaKey } = modelOf(plan)!;
  const { current, studied, inherited } = await rulesOf(task, input, model);
  const isLifted = source.state === "tainted" || (source.state === "heldWithDomain" && !!plan.candidate);
  const isRetaught = isLifted || hasNewLabels(source) || !!inherited;
  const held = isHeld(source) && !isRetaught;
  const hasNewModel = !!current && !held && (plan.full || source.compiledWith !== compiledWith);
  const compileKey = compileKeyOf(source, schemaKey, signs);
  const stamp = { compileKey, compiledAt: tick, compiledWith, compiledLabels: source.labelledAt };
  const corrections = inherited || source.state === "tainted" ? null : source.corrections;
  const staged: Staged = { stamp, before: source.rules, corrections, isRetaught };

  const newestFirst = reader.listed.toSorted((a, b) => b.added - a.added);
  const learning = new Relearning(model, reader.source(newestFirst));
  const known = isRetaught
    ? await learning.withLabels(mergeRules(schema, studied, inherited), current)
    : mergeRules(schema, current, studied);
  let next = await learning.infer(known && hasNewModel ? learning.withoutBlanks(known) : known);
  if (current || inherited) {
    const isFresh = ({ added }: Listed) => added > source.servedAt;
    const those = (test: (listed: Listed) => boolean) => reader.source(newestFirst.filter(test)).documents;
    const freshOrSampled = those((one) => one.isSample || isFresh(one));
    // Inference must not replace the values of new labels, but it may fill a column that they leave empty.
    const drifted = signs.flatMap(({ kind, column }) =>
      column && (kind === "empty" || !hasNewLabels(source)) ? [column] : [],
    );
    next = await learning.withColumnsRepaired(next, drifted, those(isFresh));
    next = await learning.withNewLayouts(next, freshOrSampled);
  }

  if (next.templates.length > 0) next = { ...next, hosts: [...new Set([...next.hosts, ...(await hostsOf(reader))])] };

  const hashOf = (rules: SourceRules) => (rules.templates.length > 0 ? digest(writeRules(rules, schema)) : null);
  async function store(rules: SourceRules, results: Result[]): Promise<RulesFile | null> {
    const hash = hashOf(rules);
    if (hash) await task.bucket.put(task.keys.source(source.name).rules(hash), writeRules(rules, schema));
    const hosts = [...new Set([...rules.hosts, asHost(source.name)])].filter((host) => host !== source.name);
    return hash ? { hash, hosts, usual: countsOf(results) } : null;
  }
  async function propose(rules: SourceRules, served: Result[]): Promise<Staged["proposal"]> {
    const results = await learning.probe(rules);
    const changes = changesBetween(served, results, held).slice(0, SHOWN_CHANGES);
    const file = changes.length > 0 && (await store(rules, results));
    return file ? { rules: file, changes } : undefined;
  }

  if (hashOf(next) !== source.rules) {
    if (held || (current && !isRetaught)) staged.proposal = await propose(next, await learning.probe(current));
    if (held || staged.proposal) return staged;
    staged.rules = await store(next, await learning.probe(next));
  }
  // What a newer model would infer in place of the rules that were kept.
  const taught = dropRules(next, schema, (_, { origin }) => origin === "inferred");
  if (hasNewModel && hashOf(taught) !== hashOf(next)) {
    const inferredAnew = mergeRules(schema, await learning.infer(taught), next)!;
    staged.proposal = await propose(inferredAnew, await learning.probe(next));
  }
  return staged;
}

/**
 * The rules that serve, those of the labels, and those in the file of the model that this run replaces. After an
 * erasure the first do not count, so what they took over from a pushed file is taken again.
 */
async function rulesOf(task: Task, { source, plan, lastPushed }: SourceInput, { schema }: Model) {
  const keys = task.keys.source(source.name);
  const usable = (stored: Uint8Array | undefined) => rulesForSchema(readRules(stored), schema);
  const superseded = !modelOf(plan)!.isPushed && lastPushed;
  const file = plan.inherited?.includes(source.name) ? plan.base!.file : superseded;
  const replaced = file ? await loadModelFile(task, file) : undefined;
  const inherited = replaced?.sources.find(({ name }) => name === source.name);
  return {
    current:
      source.rules && source.state !== "tainted" ? usable(await task.bucket.get(keys.rules(source.rules))) : undefined,
    studied: isLabelled(source) ? usable(await task.bucket.find(keys.studied)) : undefined,
    inherited: inherited && usable(writeRules(inherited, replaced!.schema)),
  };
}
