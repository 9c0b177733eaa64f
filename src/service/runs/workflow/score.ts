// Scores models for the gate, with the scorer of `gleaner eval`.

import type { Scores } from "../../../api/domain.ts";
import { type Model, wasTrainedOn } from "../../../model/model.ts";
import { scoreSource } from "../../../pipeline/score.ts";
import { SourceReader } from "../../corpus/source-reader.ts";
import { withinBudget } from "../gate.ts";
import type { TaskResult } from "../plan.ts";
import { fit } from "./fit.ts";
import { loadModelFile, type Task } from "./task.ts";

export async function scoreFold(task: Task, heldOut: string[]): Promise<TaskResult> {
  const input = await task.state.taskInput(task.id);
  const others = input.plan.picked!.filter((source) => !heldOut.includes(source));
  return { scores: await score(task, await fit(task, input, others), heldOut) };
}

/** For a serving model without scores that compare. Only the sources that it was not trained on tell how good it is. */
export async function scoreBaseline(task: Task, sources: string[]): Promise<TaskResult> {
  const { plan } = await task.state.taskInput(task.id);
  const model = await loadModelFile(task, plan.base!.file);
  const unseen = sources.filter((source) => !wasTrainedOn(model, source));
  return { baseline: await score(task, model, unseen) };
}

async function score(task: Task, model: Model, sources: string[]): Promise<Scores> {
  const scores = new Map<string, Scores[string]>();
  for (const name of sources) {
    const listed = (await task.state.sourceInput(task.id, name, "study"))?.documents ?? [];
    const source = await withinBudget(new SourceReader(task.bucket, name, listed).source());
    if (source.documents.length > 0) scores.set(name, await scoreSource(model, source));
  }
  return Object.fromEntries(scores);
}
