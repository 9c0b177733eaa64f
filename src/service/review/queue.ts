import type { QueueItem } from "../../api/review.ts";
import { servedRules } from "../../pipeline/precedence.ts";
import { isSpanColumn } from "../../schema/columns.ts";
import { own, sum } from "../../util/collections.ts";
import type { RuledSource } from "./read.ts";
import type { SeenTemplate } from "./templates.ts";

/** Of a column for which no place was found. It may well be absent. */
const UNKNOWN = 0.5;
/** A rule that is surer than this is not worth a person's time. */
const SURE = 0.95;

/** What a person could usefully confirm in one source. Its documents show the templates that have no rules yet. */
export function queueItemsOf(ruled: RuledSource, traffic: number, seen: SeenTemplate[] = []): QueueItem[] {
  const { model, source } = ruled;
  const properties = model.schema.properties.filter(({ columns }) => isSpanColumn(columns[0]!));
  const templates = servedRules(model, source, ruled)?.templates ?? [];
  const unruled: { sample: string | null; share: number }[] =
    seen.length || templates.length ? seen.filter(({ rulesId }) => rulesId === null) : [{ sample: null, share: 1 }];
  const unknown = unruled.flatMap(({ sample, share }) =>
    properties.map(({ name }) => ({
      source,
      template: null,
      sample,
      property: name,
      traffic: traffic * share,
      uncertainty: UNKNOWN,
    })),
  );
  const perSample =
    (traffic * Math.max(0, 1 - sum(unruled, ({ share }) => share))) / sum(templates, ({ samples }) => samples);
  const unsure = templates.flatMap(({ id, samples, columns }) =>
    properties.flatMap((property) => {
      const stored = property.columns.flatMap(({ key }) => own(columns, key) ?? []);
      if (stored.some(({ origin }) => origin === "reviewed")) return [];
      const confidences = stored
        .filter(({ origin, rules }) => rules.length || origin === "labelled")
        .map(({ confidence, rules }) => (rules.length ? confidence : 1));
      const uncertainty = confidences.length ? 1 - Math.min(...confidences) : UNKNOWN;
      if (uncertainty <= 1 - SURE) return [];
      const sample = seen.find(({ rulesId }) => rulesId === id)?.sample ?? null;
      return [{ source, template: id, sample, property: property.name, traffic: perSample * samples, uncertainty }];
    }),
  );
  return [...unknown, ...unsure];
}
