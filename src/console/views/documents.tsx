import { keepPreviousData, useMutation, useQuery } from "@tanstack/preact-query";
import { useState } from "preact/hooks";
import type { StoredDocument } from "../../api/domain.ts";
import { call, documentApi, domainApi } from "../api.ts";
import { sourcesQuery, useDomain, useIsAdmin } from "../domain.ts";
import { counted, size } from "../format.ts";
import { StartRun } from "../health/run.tsx";
import { ENOUGH_LABELS, firstUnlabelled, nextToLabel } from "../labels/next.ts";
import { RemoveLabel } from "../labels/remove.tsx";
import { Upload } from "../labels/upload.tsx";
import { Confirm } from "../parts/confirm.tsx";
import { DeleteSource } from "../parts/delete-source.tsx";
import { Card, Page, Table, Tabs } from "../parts/layout.tsx";
import { Empty, Failure, Loaded } from "../parts/states.tsx";
import { toast } from "../parts/toasts.tsx";
import { Value } from "../parts/values.tsx";
import { go, type Params } from "../route.ts";

const PAGE = 100;

export function Documents({ source, labelled }: Params) {
  const { domain, status, link } = useDomain();
  const { documents, labels, sources } = status.counts;
  const isAdmin = useIsAdmin();
  const next = useMutation({
    async mutationFn() {
      const address = (source ? undefined : await nextToLabel(domain)) ?? (await firstUnlabelled(domain, source));
      if (address) go(link("label", address));
      else toast("Every document has a label.");
    },
  });
  const action = documents > 0 && (
    <button type="button" class="primary" disabled={next.isPending} onClick={() => next.mutate()}>
      Label the next document
    </button>
  );
  return (
    <Page
      title="Documents"
      note={`${counted(documents, "document")} from ${counted(sources, "source")}, with ${counted(labels, "label")}`}
      actions={action}
    >
      <Failure error={next.error} />
      {!status.serving && <FirstSteps />}
      {isAdmin && <Upload large={documents === 0} />}
      {documents > 0 && <DocumentTable key={`${source}/${labelled}`} source={source} labelled={labelled} />}
    </Page>
  );
}

function FirstSteps() {
  const { documents, labels } = useDomain().status.counts;
  const reached = labels > 0 ? 2 : documents > 0 ? 1 : 0;
  const steps = [
    ["Add documents", "A handful from each of two or more sites or senders."],
    ["Label a few", `About ${ENOUGH_LABELS} of each source. Suggestions do most of it.`],
    ["Start a run", "It learns the rules and a model, and puts them into service."],
  ];
  return (
    <ol class="tiles steps" aria-label="First steps">
      {steps.map(([title, text], at) => (
        <li
          key={title}
          class={`card tile ${at < reached ? "done" : ""}`}
          aria-current={at === reached ? "step" : undefined}
        >
          <h2>{title}</h2>
          <small>{text}</small>
          {at === 2 && reached === 2 && <StartRun primary />}
        </li>
      ))}
    </ol>
  );
}

/** One page at a time, so that its speed does not depend on the size of the corpus. */
function DocumentTable({ source, labelled }: Params) {
  const { domain, link } = useDomain();
  const [cursors, setCursors] = useState<string[]>([]);
  const query = { source, labelled, cursor: cursors.at(-1), limit: String(PAGE) };
  const page = useQuery({
    queryKey: [domain, "documents", query],
    queryFn: () => call(domainApi.documents.$get({ param: { domain }, query })),
    placeholderData: keepPreviousData,
  });
  const sources = useQuery(sourcesQuery(domain)).data ?? [];
  const filter = (change: Params) => go(link("documents", { source, labelled, ...change }));
  const kinds: [string | undefined, string][] = [
    [undefined, "All"],
    ["true", "Labelled"],
    ["false", "Unlabelled"],
  ];
  const filters = (
    <>
      <select
        aria-label="Source"
        value={source ?? ""}
        onChange={(event) => filter({ source: event.currentTarget.value || undefined })}
      >
        <option value="">All sources</option>
        {sources.map(({ name, labels, documents }) => (
          <option key={name} value={name}>
            {name} ({labels} of {documents} labelled)
          </option>
        ))}
      </select>
      {source && <DeleteSource source={source} />}
      <Tabs
        label="Labelled or not"
        options={kinds}
        value={labelled}
        onChange={(value) => filter({ labelled: value })}
      />
    </>
  );
  return (
    <Card title="Corpus" actions={filters}>
      <Loaded query={page}>
        {({ documents, cursor }) => (
          <>
            {documents.length === 0 ? (
              <Empty title="No such documents" />
            ) : (
              <Table label="Documents" head={["Document", "Source", "Size", "Label", ""]}>
                {documents.map((document) => (
                  <DocumentRow key={`${document.source}/${document.id}`} document={document} />
                ))}
              </Table>
            )}
            {(cursor || cursors.length > 0) && (
              <nav class="row end" aria-label="Pages">
                <span class="muted">Page {cursors.length + 1}</span>
                <button type="button" disabled={cursors.length === 0} onClick={() => setCursors(cursors.slice(0, -1))}>
                  Previous
                </button>
                <button
                  type="button"
                  disabled={!cursor}
                  onClick={() => page.isPlaceholderData || setCursors([...cursors, cursor!])}
                >
                  Next
                </button>
              </nav>
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}

function DocumentRow({ document }: { document: StoredDocument }) {
  const { source, id, bytes, label } = document;
  const { domain, link, refresh } = useDomain();
  const remove = () => call(documentApi.$delete({ param: { domain, source, id } })).then(refresh);
  return (
    <tr>
      <td class="name">
        <a href={link("label", { source, id })}>{id}</a>
      </td>
      <td class="name">{source}</td>
      <td class="figure">{size(bytes)}</td>
      <td class="fill">
        <Value value={label?.fields} none={label ? "all absent" : "none"} />
      </td>
      <td class="actions">
        <RemoveLabel document={document} />{" "}
        <Confirm label="Delete" question={`Delete ${id}?`} act={remove}>
          Its label goes with it, for good.
        </Confirm>
      </td>
    </tr>
  );
}
