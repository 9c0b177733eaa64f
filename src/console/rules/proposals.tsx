import { useMutation, useQuery } from "@tanstack/preact-query";
import type { Source } from "../../api/domain.ts";
import { call, domainApi, sourceApi } from "../api.ts";
import { useDomain } from "../domain.ts";
import { Card, Table } from "../parts/layout.tsx";
import { Failure, Loaded } from "../parts/states.tsx";
import { BeforeAfter, ColumnName } from "../parts/values.tsx";

/** New rules that a run has held back, because they would change values. */
export function Proposals() {
  const { domain } = useDomain();
  const query = useQuery({
    queryKey: [domain, "proposals"],
    queryFn: () => call(domainApi.sources.$get({ param: { domain }, query: { review: "true", limit: "20" } })),
  });
  return (
    <Loaded query={query}>
      {({ sources }) => sources.map((source) => <Proposal key={source.name} source={source} />)}
    </Loaded>
  );
}

function Proposal({ source: { name, review } }: { source: Source }) {
  const { domain, refresh } = useDomain();
  const decide = useMutation({
    mutationFn: (accept: boolean) =>
      call(sourceApi.review.$post({ param: { domain, source: name }, json: { accept } })),
    onSuccess: refresh,
  });
  const actions = [false, true].map((accept) => (
    <button
      key={accept}
      type="button"
      class={accept ? "primary" : ""}
      disabled={decide.isPending}
      onClick={() => decide.mutate(accept)}
    >
      {accept ? "Accept" : "Dismiss"}
    </button>
  ));
  return (
    <Card
      title={name}
      note="New rules would change these values. The old rules serve until you accept."
      actions={actions}
    >
      <Failure error={decide.error} />
      <Table label={`Changes on ${name}`} head={["Column", "Document", "Before", "After"]}>
        {review?.map(({ column, document, before, after }) => (
          <tr key={`${column}/${document}`} class="changed">
            <td>
              <ColumnName name={column} />
            </td>
            <td class="name">{document}</td>
            <BeforeAfter before={before} after={after} />
          </tr>
        ))}
      </Table>
    </Card>
  );
}
