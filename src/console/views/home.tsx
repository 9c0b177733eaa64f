import { useQuery } from "@tanstack/preact-query";
import { domainsQuery, fetchStatus, useIsAdmin } from "../domain.ts";
import { counted } from "../format.ts";
import { Page } from "../parts/layout.tsx";
import { Empty, Loaded } from "../parts/states.tsx";
import { href } from "../route.ts";

export function Home() {
  const create = useIsAdmin() && (
    <a class="button primary" href={href("new")}>
      Start a domain
    </a>
  );
  return (
    <Page
      title="Domains"
      note="A domain is one kind of record, with the documents and the model that go with it."
      actions={create}
    >
      <Loaded query={useQuery(domainsQuery)}>
        {({ names }) =>
          names.length ? (
            <div class="tiles wide">
              {names.map((name) => (
                <DomainTile key={name} domain={name} />
              ))}
            </div>
          ) : (
            <Empty title="No domain yet">
              Name the columns that you want, add a few pages or mails, and label them.
            </Empty>
          )
        }
      </Loaded>
    </Page>
  );
}

function DomainTile({ domain }: { domain: string }) {
  const { data: status, error } = useQuery({ queryKey: [domain, "status"], queryFn: () => fetchStatus(domain) });
  const state = status && (status.serving ? "serving" : "no model yet");
  return (
    <a class="card tile" href={href(status && !status.serving ? "documents" : "try", { domain })}>
      <span class="row spread">
        <h2>{domain}</h2>
        {state && <span class={status.serving ? "badge good" : "badge"}>{state}</span>}
      </span>
      <span class="value">{error?.message ?? Object.keys(status?.schema?.properties ?? {}).join(", ")}</span>
      <small>
        {status ? `${counted(status.counts.documents, "document")} · ${counted(status.counts.sources, "source")}` : "…"}
      </small>
    </a>
  );
}
