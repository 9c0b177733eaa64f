import { z } from "zod";
import { byKey } from "../util/by-key.ts";
import { messageOf } from "../util/errors.ts";
import { fetchedAtShape } from "./input.ts";

/** One line of labels.jsonl, without its `page`. */
export interface Label {
  url?: string;
  fetchedAt?: string;
  fields: Record<string, unknown>;
  also?: Record<string, unknown[]>;
  partial?: boolean;
}

/** A label line without its `page`. */
export const labelShape = z.object({
  url: z.string().optional(),
  fetchedAt: fetchedAtShape,
  fields: byKey(z.unknown()),
  also: byKey(z.array(z.unknown())).optional(),
  partial: z.boolean().optional(),
}) satisfies z.ZodType<Label>;

const lineShape = labelShape.extend({ page: z.string().min(1), url: z.string().nullish() });

/** A line of a label file, or why it is none. */
export type LabelLine = { line: number } & ({ page: string; label: Label } | { fault: string });

export function checkLine(line: number, content: unknown): LabelLine {
  const { data, error } = lineShape.safeParse(content);
  if (error) {
    const issues = error.issues.map(({ path, message }) => `${path.join(".") || "the line"}: ${message}`);
    return { line, fault: `This is no label (${issues.join("; ")}).` };
  }
  const { page, url, fetchedAt, fields, also, partial } = data;
  return { line, page, label: { url: url || undefined, ...(fetchedAt && { fetchedAt }), fields, also, partial } };
}

export const linesOf = (text: string) => text.split(/\r\n?|\n/);

/** Reads labels.jsonl. */
export function parseJsonLines(text: string): LabelLine[] {
  return linesOf(text).flatMap((json, index): LabelLine[] => {
    const line = index + 1;
    try {
      // Trimming also drops the byte-order marks that joining files leaves behind.
      return json.trim() ? [checkLine(line, JSON.parse(json.trim()))] : [];
    } catch (error) {
      return [{ line, fault: `The line is not valid JSON (${messageOf(error)}). Write each label on one line.` }];
    }
  });
}
