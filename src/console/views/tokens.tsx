import { useMutation, useQuery } from "@tanstack/preact-query";
import { useState } from "preact/hooks";
import type { Role, Token } from "../../api/tokens.ts";
import { call, queries, tokensApi } from "../api.ts";
import { domainsQuery } from "../domain.ts";
import { moment } from "../format.ts";
import { Confirm } from "../parts/confirm.tsx";
import { CopyButton } from "../parts/copy.tsx";
import { Card, Field, Page, submitted, Table } from "../parts/layout.tsx";
import { Empty, Failure, Loaded } from "../parts/states.tsx";
import { toast } from "../parts/toasts.tsx";

const ROLES: Record<Role, string> = {
  extract: "extract: reads documents",
  review: "review: also labels and corrects",
  admin: "admin: does everything",
};

const tokensQuery = { queryKey: ["/tokens"], queryFn: async () => (await call(tokensApi.$get())).tokens };

export function Tokens() {
  return (
    <Page title="Tokens" note="Give each program and person a token of their own, so that one can be revoked alone.">
      <div class="stack narrow">
        <Loaded query={useQuery(tokensQuery)}>
          {(tokens) => (
            <>
              <Issue />
              <Card title="Issued" note="ADMIN_TOKEN and EXTRACT_TOKEN are the Worker’s secrets, and are not listed.">
                {tokens.length ? <TokenTable tokens={tokens} /> : <Empty title="No token has been issued" />}
              </Card>
            </>
          )}
        </Loaded>
      </div>
    </Page>
  );
}

function Issue() {
  const names = useQuery(domainsQuery).data?.names ?? [];
  const [name, setName] = useState("");
  const [role, setRole] = useState<Role>("extract");
  const [domain, setDomain] = useState("");
  const issue = useMutation({
    mutationFn: () => call(tokensApi.$post({ json: { name: name.trim(), role, domains: domain ? [domain] : "all" } })),
    onSuccess: () => queries.invalidateQueries(tokensQuery),
    gcTime: 0,
  });
  return (
    <form class="card" onSubmit={submitted(issue.mutate)}>
      <div class="fields">
        <Field label="Name">
          <input required placeholder="crawler" value={name} onInput={(event) => setName(event.currentTarget.value)} />
        </Field>
        <Field label="Role">
          <select value={role} onChange={(event) => setRole(event.currentTarget.value as Role)}>
            {Object.entries(ROLES).map(([value, text]) => (
              <option key={value} value={value}>
                {text}
              </option>
            ))}
          </select>
        </Field>
        <Field label="For">
          <select value={domain} onChange={(event) => setDomain(event.currentTarget.value)}>
            <option value="">all domains</option>
            {names.map((each) => (
              <option key={each}>{each}</option>
            ))}
          </select>
        </Field>
        <button type="submit" class="primary" disabled={issue.isPending}>
          Issue a token
        </button>
      </div>
      <Failure error={issue.error} />
      {issue.data && (
        <div class="notice good" role="status">
          <p>
            The token <b>{issue.data.name}</b> is shown this once: <code>{issue.data.token}</code>
          </p>
          <CopyButton text={issue.data.token}>Copy</CopyButton>
        </div>
      )}
    </form>
  );
}

function TokenTable({ tokens }: { tokens: Token[] }) {
  async function revoke(name: string) {
    await call(tokensApi[":name"].$delete({ param: { name } }));
    await queries.invalidateQueries(tokensQuery);
    toast(`Revoked ${name}.`);
  }
  return (
    <Table label="Tokens" head={["Name", "Role", "Domains", "Issued", ""]}>
      {tokens.map(({ name, role, domains, createdAt }) => (
        <tr key={name}>
          <th scope="row">{name}</th>
          <td>{role}</td>
          <td class="fill wrap">{[domains].flat().join(", ")}</td>
          <td>{moment(createdAt)}</td>
          <td class="actions">
            <Confirm label="Revoke" question={`Revoke ${name}?`} act={() => revoke(name)}>
              Whoever uses it is refused within 30 seconds.
            </Confirm>
          </td>
        </tr>
      ))}
    </Table>
  );
}
