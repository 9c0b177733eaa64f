import { modelSettings } from "../../../api/settings.ts";
import { decodeModel } from "../../../model/file/format.ts";
import type { Model } from "../../../model/model.ts";
import { parseSchema } from "../../../schema/parse.ts";
import { parseSettings } from "../../../schema/settings.ts";
import type { Domain } from "../../object/client.ts";
import type { ModelFile } from "../../versions/versions.ts";
import type { TaskInput } from "../task-input.ts";

/** One task of a run, as its steps see it. */
export interface Task extends Domain {
  id: string;
}

export async function loadModelFile({ bucket, keys }: Domain, { hash }: ModelFile): Promise<Model> {
  return decodeModel(await bucket.get(keys.model(hash)));
}

/** What the run learns with. A domain that was given no schema has its model's, and that model's settings too. */
export async function targetOf(
  task: Task,
  { definition, plan }: TaskInput,
): Promise<Pick<Model, "schema" | "settings">> {
  const given = modelSettings(definition);
  if (definition.schema !== undefined)
    return { schema: parseSchema(definition.schema), settings: parseSettings(given) };
  const { schema, settings } = await loadModelFile(task, plan.base!.file);
  return { schema, settings: parseSettings({ ...settings, ...given }) };
}
