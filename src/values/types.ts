import type { Column, Format } from "../schema/columns.ts";
import type { Scalar } from "../schema/result.ts";
import type { Settings } from "../schema/settings.ts";

export type MentionType = Exclude<Format, "uri"> | "number";

/** What an annotator may know about the document around the text. */
export interface Context {
  /** A BCP 47 tag such as `pt-BR`, where the document declares one. */
  language?: string;
  /** The day on which the original mail was sent, as `YYYY-MM-DD` in the sender's zone. */
  sent?: string;
  dictionaries?: Settings["dictionaries"];
}

/** A range of text that looks like a value of one type: the mail paper's light annotation. */
export interface Mention {
  type: MentionType;
  start: number;
  end: number;
  /** Equal for two mentions that mean the same: `ARN` for both "Stockholm-Arlanda" and "ARN". */
  key: string;
  /** From 0 to 1: how sure the annotator is from the text alone. Under 0.5 it only has the right shape. */
  strength: number;
}

/** What a template's values, taken together, say about how to read each of them. Plain data, stored in rules. */
export interface Conventions {
  dayFirst?: boolean;
  /** The side of the mail's date on which the column's dates lie. */
  side?: "before" | "after";
  decimalComma?: boolean;
}

export interface TypedValue {
  value: Scalar;
  currency?: string;
}

/** One of a column's values in a template, with its label where there is one. */
export interface LabelledMention<M extends Mention = Mention> {
  mention: M;
  context: Context;
  label?: unknown;
}

/** Finds, reads and compares the values of one type. */
export interface Annotator<M extends Mention = Mention> {
  find(text: string, context: Context): M[];
  /** Undefined where the value would be a guess. */
  read(mention: M, context: Context, conventions: Conventions, column: Column): TypedValue | undefined;
  couldMean(mention: M, label: unknown, context: Context): boolean;
  /** Whether a value that `read` gave is the one that the label states. */
  same(value: Scalar, label: unknown): boolean;
  learn?(samples: LabelledMention<M>[]): Conventions;
}
