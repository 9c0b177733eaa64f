// What mends a drifted source, and what is missing for that.

import type { Drift, Page, PageRequest, Remedy, Sign } from "../../api/domain.ts";
import { modelSettings } from "../../api/settings.ts";
import { parseSettings } from "../../schema/settings.ts";
import type { Stores } from "../object/stores.ts";
import { compileKeyOf } from "../sources/state.ts";

export function listDrift(stores: Stores, request: PageRequest & { drifted?: boolean }): Page<Drift> {
  const { items, cursor } = stores.traffic.list(request);
  const withRemedy = (drift: (typeof items)[number]) => ({
    ...drift,
    remedy: drift.drifted ? remedyFor(stores, drift.source, drift.signs) : null,
  });
  return { items: items.map(withRemedy), cursor };
}

function remedyFor(stores: Stores, name: string, signs: Sign[]): Remedy {
  const { corpus, corrections, definition, samples, sources, versions } = stores;
  const source = sources.find(name);
  const file = versions.current()?.file;
  if (source?.proposal) return { action: "review", message: "New rules wait for your approval." };
  if (signs.some(({ kind }) => kind === "no_record")) {
    const message = "The site may be blocking your crawler. If its pages do hold records, upload and label one.";
    return { action: "label", message };
  }
  const isCorrected = ({ column }: Sign) =>
    corrections.of(name).some(({ property }) => column === property || column?.startsWith(`${property}.`));
  if (signs.some(isCorrected))
    return { action: "correct", message: "A correction serves this column, and no run changes it. Correct it again." };
  if (file?.isPushed && !source?.rules && signs.every(({ column }) => column !== null)) {
    const message =
      "These rules are in the pushed model. Correct them, push another, or upload labels for a run to replace it.";
    return { action: "push", message };
  }

  const needed = parseSettings(modelSettings(definition.get())).minSamples;
  const since = source?.servedAt ?? 0;
  const fresh = corpus.countSince(name, since) + samples.of(name).filter(({ added }) => added > since).length;
  if (!source || fresh < needed) {
    const lack = `A run needs ${needed} fresh documents, and there are ${fresh}.`;
    if (definition.settings().sampling.enabled)
      return { action: "wait", message: `${lack} Wait for samples from traffic, or upload some.` };
    return { action: "sample", message: `${lack} Turn sampling on, or upload some.` };
  }
  if (source.compileKey !== compileKeyOf(source, file?.schemaKey, signs))
    return { action: "run", message: `Start a run. It learns from ${fresh} fresh documents.` };
  return { action: "label", message: "A run has found no better rules in the fresh documents. Label one of them." };
}
