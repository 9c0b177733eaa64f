import { useMutation, useQuery } from "@tanstack/preact-query";
import type { Drift as SourceDrift } from "../../api/domain.ts";
import { call, domainApi } from "../api.ts";
import { useDomain, useIsAdmin } from "../domain.ts";
import { Confirm } from "../parts/confirm.tsx";
import { Card } from "../parts/layout.tsx";
import { Empty, Failure, Loaded } from "../parts/states.tsx";
import { StartRun } from "./run.tsx";

export function useDrift() {
  const { domain, status } = useDomain();
  return useQuery({
    queryKey: [domain, "drift", status.counts.drifted],
    queryFn: async () => (await call(domainApi.drift.$get({ param: { domain }, query: { drifted: "true" } }))).sources,
  });
}

export function Drift() {
  return (
    <Card title="Drifted sources" note="Where recent traffic is read otherwise than usual.">
      <Loaded query={useDrift()}>
        {(sources) =>
          sources.length === 0 ? (
            <Empty title="No source has drifted" />
          ) : (
            <ul class="stack" aria-label="Drifted sources">
              {sources.map((drift) => (
                <Drifted key={drift.source} drift={drift} />
              ))}
            </ul>
          )
        }
      </Loaded>
    </Card>
  );
}

function Drifted({ drift: { source, signs, remedy } }: { drift: SourceDrift }) {
  const { domain, link, refresh } = useDomain();
  const dismiss = () => call(domainApi.drift[":source"].$delete({ param: { domain, source } })).then(refresh);
  const open = (address: string, deed: string) => (
    <a class="button primary" href={address}>
      {deed}
    </a>
  );
  const upload = open(link("documents", { source }), "Upload fresh documents");
  const deeds = {
    run: <StartRun primary />,
    review: open(link("queue"), "Review the new rules"),
    sample: (
      <>
        <TurnOnSampling />
        {upload}
      </>
    ),
    wait: upload,
    label: open(link("documents", { source }), "Label a fresh document"),
    correct: open(link("templates", { source }), "Correct the rule"),
    push: null,
  };
  return (
    <li class="stack tight drifted">
      <a href={link("templates", { source })}>{source}</a>
      {signs.map(({ message }) => (
        <p key={message}>{message}</p>
      ))}
      {remedy && <p class="notice warn">{remedy.message}</p>}
      <div class="row">
        {remedy && deeds[remedy.action]}
        <Confirm forReviewers label="This is normal now" question={`Dismiss the alarm for ${source}?`} act={dismiss}>
          Its recent traffic is taken as usual from now on. No rule changes.
        </Confirm>
      </div>
    </li>
  );
}

function TurnOnSampling() {
  const { domain, refresh } = useDomain();
  const turnOn = useMutation({
    mutationFn: () => call(domainApi.$put({ param: { domain }, json: { settings: { sampling: { enabled: true } } } })),
    onSuccess: refresh,
  });
  if (!useIsAdmin()) return null;
  return (
    <>
      <button type="button" disabled={turnOn.isPending} onClick={() => turnOn.mutate()}>
        Turn on sampling
      </button>
      <Failure error={turnOn.error} />
    </>
  );
}
