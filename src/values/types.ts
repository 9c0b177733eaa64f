import type { Conventions } from "./conventions.ts";
import type { Dictionaries } from "./words.ts";

export type { Conventions };

/** An annotator's key in the table of index.ts. */
export type MentionType = string;
export type ColumnType = "string" | "number" | "integer" | "boolean" | "enum" | "money-range";

/** What a column says about its values. */
export interface ValueType {
  type: ColumnType;
  format?: string;
  /** It may end in a unit, as `total_minutes` does. */
  name?: string;
}

export interface MoneyRange {
  min: number | null;
  max: number | null;
  currency: string | null;
  period: string | null;
}

export type Scalar = string | number | boolean | MoneyRange;

/** What an annotator may know about the document around the text. */
export interface Context {
  /** A BCP 47 tag such as `pt-BR`, where the document declares one. */
  language?: string;
  /** The day on which the original mail was sent, as `YYYY-MM-DD` in the sender's zone. */
  sent?: string;
  /** When a page was fetched, in ISO 8601: a day, or a moment with its offset. */
  fetchedAt?: string;
  /** The document's host, and the currency that its markup states. Few values need them, so they are found on demand. */
  site?: () => { host?: string; currency?: string };
  dictionaries?: Dictionaries;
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
  /** Tells a date from a number that may be a year. */
  hasMonth?: boolean;
  hasDay?: boolean;
  /** It is only a part of what is written, and the rest is not understood. So it has no value. */
  isPartial?: boolean;
  /** What in its writing shows a locale, such as a date's separator. */
  form?: string;
  /** An offset in the text that it belongs to, where markup cuts it in two. By default its middle. */
  core?: number;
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

/** Finds, reads and compares the values of one type, and says how the engine is to treat them. */
export interface Annotator<M extends Mention = Mention> {
  /** `above` gives the lines before this one. */
  find(text: string, context: Context, above?: () => string): M[];
  /** Undefined where the value would be a guess. */
  read(mention: M, context: Context, conventions: Conventions, column: ValueType): TypedValue | undefined;
  couldMean(mention: M, label: unknown, context: Context, column: ValueType): boolean;
  /** Whether a value that `read` gave is the one that the label states. */
  same(value: Scalar, label: unknown): boolean;
  learn?(samples: LabelledMention<M>[], column: ValueType): Conventions;

  /** The JSON types that the format goes with, each by its name in the console. By default only `string`. */
  jsonTypes?: Record<string, string>;
  /** What people call such a value, if not by the format's name. */
  noun?: string;
  /** Other types cover the same text, and name a gap of a basic rule in its stead. */
  isCompound?: boolean;
  /** A fuller name than the format's for a gap with these texts. */
  nameGap?(texts: string[]): string | undefined;
  /** The classifier's trait for how much of a text such mentions cover. */
  fitTrait?: "placeFit" | "nameFit" | "dateFit" | "moneyFit";
  /** The value is text that needs no mention. A mention serves anywhere, or only to cut it out of a longer text. */
  hint?: "anywhere" | "inLongerText";
  /** Markup may cut it in two (`R$ <b>500</b>`), so it is read from whole lines. Two names side by side stay two. */
  readsLines?: boolean;
  /** `<time datetime>` may hold it where the text is relative or partial. */
  readsDatetime?: boolean;
  /** A model keeps the shape of such values, never their words. */
  isPersonal?: boolean;
  /** In mail it is never the template's wording, even if all samples share it. With `words`, nor is a word of it. */
  mailData?: "whole" | "words";
  /** A mail sets it among titles and remarks, which only the annotator takes off. */
  isStrictInMail?: boolean;
  /** The size of its number tells one column from another. */
  isQuantity?: boolean;
  /** A weak mention is a bare number, which counts only where it stands alone or after a label. */
  needsUnit?: boolean;
  /** One such value may stand above several rows and hold for them all. */
  headsRows?: boolean;
  /** Two documents, or two parts of one, that differ in such a value are about different things. */
  identifies?: boolean;
  /** Only mail of one kind has such a value. */
  definesKind?: boolean;
  /** No two cells of a row hold the same value: no journey ends where it began. */
  isUniqueInRow?: boolean;
}
