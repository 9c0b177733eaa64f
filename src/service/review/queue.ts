import type { QueueItem } from "../../api/review.ts";
import { servedRules } from "../../pipeline/precedence.ts";
import { isSpanColumn } from "../../schema/columns.ts";
import { own, sum } from "../../util/collections.ts";
import type { RuledSource } from "./read.ts";

/** Of a column for which no place was found. It may well be absent. */
const UNKNOWN = 0.5;
/** A rule that is surer than this is not worth a person's time. */
const SURE = 0.95;

/** What a person could usefully confirm in one source. */
export function queueItemsOf(ruled: RuledSource, traffic: number): QueueItem[] {
  const { model, source } = ruled;
  const properties = model.schema.properties.filter(({ columns }) => isSpanColumn(columns[0]!));
  const templates = servedRules(model, source, ruled)?.templates ?? [];
  if (!templates.length)
    return properties.map(({ name }) => ({ source, template: null, property: name, traffic, uncertainty: UNKNOWN }));
  const total = sum(templates, ({ samples }) => samples);
  return templates.flatMap(({ id, samples, columns }) =>
    properties.flatMap((property) => {
      const stored = property.columns.flatMap(({ key }) => own(columns, key) ?? []);
      if (stored.some(({ origin }) => origin === "reviewed")) return [];
      const confidences = stored
        .filter(({ origin, rules }) => rules.length || origin === "labelled")
        .map(({ confidence, rules }) => (rules.length ? confidence : 1));
      const uncertainty = confidences.length ? 1 - Math.min(...confidences) : UNKNOWN;
      if (uncertainty <= 1 - SURE) return [];
      return [{ source, template: id, property: property.name, traffic: (traffic * samples) / total, uncertainty }];
    }),
  );
}
