import { useInfiniteQuery } from "@tanstack/preact-query";
import type { MailResult } from "../../api/result.ts";
import { call, domainApi } from "../api.ts";
import { useDomain } from "../domain.ts";
import { moment } from "../format.ts";
import { Confirm } from "../parts/confirm.tsx";
import { Card, Page } from "../parts/layout.tsx";
import { Empty, Failure, Loaded } from "../parts/states.tsx";
import { ColumnName, StatusBadge, Value } from "../parts/values.tsx";

export function Mail() {
  const { domain, status, link } = useDomain();
  const addresses: string[] = status.settings.mail?.addresses ?? [];
  const query = useInfiniteQuery({
    queryKey: [domain, "mail"],
    queryFn: ({ pageParam }) =>
      call(domainApi.mail.$get({ param: { domain }, query: { cursor: pageParam || undefined } })),
    initialPageParam: "",
    getNextPageParam: ({ cursor }) => cursor,
    select: ({ pages }) => pages.flatMap(({ mail }) => mail as MailResult[]),
  });
  const refresh = (
    <button type="button" disabled={query.isFetching} onClick={() => query.refetch()}>
      Look for new mail
    </button>
  );
  const settings = (
    <a class="button" href={link("settings")}>
      Add an address
    </a>
  );
  return (
    <Page
      title="Mail results"
      note={addresses.length > 0 && `Of mail routed to ${addresses.join(", ")}`}
      actions={refresh}
    >
      <Loaded query={query}>
        {(mail) =>
          mail.length ? (
            mail.map((each) => <Received key={each.id} mail={each} />)
          ) : (
            <Empty title="No mail has come" action={addresses.length === 0 && settings}>
              Mail that Email Routing sends to this domain’s addresses is read as it arrives.
            </Empty>
          )
        }
      </Loaded>
      {query.hasNextPage && (
        <button type="button" disabled={query.isFetching} onClick={() => query.fetchNextPage()}>
          Show older mail
        </button>
      )}
    </Page>
  );
}

function Received({ mail: { id, recipient, receivedAt, authenticated, result } }: { mail: MailResult }) {
  const { domain, refresh } = useDomain();
  const remove = () => call(domainApi.mail[":id"].$delete({ param: { domain, id } })).then(refresh);
  const actions = (
    <>
      {!authenticated && <span class="badge warn">sender not proven</span>}
      <StatusBadge status={result.status} />
      <Confirm label="Delete" question="Delete this result?" act={remove}>
        It cannot be read again, since the mail is not kept with it.
      </Confirm>
    </>
  );
  return (
    <Card title={result.source ?? "Unknown sender"} note={`To ${recipient}, ${moment(receivedAt)}`} actions={actions}>
      <Failure error={result.error?.message} />
      {result.warnings.map(({ message }) => (
        <p key={message} class="notice warn">
          {message}
        </p>
      ))}
      <dl class="values">
        {Object.entries(result.record).map(([name, value]) => (
          <div key={name}>
            <dt>
              <ColumnName name={name} />
            </dt>
            <dd>
              <Value value={value} />
            </dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
