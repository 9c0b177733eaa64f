import { useMutation, useQuery } from "@tanstack/preact-query";
import { useEffect, useState } from "preact/hooks";
import type { Edit, TemplateView } from "../../api/review.ts";
import type { Property } from "../../schema/columns.ts";
import { call, hasCode, queries, sourceApi } from "../api.ts";
import { useDomain } from "../domain.ts";
import { toast } from "../parts/toasts.tsx";

export interface Subject {
  source: string;
  template: TemplateView;
  property: Property;
  revision: string;
}

/** `chosen` names the option that the change came from, if it did. */
export type Change = Pick<Edit, "labels" | "places" | "selectors"> & { chosen?: string };

export type Correction = ReturnType<typeof useCorrection>;

/** A change to one rule while it is being made: what it is, what it would do, and saving it. */
export function useCorrection({ source, template, property, revision }: Subject, onSaved?: () => void) {
  const { domain, status, refresh } = useDomain();
  const param = { domain, source };
  const [change, setChange] = useState<Change>();
  /** The revision that the person had before them when they began. A later read must not take its place unseen. */
  const [basis, setBasis] = useState<string>();
  const target = { property: property.name, documents: template.samples.map(({ id }) => id) };
  // The samples can change under an edit, when somebody else labels one.
  const documents = [...new Set([...target.documents, ...Object.keys(change?.labels ?? {})])];
  const edit = { ...target, documents, labels: change?.labels, places: change?.places, selectors: change?.selectors };

  const candidates = useQuery({
    // They depend on the model alone, so a correction need not ask for them again.
    queryKey: ["/candidates", domain, status.serving?.model, status.schema, source, target],
    queryFn: async () => (await call(sourceApi.candidates.$post({ param, json: target }))).candidates,
    enabled: property.columns[0]!.shape !== "cell",
  });
  const effect = useQuery({
    queryKey: [domain, "effect", source, edit, revision],
    async queryFn({ signal }) {
      await new Promise((resolve) => setTimeout(resolve, 250));
      signal.throwIfAborted();
      return call(sourceApi.corrections.effect.$post({ param, json: edit }));
    },
    enabled: change !== undefined,
    gcTime: 0,
  });
  const save = useMutation({
    mutationFn: () => call(sourceApi.corrections.$post({ param, json: { ...edit, revision: basis ?? revision } })),
    // Not the queue, from which the other person's correction would take this entry, and the change with it.
    async onError(error) {
      if (!hasCode(error, "conflict")) return;
      await queries.invalidateQueries({ queryKey: [domain, "templates", source] });
      setBasis(undefined);
    },
    async onSuccess() {
      setChange(undefined);
      await refresh();
      toast(`The rule for ${property.name} on ${source} is corrected${status.serving ? " and serves" : ""}.`);
      onSaved?.();
    },
  });
  useEffect(() => {
    if (!change) setBasis(undefined);
  }, [change]);

  return {
    change,
    candidates,
    effect,
    save,
    canSave: change !== undefined && effect.isSuccess && !save.isPending,
    propose(next: Change | undefined) {
      setBasis(basis ?? revision);
      setChange(next);
    },
    /** The effect then compares the other person's rule with this change. */
    isInConflict: hasCode(save.error, "conflict"),
  };
}
