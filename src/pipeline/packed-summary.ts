// The fields of a summary's views take twice as much memory once unpacked, and a fit needs those of one source at a time.
import { Packr } from "msgpackr";
import type { SourceSummary, View } from "../model/summary.ts";

export interface PackedSummary extends Omit<SourceSummary, "views"> {
  views: (Omit<View, "fields"> & { fields: Uint8Array })[];
}

const packr = new Packr({ useRecords: false, moreTypes: true });

export function packFields(summary: SourceSummary): PackedSummary {
  const views = summary.views.map((view) => ({ ...view, fields: new Uint8Array(packr.pack(view.fields)) }));
  return { ...summary, views };
}

export function unpackedInTurn(summaries: PackedSummary[]): SourceSummary[] {
  return withViewsInTurn(summaries, (at) =>
    summaries[at]!.views.map((view) => ({ ...view, fields: packr.unpack(view.fields) })),
  );
}

/** Summaries whose views are opened when they are asked for, and let go when another's are. */
export function withViewsInTurn(heads: Omit<SourceSummary, "views">[], open: (at: number) => View[]): SourceSummary[] {
  let last: { at: number; views: View[] } | undefined;
  return heads.map((head, at) => ({
    ...head,
    get views() {
      if (last?.at !== at) last = undefined;
      last ??= { at, views: open(at) };
      return last.views;
    },
  }));
}
