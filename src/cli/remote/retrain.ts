import { setTimeout as sleep } from "node:timers/promises";
import type { Run } from "../../api/domain.ts";
import { withProgress } from "../progress.ts";
import { plural, print, reportProblems, warn } from "../terminal.ts";
import { connect, type Service, type ServiceOptions } from "./service.ts";

const POLL_MS = 500;

export async function run(
  domain: string,
  { watch, force, full, ...options }: ServiceOptions & { watch?: boolean; force?: boolean; full?: boolean },
): Promise<void> {
  const service = await connect(domain, options);
  const start = () =>
    service.call<{ id: string; started: boolean }>(["runs"], { method: "POST", json: { force, full } });
  let { id, started } = await start();
  if (!watch)
    return print(started ? `Started run ${id}.` : `Run ${id} is still going. Add --watch to start another after it.`);
  // A run that was going already may have missed the latest changes.
  while (!started) {
    warn(`Waiting for run ${id} to end.`);
    await follow(service, id);
    ({ id, started } = await start());
  }
  await report(domain, await follow(service, id));
}

function follow(service: Service, id: string): Promise<Run> {
  return withProgress(async (onProgress) => {
    for (let stage = ""; ; await sleep(POLL_MS)) {
      const run = await service.call<Run>(["runs", id]);
      if (run.state !== "running") return run;
      if (onProgress) onProgress(run.stage, run.progress.done, run.progress.total);
      else if (run.stage !== stage) warn(`${run.stage}…`);
      stage = run.stage;
    }
  });
}

async function report(domain: string, { state, version, reason, gate, sources, problems, problemCount }: Run) {
  reportProblems(
    domain,
    problems.map((problem) => ({ document: "", ...problem })),
  );
  if (problemCount > problems.length) warn(`…and ${plural(problemCount - problems.length, "more problem")}.`);
  const lines = [
    `The run ended as ${state}.`,
    reason,
    gate &&
      `Held-out F1 is ${gate.candidate.toFixed(3)}, against ${gate.serving.toFixed(3)} for the model that served.`,
    version && `Version ${version} serves, with new rules for ${plural(sources.changed, "source")}.`,
    sources.toReview && `New rules for ${plural(sources.toReview, "source")} wait for review.`,
    sources.failed && `${plural(sources.failed, "source")} failed, and will be tried again.`,
  ];
  await print(lines.filter(Boolean).join("\n"));
  if (state === "rejected" || state === "failed") process.exitCode = 1;
}
