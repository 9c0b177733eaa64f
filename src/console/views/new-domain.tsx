import { useMutation } from "@tanstack/preact-query";
import { useState } from "preact/hooks";
import { GleanerError } from "../../util/errors.ts";
import { call, domainApi, queries } from "../api.ts";
import { domainsQuery } from "../domain.ts";
import { Field, focused, Page, submitted } from "../parts/layout.tsx";
import { Failure } from "../parts/states.tsx";
import { go, href } from "../route.ts";
import { useSchemaEditor } from "../schema/editor.tsx";

export function NewDomain() {
  const [name, setName] = useState("");
  const { editor, read, discard } = useSchemaEditor("/new");
  const create = useMutation({
    async mutationFn() {
      const domain = name.trim();
      // The same call changes a domain that exists.
      if ((await domainsQuery.queryFn()).names.includes(domain))
        throw new GleanerError("conflict", `There is a domain "${domain}" already. Choose another name.`);
      await call(domainApi.$put({ param: { domain }, json: { schema: read().json } }));
      await queries.invalidateQueries(domainsQuery);
      go(href("documents", { domain }));
      discard();
    },
  });
  return (
    <Page title="Start a domain" note="Say what a record holds. Then add some documents, label a few, and start a run.">
      <form class="stack narrow" onSubmit={submitted(create.mutate)}>
        <div class="card">
          <Field
            label="Name"
            hint="It becomes part of the endpoint’s address: letters, digits, dots, hyphens and underscores."
          >
            <input
              required
              ref={focused}
              placeholder="job-postings"
              value={name}
              onInput={(event) => setName(event.currentTarget.value)}
            />
          </Field>
        </div>
        {editor}
        <Failure error={create.error} />
        <div class="row end">
          <button type="submit" class="primary" disabled={create.isPending}>
            Create the domain
          </button>
        </div>
      </form>
    </Page>
  );
}
