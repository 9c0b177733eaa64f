import { isDeepStrictEqual } from "node:util";
import { modelSettings } from "../../../api/settings.ts";
import { encodeModel } from "../../../model/file/format.ts";
import { fitModel } from "../../../model/fit.ts";
import { type Model, wasTrainedOn } from "../../../model/model.ts";
import { parseSettings } from "../../../schema/settings.ts";
import { usersGeneral } from "../../extract/untaught.ts";
import { describeModel, type ModelFile, taughtColumns } from "../../versions/versions.ts";
import type { TaskResult } from "../plan.ts";
import type { TaskInput } from "../task-input.ts";
import { loadSummaries } from "./summaries.ts";
import { loadModelFile, type Task, targetOf } from "./task.ts";

export async function fit(task: Task, input: TaskInput, sources: string[]): Promise<Model> {
  const summaries = await loadSummaries(task, sources);
  const general = await usersGeneral(task.bucket);
  return fitModel({ name: task.name, ...(await targetOf(task, input)), summaries, general });
}

/** Fits the run's model. Without enough labels, it is the serving model with the domain's settings. */
export async function fitCandidate(task: Task): Promise<TaskResult> {
  const input = await task.state.taskInput(task.id);
  const { picked = [], base, force, mustRefit } = input.plan;
  const serving = base && (await loadModelFile(task, base.file));
  const fitted = picked.length > 0 || mustRefit || !base ? await fit(task, input, picked) : undefined;
  if (fitted && (force || !base?.file.isPushed || !knowsLess(fitted, serving!)))
    return {
      candidate: await store(task, fitted),
      inherited: serving?.sources.map(({ name }) => name),
      problems: picked
        .filter((source) => !wasTrainedOn(fitted, source))
        .slice(0, 1)
        .map((source) => leftOut(source, picked.length - fitted.trainedOn.length)),
    };
  const settings = parseSettings({ ...serving!.settings, ...modelSettings(input.definition) });
  const file = isDeepStrictEqual(settings, serving!.settings)
    ? base!.file
    : await store(task, { ...serving!, settings });
  return { candidate: { ...file, isPushed: base!.file.isPushed }, inherited: [] };
}

const leftOut = (source: string, count: number) => ({
  source,
  document: "",
  message: `The classifier was fitted without this source and ${count - 1} others, for lack of memory. They still get rules.`,
});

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
  const file = describeModel(bytes);
  await task.bucket.put(task.keys.model(file.hash), bytes);
  return file;
}
