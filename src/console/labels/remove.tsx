import type { StoredDocument } from "../../api/domain.ts";
import { call, documentApi } from "../api.ts";
import { useDomain } from "../domain.ts";
import { Confirm } from "../parts/confirm.tsx";
import { toast } from "../parts/toasts.tsx";

export function RemoveLabel({ document: { source, id, label, revision } }: { document: StoredDocument }) {
  const { domain, refresh } = useDomain();
  async function remove() {
    await call(documentApi.label.$delete({ param: { domain, source, id }, query: { revision: String(revision) } }));
    toast(`Removed the label of ${id}.`);
    await refresh();
  }
  return (
    label && (
      <Confirm forReviewers label="Remove the label" question={`Remove the label of ${id}?`} act={remove}>
        The document stays, and the next run no longer learns from the label.
      </Confirm>
    )
  );
}
