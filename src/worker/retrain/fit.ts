import priorFile from "../../../models/prior.msgpack";
import {
  decodeModel,
  decodePrior,
  encodeModel,
  fitModel,
  type Model,
  parseSettings,
  scoreSummary,
  wasTrainedOn,
} from "../../index.ts";
import { PRIOR_KEY } from "../../store/keys.ts";
import { modelSettings } from "../../store/settings.ts";
import type { Scores } from "../../store/shapes.ts";
import type { TaskResult } from "../../store/state/tasks.ts";
import { describeModel } from "../../store/state/versions.ts";
import { loadSummaries } from "./summaries.ts";
import type { Briefing, Task } from "./task.ts";

async function fit(task: Task, briefing: Briefing, sources: string[]): Promise<Model> {
  const summaries = await loadSummaries(task, sources);
  const prior = decodePrior((await task.bucket.find(PRIOR_KEY)) ?? new Uint8Array(priorFile));
  return fitModel({ name: task.domain, ...(await task.target(briefing)), summaries, prior });
}

async function score(task: Task, model: Model, sources: string[]): Promise<Scores> {
  const summaries = await loadSummaries(task, sources);
  return Object.fromEntries(summaries.map((summary) => [summary.name, scoreSummary(model, summary)]));
}

/** Fits the run's model. Without labelled sources, it is the serving model with the domain's settings. */
export async function fitCandidate(task: Task): Promise<TaskResult> {
  const briefing = await task.state.tasks.briefing(task.id);
  const { picked = [], base } = briefing.plan;
  const serving = base && (await task.model(base.file));
  const model =
    picked.length > 0
      ? await fit(task, briefing, picked)
      : { ...serving!, settings: parseSettings({ ...serving!.settings, ...modelSettings(briefing.definition) }) };
  const bytes = encodeModel(model);
  const candidate = describeModel(decodeModel(bytes), bytes);
  await task.bucket.put(task.keys.model(candidate.hash), bytes);
  return { candidate, carried: picked.length > 0 ? serving?.sources.map(({ name }) => name) : [] };
}

export async function scoreFold(task: Task, heldOut: string[]): Promise<TaskResult> {
  const briefing = await task.state.tasks.briefing(task.id);
  const others = briefing.plan.picked!.filter((source) => !heldOut.includes(source));
  return { scores: await score(task, await fit(task, briefing, others), heldOut) };
}

/** A pushed model has no held-out scores, so it is scored on the labelled sources that it was not trained on. */
export async function scoreBaseline(task: Task): Promise<TaskResult> {
  const { plan } = await task.state.tasks.briefing(task.id);
  const model = await task.model(plan.base!.file);
  return {
    baseline: await score(
      task,
      model,
      plan.picked!.filter((source) => !wasTrainedOn(model, source)),
    ),
  };
}
