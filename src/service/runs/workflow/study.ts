import { isRemoved } from "../../../api/settings.ts";
import { studySource } from "../../../pipeline/study.ts";
import { SourceReader } from "../../corpus/source-reader.ts";
import { studyKeyOf } from "../../sources/state.ts";
import { digest } from "../../storage/keys.ts";
import { writeRules } from "../../storage/rules-file.ts";
import { packSummary } from "./summaries.ts";
import { type Task, targetOf } from "./task.ts";

/** Learns a source's rules from its labels, and the summary from which models are fitted without its documents. */
export async function study(task: Task, name: string): Promise<void> {
  const input = await task.state.sourceInput(task.id, name, "study");
  if (!input) return;
  const { schema, settings } = await targetOf(task, input);
  const reader = new SourceReader(task.bucket, name, input.documents);
  const { rules, summary, problems } = await studySource(schema, settings, reader.source());
  const unreadable = reader.problems().filter(({ document }) => !problems.some((known) => known.document === document));

  const found = problems.filter(({ column }) => !isRemoved(input.definition, column));

  const keys = task.keys.source(name);
  const packed = summary && packSummary(summary);
  await task.bucket.put(keys.studied, writeRules(rules, schema));
  await (packed ? task.bucket.put(keys.summary, packed) : task.bucket.delete([keys.summary]));
  const key = studyKeyOf(input.source, input.plan.definitionKey);
  const hash = packed ? digest(packed) : null;
  await task.state.recordStudy({ id: task.id, source: name }, key, hash, [...unreadable, ...found]);
}
