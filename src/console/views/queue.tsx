import { useInfiniteQuery } from "@tanstack/preact-query";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { QueueItem } from "../../api/review.ts";
import { topBy } from "../../util/collections.ts";
import { call, domainApi } from "../api.ts";
import { useDomain } from "../domain.ts";
import { counted, percent } from "../format.ts";
import { useKeys } from "../keys.ts";
import { Page, Tabs } from "../parts/layout.tsx";
import { Empty, Loaded } from "../parts/states.tsx";
import { ColumnName } from "../parts/values.tsx";
import { go } from "../route.ts";
import { type Subject, useCorrection } from "../rules/correction.ts";
import { RulePanel } from "../rules/panel.tsx";
import { Proposals } from "../rules/proposals.tsx";
import { WithSubject } from "../rules/subject.tsx";

const SHOWN = 200;
/** As many as the service reads the documents of, so that no template is missed. */
const SOURCES_A_PAGE = "30";

const priorityOf = ({ traffic, uncertainty }: QueueItem) => traffic * uncertainty;

export function Queue() {
  const { domain, status, link } = useDomain();
  const { toReview } = status.counts;
  const [wantsProposals, setWantsProposals] = useState(true);
  const showsProposals = toReview > 0 && wantsProposals;
  const query = useInfiniteQuery({
    queryKey: [domain, "queue"],
    queryFn: ({ pageParam }) =>
      call(domainApi.queue.$get({ param: { domain }, query: { cursor: pageParam, limit: SOURCES_A_PAGE } })),
    initialPageParam: "0",
    getNextPageParam: ({ cursor }) => cursor,
    select: ({ pages }) => ({
      entries: topBy(
        pages.flatMap(({ queue }) => queue),
        priorityOf,
        SHOWN,
      ),
      unsampled: pages[0]!.unsampled,
    }),
  });
  const tabs: [boolean, string][] = [
    [true, `Waiting for approval (${toReview})`],
    [false, "Uncertain rules"],
  ];
  const actions = (
    <>
      {query.hasNextPage && !showsProposals && (
        <button type="button" disabled={query.isFetching} onClick={() => query.fetchNextPage()}>
          Include quieter sources
        </button>
      )}
      {toReview > 0 && (
        <Tabs label="What to review" options={tabs} value={wantsProposals} onChange={setWantsProposals} />
      )}
    </>
  );
  return (
    <Page
      fixed={!showsProposals}
      title="Review queue"
      note="The rules that most need a look come first: traffic times uncertainty."
      actions={actions}
    >
      {showsProposals ? (
        <Proposals />
      ) : (
        <Loaded query={query}>
          {({ entries, unsampled }) => (
            <>
              {unsampled > 0 && (
                <p class="notice">
                  <span>
                    There is traffic from {counted(unsampled, "source")} with no document to review it on. Upload some,
                    or <a href={link("settings")}>turn on sampling</a>.
                  </span>
                </p>
              )}
              {entries.length ? (
                <QueueItems entries={entries} />
              ) : (
                <Empty title="Nothing to review">
                  {status.counts.documents
                    ? "Every rule is either sure or has been reviewed."
                    : "Uncertain rules appear here once the domain has documents."}
                </Empty>
              )}
            </>
          )}
        </Loaded>
      )}
    </Page>
  );
}

function QueueItems({ entries }: { entries: QueueItem[] }) {
  const [wanted, setWanted] = useState(0);
  const at = Math.min(wanted, entries.length - 1);
  const entry = entries[at]!;
  const list = useRef<HTMLOListElement>(null);
  const hasSeveralTemplates = (source: string) =>
    new Set(entries.filter((each) => each.source === source).map(({ sample }) => sample)).size > 1;
  const skip = () => setWanted(at + 1);
  useKeys({ ArrowDown: skip, ArrowUp: () => setWanted(Math.max(0, at - 1)) });
  useLayoutEffect(() => list.current?.querySelector<HTMLElement>("[aria-current]")?.focus(), [at]);
  return (
    <div class="split listed">
      <ol class="panel queue" aria-label="Queue" ref={list}>
        {entries.map((each, index) => (
          <li key={index}>
            <button
              type="button"
              aria-current={index === at || undefined}
              data-passes-enter={index === at || undefined}
              onClick={() => setWanted(index)}
            >
              <ColumnName name={each.property} />
              <span class="value">{each.source}</span>
              <small>
                {counted(each.traffic, "document")} ·{" "}
                {each.template ? `${percent(each.uncertainty)} unsure` : "no rule yet"}
                {hasSeveralTemplates(each.source) && each.sample && ` · like ${each.sample}`}
              </small>
              <span class="bar">
                <span style={{ width: percent(priorityOf(each) / priorityOf(entries[0]!)) }} />
              </span>
            </button>
          </li>
        ))}
      </ol>
      <div class="stack fill-height">
        <WithSubject
          source={entry.source}
          rules={entry.template}
          sample={entry.sample ?? undefined}
          property={entry.property}
        >
          {(subject) => (
            <Decision
              key={`${entry.source}/${entry.template}/${entry.sample}/${entry.property}`}
              subject={subject}
              onSkip={skip}
            />
          )}
        </WithSubject>
      </div>
    </div>
  );
}

function Decision({ subject, onSkip }: { subject: Subject; onSkip: () => void }) {
  const { source, template, property } = subject;
  const correction = useCorrection(subject);
  const editor = useDomain().link("rule", {
    source,
    sample: template.samples[0]!.id,
    property: property.name,
    from: "queue",
  });
  useKeys({ p: () => go(editor) });
  const actions = (
    <>
      <button type="button" class="quiet" onClick={onSkip}>
        Skip <kbd>↓</kbd>
      </button>
      <a class="button" href={editor}>
        Pick another place <kbd>P</kbd>
      </a>
    </>
  );
  return <RulePanel subject={subject} correction={correction} actions={actions} />;
}
