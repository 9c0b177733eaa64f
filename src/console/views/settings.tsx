import { useMutation } from "@tanstack/preact-query";
import { useState } from "preact/hooks";
import { GleanerError } from "../../util/errors.ts";
import { call, domainApi, queries } from "../api.ts";
import { domainsQuery, fetchStatus, useDomain, useIsAdmin } from "../domain.ts";
import { Confirm } from "../parts/confirm.tsx";
import { Card, Field, Page, submitted } from "../parts/layout.tsx";
import { Failure } from "../parts/states.tsx";
import { toast } from "../parts/toasts.tsx";
import { go, href } from "../route.ts";
import { useSchemaEditor } from "../schema/editor.tsx";

export function Settings() {
  const { domain, status, schema, refresh } = useDomain();
  const isAdmin = useIsAdmin();
  const param = { domain };
  const { editor, read } = useSchemaEditor(schema);
  const [opened, setOpened] = useState(status);
  const [settings, setSettings] = useState(status.settings);
  const save = useMutation({
    async mutationFn() {
      const now = await fetchStatus(domain);
      if (JSON.stringify([now.schema, now.settings]) !== JSON.stringify([opened.schema, opened.settings]))
        throw new GleanerError("conflict", "Somebody has changed the schema or settings meanwhile. Reload the page.");
      const { json } = read();
      const isSame = JSON.stringify(json) === JSON.stringify(opened.schema);
      setOpened(await call(domainApi.$put({ param, json: { schema: isSame ? undefined : json, settings } })));
      await refresh();
      toast("Saved. The schema, Γ and the least confidence apply from the next run.");
    },
  });
  async function remove() {
    const { warnings } = await call(domainApi.$delete({ param }));
    go(href(""));
    queries.removeQueries({ queryKey: [domain] });
    await queries.invalidateQueries(domainsQuery);
    toast([`Deleted ${domain}.`, ...warnings].join(" "));
  }
  const numberInput = (name: string, limits: { min: number; max?: number; step: number | "any" }) => (
    <input
      type="number"
      {...limits}
      placeholder="default"
      defaultValue={settings[name]}
      onInput={({ currentTarget: { value } }) => setSettings({ ...settings, [name]: value ? Number(value) : null })}
    />
  );
  return (
    <Page title="Schema and settings" note={!isAdmin && "Only an admin can change these."}>
      <form class="stack narrow" onSubmit={submitted(save.mutate)}>
        {editor}
        <Card title="Settings">
          <div class="pair">
            <Field label="Least confidence" hint="A value below it stays out of the record.">
              {numberInput("minConfidence", { min: 0, max: 1, step: "any" })}
            </Field>
            <Field
              label="Least samples (Γ)"
              hint="The documents that a template without labels needs to get stored rules."
            >
              {numberInput("minSamples", { min: 1, step: 1 })}
            </Field>
          </div>
          <label class="check">
            <input
              type="checkbox"
              checked={settings.sampling?.enabled === true}
              onChange={({ currentTarget }) =>
                setSettings({ ...settings, sampling: { ...settings.sampling, enabled: currentTarget.checked } })
              }
            />
            Keep samples from traffic for a while, to learn from and to review
          </label>
        </Card>
        <Failure error={save.error} />
        <div class="row spread">
          <Confirm label="Delete the domain" question={`Delete ${domain}?`} act={remove}>
            Its documents, labels, corrections and versions go with it, for good.
          </Confirm>
          <button type="submit" class="primary" disabled={save.isPending || !isAdmin}>
            Save
          </button>
        </div>
      </form>
    </Page>
  );
}
