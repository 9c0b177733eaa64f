import { useState } from "preact/hooks";
import type { StoredDocument } from "../../api/domain.ts";
import type { Schema } from "../../schema/columns.ts";
import { flatLabel } from "../../schema/nesting.ts";

interface Draft {
  fields: Record<string, unknown>;
  /** Of the label that the first change was made to. */
  revision: number;
}

/** Unsaved labels outlast a visit to another view. */
const drafts = new Map<string, Draft>();

addEventListener("beforeunload", (event) => drafts.size > 0 && event.preventDefault());

export function useDraft(domain: string, schema: Schema, { source, id, label, revision }: StoredDocument) {
  const key = JSON.stringify([domain, source, id]);
  const [, redraw] = useState<Draft>();
  const current = () => drafts.get(key) ?? { fields: label ? flatLabel(schema, label).fields : {}, revision };
  return {
    ...current(),
    isChanged: drafts.has(key),
    /** Undefined makes a field unknown again. */
    set(changes: Record<string, unknown>) {
      const entries = Object.entries({ ...current().fields, ...changes }).filter(([, value]) => value !== undefined);
      drafts.set(key, { ...current(), fields: Object.fromEntries(entries) });
      redraw(current());
    },
    discard() {
      drafts.delete(key);
      redraw(current());
    },
  };
}
