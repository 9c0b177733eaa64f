import { useMutation } from "@tanstack/preact-query";
import type { Run } from "../../api/domain.ts";
import { call, domainApi, queries } from "../api.ts";
import { useDomain, useIsAdmin } from "../domain.ts";
import { counted, moment, shown } from "../format.ts";
import { Card, Table } from "../parts/layout.tsx";
import { Failure } from "../parts/states.tsx";
import { go } from "../route.ts";

const STAGES: Record<Run["stage"], string> = {
  scan: "List documents",
  study: "Learn from labels",
  fit: "Fit the model",
  compile: "Infer rules",
  publish: "Publish",
};
const TONES = { running: "accent", published: "good", unchanged: "", rejected: "warn", failed: "bad" };

export function StartRun({ primary, force }: { primary?: boolean; force?: boolean }) {
  const { domain, status, link } = useDomain();
  const start = useMutation({
    async mutationFn() {
      await call(domainApi.runs.$post({ param: { domain }, json: { force } }));
      go(link("health"));
      await queries.invalidateQueries({ queryKey: [domain, "status"] });
      queries.invalidateQueries({ queryKey: [domain, "runs"] });
    },
  });
  if (!useIsAdmin()) return null;
  if (status.lastRun?.state === "running") {
    return (
      <a class="button" href={link("health")}>
        <span class="spinner" /> Running…
      </a>
    );
  }
  return (
    <>
      <button type="button" class={primary ? "primary" : ""} disabled={start.isPending} onClick={() => start.mutate()}>
        {force ? "Publish anyway" : "Start a run"}
      </button>
      <Failure error={start.error} />
    </>
  );
}

export const RunState = ({ run: { state } }: { run: Run }) => <span class={`badge ${TONES[state]}`}>{state}</span>;

export function RunCard({ run, isLatest }: { run: Run; isLatest: boolean }) {
  const { link, status } = useDomain();
  const { state, stage, progress, sources, problems, problemCount } = run;
  const hasEnded = state === "published" || state === "unchanged";
  const reached = hasEnded ? Infinity : Object.keys(STAGES).indexOf(stage);
  const title = (
    <span class="row">
      Run of {moment(run.startedAt)} <RunState run={run} />
    </span>
  );
  const note =
    hasEnded && `It studied ${counted(sources.studied, "source")} and changed the rules of ${sources.changed}.`;
  const actions = isLatest && state === "published" && (
    <a class="button primary" href={link("try")}>
      Try the new version
    </a>
  );
  return (
    <Card title={title} note={note} actions={actions}>
      <ol class="stages" aria-label="Stages" aria-live="polite">
        {Object.values(STAGES).map((name, at) => {
          const isRunning = state === "running" && at === reached;
          return (
            <li key={name} aria-current={isRunning ? "step" : undefined}>
              <progress
                aria-label={name}
                value={at < reached ? 1 : isRunning ? (progress.done + 0.2) / (progress.total + 0.4) : 0}
              />
              {name} {isRunning && progress.total > 1 && `(${progress.done} of ${progress.total})`}
            </li>
          );
        })}
      </ol>
      {run.reason && !(status.refusal && run.reason.includes(status.refusal)) && (
        <p class={`notice ${TONES[state]}`}>{run.reason}</p>
      )}
      {problemCount > 0 && (
        <details>
          <summary>{counted(problemCount, "problem")}</summary>
          <Table label="Problems" head={["Source", "Document", "Column", "Problem"]}>
            {problems.map(({ source, document, column, message, value, nearest }, at) => (
              <tr key={at}>
                <td>{source}</td>
                <td>{document && <a href={link("label", { source, id: document })}>{document}</a>}</td>
                <td>{column}</td>
                <td class="fill wrap">
                  {value !== undefined && `“${shown(value)}”: `}
                  {message} {nearest && `The nearest text is “${nearest}”.`}
                </td>
              </tr>
            ))}
          </Table>
        </details>
      )}
    </Card>
  );
}
