import { useMutation, useQuery } from "@tanstack/preact-query";
import { useState } from "preact/hooks";
import type { CorrectionLog } from "../../api/domain.ts";
import type { TemplateView } from "../../api/review.ts";
import { own } from "../../util/collections.ts";
import { call, sourceApi } from "../api.ts";
import { sourcesQuery, useDomain, useTemplates } from "../domain.ts";
import { counted, moment } from "../format.ts";
import { isWholeChoice } from "../labels/picking.ts";
import { DeleteSource } from "../parts/delete-source.tsx";
import { Icon } from "../parts/icon.tsx";
import { Card, Page, Table, Tabs } from "../parts/layout.tsx";
import { Empty, Failure, Loaded } from "../parts/states.tsx";
import { toast } from "../parts/toasts.tsx";
import { ColumnName, Value } from "../parts/values.tsx";
import { go, type Params } from "../route.ts";
import { Path, RuleText } from "../rules/summary.tsx";
import { Wording } from "../rules/wording.tsx";

export function Templates({ source, sample }: Params) {
  const { domain, link } = useDomain();
  const query = useQuery(sourcesQuery(domain));
  const sources = query.data ?? [];
  const name = source ?? (sources.find(({ documents, samples }) => documents + samples > 0) ?? sources[0])?.name;
  const actions = sources.length > 0 && (
    <>
      <select
        aria-label="Source"
        value={name}
        onChange={(event) => go(link("templates", { source: event.currentTarget.value }))}
      >
        {sources.map((each) => (
          <option key={each.name} value={each.name}>
            {each.name}
          </option>
        ))}
      </select>
      <a class="button" href={link("import")}>
        Import selectors
      </a>
      {name !== undefined && <DeleteSource source={name} />}
    </>
  );
  const upload = (
    <a class="button primary" href={link("documents")}>
      Add documents
    </a>
  );
  return (
    <Page
      title="Templates"
      note="A source’s documents that share a structure, and the rules that read them."
      actions={actions}
    >
      <Loaded query={query}>
        {() =>
          name === undefined ? (
            <Empty title="No source yet" action={upload}>
              Templates are found in a source’s documents.
            </Empty>
          ) : (
            <SourceTemplates key={name} source={name} sample={sample} />
          )
        }
      </Loaded>
    </Page>
  );
}

function SourceTemplates({ source, sample }: { source: string; sample: string | undefined }) {
  const [chosen, setChosen] = useState(sample ?? "");
  return (
    <Loaded query={useTemplates(source)} doing="Reading the source’s documents…">
      {({ templates, ...log }) => {
        const template = templates.find(({ documents }) => documents.includes(chosen)) ?? templates[0];
        const tabs = templates.map((each, at): [TemplateView, string] => [
          each,
          `Template ${at + 1} · ${counted(each.documents.length, "document")}`,
        ]);
        return (
          <>
            <LastCorrection source={source} log={log} />
            {template ? (
              <>
                {templates.length > 1 && (
                  <Tabs
                    label="Template"
                    options={tabs}
                    value={template}
                    onChange={({ samples }) => setChosen(samples[0]!.id)}
                  />
                )}
                {template.wording && <Wording source={source} template={template} />}
                <Rules source={source} template={template} />
                <ClusterTable template={template} />
              </>
            ) : (
              <Empty title="No documents of this source">Upload some, or turn on sampling, to see its templates.</Empty>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

function LastCorrection({ source, log: { revision, corrections } }: { source: string; log: CorrectionLog }) {
  const { domain, refresh } = useDomain();
  const [last] = corrections;
  const undo = useMutation({
    mutationFn: () => call(sourceApi.corrections.undo.$post({ param: { domain, source }, json: { revision } })),
    onSuccess: () => toast(`The correction of ${last!.property} is undone.`),
    onSettled: refresh,
  });
  return (
    <>
      <Failure error={undo.error} />
      {last && (
        <div class="notice">
          <p>
            <b>{last.property}</b> was corrected on {moment(last.createdAt)}
            {corrections.length > 1 && `, after ${counted(corrections.length - 1, "earlier correction")}`}.
          </p>
          <button type="button" disabled={undo.isPending} onClick={() => undo.mutate()}>
            <Icon name="undo" /> Undo
          </button>
        </div>
      )}
    </>
  );
}

function Rules({ source, template }: { source: string; template: TemplateView }) {
  const { schema, link } = useDomain();
  return (
    <Card title="Rules">
      <Table label="Rules" head={["Column", "Rule", "In the samples", ""]}>
        {schema.properties.map((property) => (
          <tr key={property.name} class="tall">
            <th scope="row">
              <ColumnName name={property.name} />
            </th>
            <td class="most">
              <RuleText property={property} summaries={template.columns} />
            </td>
            <td class="rest">
              {template.samples.slice(0, 2).map(({ id, record }) => (
                <div key={id}>
                  <Value value={own(record, property.name)} />
                </div>
              ))}
            </td>
            <td class="actions">
              {!isWholeChoice(property) && (
                <a
                  class="button small"
                  aria-label={`Edit the rule for ${property.name}`}
                  href={link("rule", { source, sample: template.samples[0]!.id, property: property.name })}
                >
                  Edit
                </a>
              )}
            </td>
          </tr>
        ))}
      </Table>
    </Card>
  );
}

function ClusterTable({
  template: { table, samples, documents, signatures, constantPaths },
}: {
  template: TemplateView;
}) {
  const note = `${counted(documents.length, "sampled document")} with ${counted(signatures, "exact signature")}. Below are the paths whose text varies; ${counted(constantPaths, "other")} are constant.`;
  return (
    <Card title="X-cluster table" note={note}>
      {table.length === 0 ? (
        <Empty title="Nothing varies yet">It takes two documents of a template to tell data from wording.</Empty>
      ) : (
        <Table label="X-cluster table" head={["Path", "Pattern", ...samples.map(({ id }) => id)]}>
          {table.map(({ path, pattern, values }, row) => (
            <tr key={row}>
              <td>
                <Path path={path} />
              </td>
              <td class="brief">
                <code>{pattern}</code>
              </td>
              {values.map((value, at) => (
                <td key={at} class="brief">
                  <Value value={value} none="–" />
                </td>
              ))}
            </tr>
          ))}
        </Table>
      )}
    </Card>
  );
}
