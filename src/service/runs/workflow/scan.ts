// Finds what was put into the bucket, or taken out of it, with wrangler or an S3 client.

import type { RunProblem } from "../../../api/domain.ts";
import { REQUEST_LIMITS } from "../../../api/limits.ts";
import { decodeText } from "../../../document/decode.ts";
import { type Label, parseJsonLines } from "../../../schema/labels.ts";
import { LIMITS } from "../../../schema/limits.ts";
import type { Address, BucketObject } from "../../corpus/corpus.ts";
import { LABELS_FILE } from "../../storage/keys.ts";
import type { TaskResult } from "../plan.ts";
import type { Task } from "./task.ts";

/** After this many calls, a further task takes over. One page of the listing can add 2,000 for its label files. */
const CALLS = 1500;
const PROBLEMS = 100;

export async function scan(task: Task, after = ""): Promise<TaskResult> {
  const { corpus, labelFiles } = task.state;
  const problems: RunProblem[] = [];
  for (let calls = 0; calls < CALLS; calls += 4) {
    const listedAt = await corpus.now();
    const page = await task.bucket.list(task.keys.corpus, after || undefined);
    const objects = page.objects.map(({ key, etag, size }) => ({ key, hash: etag, bytes: size }));
    const last = page.truncated ? objects.at(-1)!.key : null;
    for (const file of await labelFiles.changed(await corpus.reconcile(objects, after, last, listedAt))) {
      problems.push(...(await importLabels(task, file)).slice(0, PROBLEMS - problems.length));
      calls += 2;
    }
    if (last === null) return { problems };
    after = last;
  }
  return { problems, next: { kind: "scan", after } };
}

async function importLabels(task: Task, file: BucketObject & Address): Promise<RunProblem[]> {
  const { key, hash, bytes, source, id } = file;
  const problem = (message: string) => ({ source, document: id, message });
  if (id !== LABELS_FILE) return [problem(`Only ${LABELS_FILE} is read from the bucket. Use \`gleaner upload\`.`)];
  if (bytes > LIMITS.documentBytes) return [problem(`The file is over the limit of ${LIMITS.documentBytes} bytes.`)];
  const body = await task.bucket.find(key);
  const problems: RunProblem[] = [];
  const labels = new Map<string, Label>();
  for (const { line, ...read } of body ? parseJsonLines(decodeText({ body })) : []) {
    if ("fault" in read) problems.push(problem(`Line ${line}: ${read.fault}`));
    else if (Buffer.byteLength(JSON.stringify(read.label)) > REQUEST_LIMITS.labelBytes)
      problems.push(problem(`Line ${line} is over the limit of ${REQUEST_LIMITS.labelBytes} bytes.`));
    else labels.set(read.page, read.label);
  }
  await task.state.labelFiles.import(source, hash, labels, body !== undefined && problems.length === 0);
  return problems;
}
