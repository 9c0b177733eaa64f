import { isDeepStrictEqual } from "node:util";
import priorFile from "../../../models/prior.msgpack";
import {
  decodeModel,
  decodePrior,
  encodeModel,
  fitModel,
  type Model,
  type Prior,
  parseSettings,
  scoreSource,
  wasTrainedOn,
} from "../../index.ts";
import type { Bucket } from "../../store/bucket.ts";
import { PRIOR_KEY } from "../../store/keys.ts";
import { modelSettings } from "../../store/settings.ts";
import type { Scores } from "../../store/shapes.ts";
import type { TaskResult } from "../../store/state/tasks.ts";
import { describeModel, type ModelFile, taughtColumns } from "../../store/state/versions.ts";
import { SourceReader } from "./source-reader.ts";
import { loadSummaries } from "./summaries.ts";
import type { Briefing, Task } from "./task.ts";

export async function loadPrior(bucket: Bucket): Promise<Prior> {
  return decodePrior((await bucket.find(PRIOR_KEY)) ?? new Uint8Array(priorFile));
}

async function fit(task: Task, briefing: Briefing, sources: string[]): Promise<Model> {
  const summaries = await loadSummaries(task, sources);
  const prior = await loadPrior(task.bucket);
  return fitModel({ name: task.domain, ...(await task.target(briefing)), summaries, prior });
}

async function score(task: Task, model: Model, sources: string[]): Promise<Scores> {
  const scores: Scores = {};
  for (const name of sources) {
    const assignment = await task.state.tasks.assignment(task.id, name, "study");
    const reader = new SourceReader(task.bucket, name, assignment?.documents ?? []);
    scores[name] = await scoreSource(model, reader.source(reader.listed.filter(({ label }) => label).slice(0, 8)));
  }
  return scores;
}

/** Fits the run's model. Without enough labels, it is the serving model with the domain's settings. */
export async function fitCandidate(task: Task): Promise<TaskResult> {
  const briefing = await task.state.tasks.briefing(task.id);
  const { picked = [], base, force, mustRefit } = briefing.plan;
  const serving = base && (await task.model(base.file));
  const fitted = picked.length > 0 || mustRefit ? await fit(task, briefing, picked) : undefined;
  if (fitted && (force || !base?.file.isPushed || !knowsLess(fitted, serving!)))
    return { candidate: await store(task, fitted), carried: serving?.sources.map(({ name }) => name) };
  const settings = parseSettings({ ...serving!.settings, ...modelSettings(briefing.definition) });
  const file = isDeepStrictEqual(settings, serving!.settings)
    ? base!.file
    : await store(task, { ...serving!, settings });
  return { candidate: { ...file, isPushed: base!.file.isPushed }, carried: [] };
}

/** The gate compares only what the labels cover, and a few corrections cover far less than a pushed model knows. */
function knowsLess(fitted: Model, pushed: Model): boolean {
  if (!isDeepStrictEqual(fitted.schema.columns, pushed.schema.columns)) return false;
  const taught = taughtColumns(fitted);
  return (
    fitted.trainedOn.length < Math.min(2, pushed.trainedOn.length) ||
    taughtColumns(pushed).some((key) => !taught.includes(key))
  );
}

async function store(task: Task, model: Model): Promise<ModelFile> {
  const bytes = encodeModel(model);
  const file = describeModel(decodeModel(bytes), bytes);
  await task.bucket.put(task.keys.model(file.hash), bytes);
  return file;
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
