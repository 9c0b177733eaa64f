// Mail of all kinds has codes, names and dates, and a short notice has little else. A few things settle its kind by themselves.
import { type Document, Flag, type Span } from "../document/tree.ts";
import { wordsFor } from "../locale/words.ts";
import { readChoice } from "../rules/choices/read.ts";
import { type Column, isSpanColumn } from "../schema/columns.ts";
import { allMentions } from "../template/mentions.ts";
import { own } from "../util/collections.ts";
import { annotatorOf, couldMean } from "../values/index.ts";
import { conceptOf, roleOf } from "./meaning/meaning.ts";
import type { Model } from "./model.ts";
import { taughtStatements } from "./phrases.ts";

/** A column with the score of its best field. */
interface Answer {
  column: Column;
  best?: { score: number };
}

const SURE = { score: 0.5, mention: 0.8, choice: 0.7 };

/** Whether a mail is of the model's kind, or undefined if that takes weighing all of its values. */
export function isOfKind(model: Model, mail: Document, answers: Answer[]): boolean | undefined {
  const isFound = ({ best }: Answer) => best !== undefined && best.score >= SURE.score;
  const defining = answers.filter(({ column }) => annotatorOf(column.format).definesKind);
  const isShown = ({ column }: Answer) =>
    allMentions(mail, column.format!).some(({ mention }) => mention!.strength >= SURE.mention);
  if (defining.some((answer) => isShown(answer) && (isFound(answer) || isNamed(answer.column, mail)))) return true;
  // A train has a code, a passenger and times too, but its rows have no flight.
  if (defining.some((answer) => answer.column.shape === "cell" && !isShown(answer) && !isNamed(answer.column, mail)))
    return false;
  const hasCode = answers.some((answer) => annotatorOf(answer.column.format).identifies && isFound(answer));
  return (
    (hasCode && model.schema.columns.some((column) => !isSpanColumn(column) && isHeadlined(model, column, mail))) ||
    undefined
  );
}

/** A receipt is sent on the day that it bears, so that day is its date whatever words stand around it. */
export function isOwnDay(column: Column, mail: Document, [span]: Span[]): boolean {
  const { context } = mail;
  return (
    roleOf(column) === "date" &&
    !!context.sent &&
    span?.mention?.type === "date" &&
    couldMean(column, span.mention, context, context.sent)
  );
}

function isNamed(column: Column, { text }: Document): boolean {
  const words = new Set(text.toLowerCase().match(/\p{L}+/gu));
  return wordsFor("columns", conceptOf(column) ?? "").some((word) => words.has(word) || words.has(`${word}s`));
}

/** Whether the subject or a heading says which of a column's options holds, as "Delivered: your order" does. */
function isHeadlined({ choices }: Model, column: Column, mail: Document): boolean {
  const taught = () => taughtStatements(own(choices, column.key) ?? [], mail, false);
  const found = readChoice(mail, column, undefined, undefined, taught);
  return !!found && found.confidence >= SURE.choice && (found.span.node.flags & (Flag.title | Flag.heading)) !== 0;
}
