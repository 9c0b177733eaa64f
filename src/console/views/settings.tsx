import { useMutation } from "@tanstack/preact-query";
import { dequal } from "dequal/lite";
import { useState } from "preact/hooks";
import { GleanerError } from "../../util/errors.ts";
import { call, domainApi, queries } from "../api.ts";
import { domainsQuery, fetchStatus, useDomain, useIsAdmin } from "../domain.ts";
import { Confirm, Question } from "../parts/confirm.tsx";
import { Page, submitted } from "../parts/layout.tsx";
import { Failure } from "../parts/states.tsx";
import { toast } from "../parts/toasts.tsx";
import { go, href } from "../route.ts";
import { changesOf } from "../schema/changes.ts";
import { useSchemaEditor } from "../schema/editor.tsx";
import { SchemaNotice } from "../schema/notice.tsx";
import { useSettingsForm } from "../schema/settings.tsx";

export function Settings() {
  const { domain, schema, refresh } = useDomain();
  const isAdmin = useIsAdmin();
  const param = { domain };
  const editing = useSchemaEditor(domain, schema);
  const settings = useSettingsForm();
  const [removed, setRemoved] = useState<string[]>([]);
  const changes = () => changesOf(editing.basis!, editing.read(), editing.drafts);
  function discard() {
    editing.discard();
    settings.discard();
  }

  async function send() {
    const { json } = editing.read();
    const { renames } = changes();
    const isChanged = !dequal(json, editing.basis!.json) || Object.keys(renames).length > 0;
    if (isChanged && !dequal((await fetchStatus(domain)).schema, editing.basis!.json)) {
      await refresh();
      throw new GleanerError(
        "conflict",
        "Somebody has changed the schema meanwhile. Discard your changes to see theirs.",
      );
    }
    await call(
      domainApi.$put({ param, json: { ...(isChanged && { schema: json, renames }), settings: settings.patch() } }),
    );
    await refresh();
    discard();
    toast("Saved. The schema, Γ and the least confidence apply from the next run.");
  }
  const save = useMutation({
    async mutationFn() {
      const { removed } = changes();
      if (removed.length) setRemoved(removed);
      else await send();
    },
  });
  async function remove() {
    const { warnings } = await call(domainApi.$delete({ param }));
    go(href(""));
    discard();
    queries.removeQueries({ queryKey: [domain] });
    await queries.invalidateQueries(domainsQuery);
    toast([`Deleted ${domain}.`, ...warnings].join(" "));
  }
  return (
    <Page title="Schema and settings" note={!isAdmin && "Only an admin can change these."}>
      <form class="stack narrow" onSubmit={submitted(save.mutate)}>
        <SchemaNotice />
        {editing.editor}
        {settings.form}
        <Failure error={save.error} />
        <div class="row spread">
          <Confirm label="Delete the domain" question={`Delete ${domain}?`} act={remove}>
            Its documents, labels, corrections and versions go with it, for good.
          </Confirm>
          <div class="row end grow">
            {(editing.isChanged || settings.isChanged) && (
              <>
                <span class="badge warn">not saved</span>
                <button type="button" class="quiet" onClick={() => [discard(), save.reset()]}>
                  Discard
                </button>
              </>
            )}
            <button type="submit" class="primary" disabled={save.isPending || !isAdmin}>
              Save
            </button>
          </div>
        </div>
      </form>
      {removed.length > 0 && (
        <Question
          label="Remove and save"
          question={`Remove ${removed.join(", ")}?`}
          act={send}
          onClose={() => setRemoved([])}
        >
          From the next run the endpoint’s records lack this, and its labels and rules are not used. To rename a column
          with all that it has learnt, cancel, discard the changes, and type the new name under Columns.
        </Question>
      )}
    </Page>
  );
}
