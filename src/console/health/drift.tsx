import { useQuery } from "@tanstack/preact-query";
import { call, domainApi } from "../api.ts";
import { useDomain } from "../domain.ts";
import { percent } from "../format.ts";
import { Confirm } from "../parts/confirm.tsx";
import { Card, Table } from "../parts/layout.tsx";
import { Empty, Loaded } from "../parts/states.tsx";

export function Drift() {
  const { domain, link, refresh } = useDomain();
  const query = useQuery({
    queryKey: [domain, "drift"],
    queryFn: () => call(domainApi.drift.$get({ param: { domain }, query: { drifted: "true" } })),
  });
  const rollBack = (source: string) =>
    call(domainApi.rollback.$post({ param: { domain }, json: { source } })).then(refresh);
  const fall = (usual?: number | null, recent?: number | null) =>
    `from ${percent(usual ?? 0)} to ${percent(recent ?? 0)}`;
  return (
    <Card title="Drifted sources" note="Where rules have stopped fitting, or a column has gone empty.">
      <Loaded query={query}>
        {({ sources }) =>
          sources.length === 0 ? (
            <Empty title="No source has drifted" />
          ) : (
            <Table label="Drifted sources" head={["Source", "What fell", ""]}>
              {sources.map(({ source, layout, columns, usual, recent }) => (
                <tr key={source}>
                  <td>
                    <a href={link("templates", { source })}>{source}</a>
                  </td>
                  <td class="fill wrap">
                    {layout && <p>Rules fit: {fall(usual.fit, recent.fit)}</p>}
                    {columns.map((column) => (
                      <p key={column}>
                        {column} is filled: {fall(usual.filled[column], recent.filled[column])}
                      </p>
                    ))}
                  </td>
                  <td class="actions">
                    <Confirm label="Roll back" question={`Roll back ${source}?`} act={() => rollBack(source)}>
                      Its learnt rules return to what they were before their last change. Corrections stay.
                    </Confirm>
                  </td>
                </tr>
              ))}
            </Table>
          )
        }
      </Loaded>
    </Card>
  );
}
