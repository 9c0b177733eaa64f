import { useQuery } from "@tanstack/preact-query";
import { useState } from "preact/hooks";
import type { Run, Version } from "../../api/domain.ts";
import { call, domainApi } from "../api.ts";
import { useDomain } from "../domain.ts";
import { moment, number } from "../format.ts";
import { Coverage } from "../health/coverage.tsx";
import { Drift, useDrift } from "../health/drift.tsx";
import { RunCard, RunState, StartRun } from "../health/run.tsx";
import { overallScore, ScoreBars, ScoreHistory } from "../health/scores.tsx";
import { Confirm } from "../parts/confirm.tsx";
import { Card, Page, Table } from "../parts/layout.tsx";
import { Empty, Loaded } from "../parts/states.tsx";
import { toast } from "../parts/toasts.tsx";
import { SchemaNotice } from "../schema/notice.tsx";

const LISTED = { limit: "50" };

export function Health() {
  const { domain, status } = useDomain();
  const { serving, lastRun, counts, refusedPush, refusal } = status;
  const param = { domain };
  const versions = useQuery({
    queryKey: [domain, "versions"],
    queryFn: async () => (await call(domainApi.versions.$get({ param, query: LISTED }))).versions,
  });
  const runs = useQuery({
    queryKey: [domain, "runs"],
    queryFn: async () => (await call(domainApi.runs.$get({ param, query: LISTED }))).runs,
  });
  const [chosen, setChosen] = useState<string>();
  const earlier = runs.data?.find(({ id }) => id === chosen && id !== lastRun?.id);
  const run = earlier ?? lastRun;
  const scoredRun = earlier ?? (lastRun?.state === "rejected" ? lastRun : undefined);
  const drifted = useDrift().data?.length ?? counts.drifted;
  const figures = {
    Serving: serving ? `v${serving.id}` : "nothing",
    "Its held-out F1": overallScore(serving?.scores ?? null),
    Sources: number(counts.sources),
    Documents: number(counts.documents),
    Drifted: number(drifted),
  };
  return (
    <Page title="Health">
      {refusedPush && <p class="notice bad">The pushed model was refused: {refusedPush.message}</p>}
      {refusal && (
        <div class="notice warn">
          <p>
            A new model{!status.schemaServes && ", with the saved schema,"} does not serve. {refusal}
          </p>
          <StartRun force />
        </div>
      )}
      {!refusal && <SchemaNotice />}
      <dl class="tiles">
        {Object.entries(figures).map(([name, figure]) => (
          <div key={name} class="card tile">
            <dt>{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      {drifted > 0 && <Drift />}
      {run && <RunCard run={run} isLatest={!earlier} />}
      <div class="pair">
        <ScoreBars
          of={scoredRun ? "the run above" : "the serving version"}
          scores={(scoredRun ?? serving)?.scores ?? null}
        />
        <ScoreHistory versions={versions.data ?? []} />
        <Coverage />
        {drifted === 0 && <Drift />}
      </div>
      <Card title="Versions">
        <Loaded query={versions}>
          {(all) => (all.length ? <Versions versions={all} /> : <Empty title="Nothing has served yet" />)}
        </Loaded>
      </Card>
      <Card title="Runs">
        <Loaded query={runs}>
          {(all) => (all.length ? <Runs runs={all} onChoose={setChosen} /> : <Empty title="No run yet" />)}
        </Loaded>
      </Card>
    </Page>
  );
}

function Versions({ versions }: { versions: Version[] }) {
  const { domain, refresh } = useDomain();
  async function rollBack(version: number) {
    await call(domainApi.rollback.$post({ param: { domain }, json: { version } }));
    await refresh();
    toast(`The model and rules of v${version} serve again.`);
  }
  return (
    <Table label="Versions" head={["Version", "Kind", "When", "F1", ""]}>
      {versions.map(({ id, kind, restores, source, createdAt, scores, erased }, at) => (
        <tr key={id}>
          <th scope="row">v{id}</th>
          <td class="fill wrap">
            {[kind, source && `of ${source}`, restores !== null && `to v${restores}`].filter(Boolean).join(" ")}
          </td>
          <td>{moment(createdAt)}</td>
          <td class="figure">{overallScore(scores)}</td>
          <td class="actions">
            {at === 0 ? (
              <span class="badge good">serving</span>
            ) : erased ? (
              <span class="badge">erased</span>
            ) : (
              <Confirm label="Roll back" question={`Roll back to v${id}?`} act={() => rollBack(id)}>
                Its model and learnt rules serve again, as a new version. Corrections stay.
              </Confirm>
            )}
          </td>
        </tr>
      ))}
    </Table>
  );
}

function Runs({ runs, onChoose }: { runs: Run[]; onChoose: (id: string) => void }) {
  function choose(id: string) {
    onChoose(id);
    document.querySelector("main")?.scrollTo({ top: 0 });
  }
  return (
    <Table label="Runs" head={["Started", "State", "By", "F1", "Problems"]}>
      {runs.map((run) => (
        <tr key={run.id}>
          <td>
            <button type="button" class="link" onClick={() => choose(run.id)}>
              {moment(run.startedAt)}
            </button>
          </td>
          <td>
            <RunState run={run} />
          </td>
          <td>{run.trigger}</td>
          <td class="figure">{overallScore(run.scores)}</td>
          <td class="figure">{run.problemCount}</td>
        </tr>
      ))}
    </Table>
  );
}
