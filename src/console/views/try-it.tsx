import { useMutation, useQuery } from "@tanstack/preact-query";
import { useState } from "preact/hooks";
import { nestedResult } from "../../schema/nesting.ts";
import type { Result } from "../../schema/result.ts";
import { call, domainApi } from "../api.ts";
import { RecordView } from "../document/record.tsx";
import { DocumentView } from "../document/view.tsx";
import { useDomain } from "../domain.ts";
import { readFile, type Upload } from "../files.ts";
import { quoted } from "../format.ts";
import { DropZone } from "../parts/drop-zone.tsx";
import { Page, submitted, Tabs } from "../parts/layout.tsx";
import { Empty, Failure, Loaded, Loading } from "../parts/states.tsx";
import { toast } from "../parts/toasts.tsx";

interface Attempt {
  files: File[];
  source: string;
}

const METHODS = {
  rules: "by rules",
  aligned: "by alignment",
  single: "as a single document",
};
const TONES = { ok: "good", partial: "warn", no_record: "warn", error: "bad" };

export function TryIt() {
  const { domain, status, link } = useDomain();
  const [source, setSource] = useState("");
  const attempt = useMutation({
    async mutationFn({ files, source }: Attempt) {
      const uploads = await Promise.all(files.map(readFile));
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
      <DropZone onFiles={read} large={!variables}>
        Drop pages or mails. Three or more of one site are aligned with each other, which is more accurate.
      </DropZone>
      <Failure error={attempt.error} retry={read} />
      {attempt.isPending && <Loading>Reading…</Loading>}
      {data && <Results {...data} curl={curlLine(domain, variables!)} run={attempt.submittedAt} />}
    </Page>
  );
}

function curlLine(domain: string, { files, source }: Attempt): string {
  const url = `${location.origin}/v1/domains/${domain}/extract${source ? `?${new URLSearchParams({ source })}` : ""}`;
  // In -F, curl gives commas and semicolons a meaning unless the name is in double quotes.
  const inForm = (name: string) => (/[,;"\\]/.test(name) ? `"${name.replace(/["\\]/g, "\\$&")}"` : name);
  const bodies = files.map(({ name }) =>
    files.length > 1 ? `-F ${quoted(`files=@${inForm(name)}`)}` : `--data-binary ${quoted(`@${name}`)}`,
  );
  return [`curl ${quoted(url)}`, '-H "Authorization: Bearer $EXTRACT_TOKEN"', ...bodies].join(" \\\n  ");
}

function Results({ uploads, results, curl, run }: { uploads: Upload[]; results: Result[]; curl: string; run: number }) {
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
            <span class={`badge ${TONES[result.status]}`}>{result.status.replace("_", " ")}</span>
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
        <footer>
          <div class="row spread">
            <h3>The same with curl</h3>
            <button
              type="button"
              class="small"
              onClick={() => navigator.clipboard.writeText(curl).then(() => toast("Copied."))}
            >
              Copy
            </button>
          </div>
          <pre class="command">{curl}</pre>
        </footer>
      </section>
    </div>
  );
}
