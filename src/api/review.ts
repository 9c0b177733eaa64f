// What the review calls take and give.
import { z } from "zod";
import { byKey } from "../util/by-key.ts";

const value = z.any().describe("As in a record.");
const label = z.any().describe("As in a label's `fields`.");

export const previewShape = z
  .object({
    html: z.string().describe("NOT sanitised. Each text is in a <gleaner-text> whose data-at is its offset in `text`."),
    text: z.string(),
    leaves: z.array(z.tuple([z.int(), z.int()])).describe("Where each text node starts and ends in `text`."),
    title: z.object({ start: z.int(), end: z.int() }).nullable(),
    embedded: z.array(z.object({ name: z.string(), start: z.int(), end: z.int() })),
  })
  .meta({ id: "Preview" });

export const markShape = z
  .object({
    key: z.string().describe("The column."),
    start: z.int(),
    end: z.int(),
  })
  .meta({ id: "Mark" });

export const labelProblemShape = z.object({ column: z.string(), message: z.string() });

export const locatedShape = z.object({
  marks: z.array(markShape),
  problems: z.array(labelProblemShape),
  further: z.record(z.string(), z.array(label)).describe("By property: the rows or items that follow the label's."),
});

export const suggestionShape = z.object({ label, score: z.number(), marks: z.array(markShape) });

const wordingPartShape = z.object({
  text: z.string(),
  varies: z.boolean(),
  key: z.string().nullable().describe("The column that it feeds."),
});

const ruleSummaryShape = z.object({
  key: z.string(),
  origin: z.enum(["labelled", "reviewed", "inferred"]),
  confidence: z.number(),
  rules: z.array(z.object({ sentence: z.string(), path: z.string() })).describe("None means that it is absent."),
});

export const templateViewShape = z
  .object({
    id: z.string(),
    rulesId: z.string().nullable().describe("The template of the rules that read it."),
    documents: z.array(z.string()).describe("Among those that were read. The samples come first."),
    signatures: z.int(),
    constantPaths: z.int(),
    samples: z.array(
      z.object({ id: z.string(), record: z.record(z.string(), value), fields: z.record(z.string(), label) }),
    ),
    table: z.array(z.object({ path: z.string(), pattern: z.string(), values: z.array(z.string().nullable()) })),
    wording: z.array(z.array(wordingPartShape)).nullable().describe("Of a mail: the first sample, line by line."),
    columns: z.array(ruleSummaryShape),
  })
  .meta({ id: "Template" });

export const placeShape = z.object({
  path: z.string(),
  score: z.number(),
  labels: z.record(z.string(), label).describe("Its value by document, ready to be sent as an edit."),
  places: z.record(z.string(), z.array(markShape)).describe("Where those values stand, to be sent with them."),
});

export const editShape = z.object({
  property: z.string(),
  documents: z.array(z.string()).min(1).max(16).describe("The samples of one template."),
  labels: byKey(label).optional().describe("By document. Null means absent."),
  places: byKey(z.array(markShape))
    .optional()
    .describe("By document: which of the places that show a label's value is meant."),
  selectors: byKey(z.string().min(1)).optional().describe("CSS, by column key. A label overrules it."),
});

export const effectShape = z.object({
  samples: z.array(z.object({ id: z.string(), before: value, after: value, label })),
  columns: z.array(ruleSummaryShape),
  warnings: z.array(z.string()),
});

export const queueItemShape = z.object({
  source: z.string(),
  template: z.string().nullable().describe("Null for a template that has no rules yet."),
  sample: z.string().nullable().describe("A document of the template, if one was read."),
  property: z.string(),
  traffic: z.number().describe("The template's share of the source's traffic and corpus, in documents."),
  uncertainty: z.number(),
});

export type Preview = z.infer<typeof previewShape>;
export type Mark = z.infer<typeof markShape>;
export type LabelProblem = z.infer<typeof labelProblemShape>;
export type Located = z.infer<typeof locatedShape>;
export type WordingPart = z.infer<typeof wordingPartShape>;
export type Suggestion = z.infer<typeof suggestionShape>;
export type RuleSummary = z.infer<typeof ruleSummaryShape>;
export type TemplateView = z.infer<typeof templateViewShape>;
export type Place = z.infer<typeof placeShape>;
export type Edit = z.infer<typeof editShape>;
export type Effect = z.infer<typeof effectShape>;
export type QueueItem = z.infer<typeof queueItemShape>;
