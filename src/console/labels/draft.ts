import type { StoredDocument } from "../../api/domain.ts";
import type { Schema } from "../../schema/columns.ts";
import { flatLabel } from "../../schema/nesting.ts";
import { useUnsaved } from "../unsaved.ts";

interface Draft {
  fields: Record<string, unknown>;
  partial: boolean | undefined;
  /** Of the label that the first change was made to. */
  revision: number;
}

export function useDraft(domain: string, schema: Schema, { source, id, label, revision }: StoredDocument) {
  const unsaved = useUnsaved<Draft>(domain, "label", source, id);
  const current = () =>
    unsaved.get() ?? { fields: label ? flatLabel(schema, label).fields : {}, partial: label?.partial, revision };
  return {
    ...current(),
    isChanged: unsaved.get() !== undefined,
    /** Undefined makes a field unknown again. */
    set(changes: Record<string, unknown>) {
      const entries = Object.entries({ ...current().fields, ...changes }).filter(([, value]) => value !== undefined);
      unsaved.set({ ...current(), fields: Object.fromEntries(entries) });
    },
    setPartial: (partial: boolean | undefined) => unsaved.set({ ...current(), partial }),
    discard: () => unsaved.set(undefined),
  };
}
