import { studySource } from "../../index.ts";
import { digest } from "../../store/keys.ts";
import { writeRules } from "../../store/source-rules.ts";
import { SourceReader } from "./source-reader.ts";
import { packSummary } from "./summaries.ts";
import type { Task } from "./task.ts";

/** Learns a source's rules from its labels, and the summary from which models are fitted without its documents. */
export async function study(task: Task, name: string): Promise<void> {
  const assignment = await task.state.tasks.assignment(task.id, name, "study");
  if (!assignment) return;
  const { schema, settings } = await task.target(assignment);
  const reader = new SourceReader(task.bucket, name, assignment.documents);
  const { rules, summary, problems } = await studySource(schema, settings, reader.source());
  const unreadable = reader.problems().filter(({ document }) => !problems.some((known) => known.document === document));

  const keys = task.keys.source(name);
  const packed = summary && packSummary(summary);
  await task.bucket.put(keys.studied, writeRules(rules, schema));
  await (packed ? task.bucket.put(keys.summary, packed) : task.bucket.delete([keys.summary]));
  const found = [...unreadable, ...problems];
  const exists = await task.state.tasks.studied(task.id, name, assignment.key, packed ? digest(packed) : null, found);
  if (!exists) await task.discard(name);
}
