import { useMutation, useQuery } from "@tanstack/preact-query";
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { nestedResult } from "../../schema/nesting.ts";
import { parseSchema } from "../../schema/parse.ts";
import type { Result } from "../../schema/result.ts";
import { call, domainApi } from "../api.ts";
import { Curl } from "../document/curl.tsx";
import { RecordView } from "../document/record.tsx";
import { DocumentView } from "../document/view.tsx";
import { DomainContext, useDomain } from "../domain.ts";
import { documentsIn, toUpload, type Upload } from "../files.ts";
import { DropZone } from "../parts/drop-zone.tsx";
import { Page, submitted, Tabs } from "../parts/layout.tsx";
import { Empty, Failure, Loaded, Loading } from "../parts/states.tsx";
import { StatusBadge } from "../parts/values.tsx";
import { SchemaNotice } from "../schema/notice.tsx";

interface Attempt {
  files: File[];
  source: string;
}

const METHODS = {
  rules: "by rules",
  aligned: "by alignment",
  single: "as a single document",
};

/** Results have the serving model's columns, which may not be the saved ones. */
export function TryIt() {
  const { status, schema } = useDomain();
  const serving = useMemo(
    () => (status.servingSchema ? parseSchema(status.servingSchema) : schema),
    [status.servingSchema, schema],
  );
  return (
    <DomainContext.Provider value={{ status, schema: serving }}>
      <Trying />
    </DomainContext.Provider>
  );
}

function Trying() {
  const { domain, status, link } = useDomain();
  const [source, setSource] = useState("");
  const attempt = useMutation({
    async mutationFn({ files, source }: Attempt) {
      const uploads = await Promise.all((await Promise.all(files.map(documentsIn))).flat().map(toUpload));
      const documents = uploads.map((upload) => ({ ...upload, source }));
      const { results } = await call(domainApi.try.$post({ param: { domain }, json: { documents } }));
      return { uploads, results: results as Result[] };
    },
  });
  const { data, variables } = attempt;
  const read = (files = variables?.files) => files && attempt.mutate({ files, source: source.trim() });

  if (!status.serving) {
    const action = (
      <a class="button primary" href={link("documents")}>
        Go to the documents
      </a>
    );
    return (
      <Page title="Try it">
        <Empty title="No model serves yet" action={action}>
          Label a few documents and start a run.
        </Empty>
      </Page>
    );
  }
  const sourceForm = (
    <form class="row" onSubmit={submitted(read)}>
      <input
        aria-label="Site or sender"
        placeholder="Site or sender (optional)"
        value={source}
        onInput={(event) => setSource(event.currentTarget.value)}
      />
      {variables && <button type="submit">Read again</button>}
    </form>
  );
  return (
    <Page fixed title="Try it" note="See the records that the endpoint gives. Nothing is stored." actions={sourceForm}>
      <SchemaNotice />
      <DropZone onFiles={read} large={!variables}>
        Drop pages or mails. Three or more of one site are aligned with each other, which is more accurate.
      </DropZone>
      <Failure error={attempt.error} retry={read} />
      {attempt.isPending && <Loading>Reading…</Loading>}
      {data && (
        <Results {...data} curl={<Curl {...variables!} documents={data.uploads.length} />} run={attempt.submittedAt} />
      )}
    </Page>
  );
}

function Results({
  uploads,
  results,
  curl,
  run,
}: {
  uploads: Upload[];
  results: Result[];
  curl: ComponentChildren;
  run: number;
}) {
  const { domain, schema } = useDomain();
  const [at, setAt] = useState(0);
  const [form, setForm] = useState("record");
  const [active, setActive] = useState<{ key: string; nth?: number }>();
  const result = results[at]!;
  const shown = useQuery({
    queryKey: [domain, "highlight", run, at],
    queryFn: () =>
      call(
        domainApi.highlight.$post({
          param: { domain },
          json: { document: uploads[at]!, evidence: result.evidence as never },
        }),
      ),
    gcTime: 0,
  });
  const forms: [string, string][] = [
    ["record", "Record"],
    ["json", "JSON"],
  ];
  return (
    <div class="split">
      <div class="stack fill-height">
        {results.length > 1 && (
          <Tabs label="Document" options={results.map(({ id }, index) => [index, id])} value={at} onChange={setAt} />
        )}
        <Loaded query={shown}>
          {({ preview, marks }) => {
            const ofColumn = marks.filter(({ key }) => key === active?.key);
            const strong = !active
              ? marks
              : active.nth === undefined
                ? ofColumn
                : ofColumn.slice(active.nth, active.nth + 1);
            return (
              <DocumentView preview={preview} marks={marks} strong={strong}>
                <b class="value">{result.id}</b>
                <span class="muted">{result.source}</span>
              </DocumentView>
            );
          }}
        </Loaded>
      </div>
      <section class="panel" aria-label="Result">
        <header>
          <div class="row">
            <StatusBadge status={result.status} />
            <span class="muted">{result.method && `Read ${METHODS[result.method]}`}</span>
          </div>
          <Tabs label="Form of the result" options={forms} value={form} onChange={setForm} />
        </header>
        <div class="panel-body">
          {form === "json" ? (
            <pre>{JSON.stringify(nestedResult(schema, result), null, 2)}</pre>
          ) : (
            <RecordView result={result} onPoint={setActive} />
          )}
        </div>
        <footer>{curl}</footer>
      </section>
    </div>
  );
}
