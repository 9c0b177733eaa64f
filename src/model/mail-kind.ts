// Mail of all kinds has codes, names and dates, and a short notice has little else. A few things settle its kind by themselves.
import { type Document, Flag } from "../document/tree.ts";
import { splitLanguage } from "../locale/language.ts";
import { LANGUAGES } from "../locale/languages/index.ts";
import { wordsFor } from "../locale/words.ts";
import { meaningOf } from "../rules/choices/meaning.ts";
import { readChoice } from "../rules/choices/read.ts";
import { type Column, isSpanColumn } from "../schema/columns.ts";
import { parseSchema } from "../schema/parse.ts";
import { allMentions, isStrong } from "../template/mentions.ts";
import { own } from "../util/collections.ts";
import { lazy } from "../util/text.ts";
import { annotatorOf } from "../values/index.ts";
import { conceptOf } from "./meaning/meaning.ts";
import type { Model } from "./model.ts";
import { taughtStatements } from "./phrases.ts";

/** A column with the score of its best field. */
interface Answer {
  column: Column;
  best?: { score: number };
}

const SURE = { score: 0.5, mention: 0.8, announced: 0.45, choice: 0.7 };
/** The share of the labelled sources with a total, from which every record is expected to have one. */
const USUAL_TOTAL = 0.8;
const LABEL_REACH = 40;

const isFound = ({ best }: Answer) => best !== undefined && best.score >= SURE.score;
const parcelStatus = lazy(
  () => parseSchema({ properties: { status: { enum: ["shipped", "delivered", "delayed"] } } }).columns[0]!,
);

/** Whether a mail is of the model's kind, or undefined if that takes weighing all of its values. */
export function isOfKind(model: Model, mail: Document, answers: Answer[]): boolean | undefined {
  const defining = answers.filter(({ column }) => annotatorOf(column.format).definesKind);
  const isShown = ({ column }: Answer, least = SURE.mention) =>
    allMentions(mail, column.format!).some(({ mention }) => mention!.strength >= least);
  if (defining.some((answer) => isShown(answer) && (isFound(answer) || isNamed(answer.column, mail)))) return true;
  // "Flight 4849" lacks its airline's code, and is a flight all the same.
  if (
    defining.some(
      (answer) => answer.column.shape === "cell" && isShown(answer, SURE.announced) && isNamed(answer.column, mail),
    )
  )
    return true;
  // A train has a code, a passenger and times too, but its rows have no flight.
  if (defining.some((answer) => answer.column.shape === "cell" && !isShown(answer) && !isNamed(answer.column, mail)))
    return false;
  if (!defining.length && isNoReceipt(model, mail, answers)) return false;
  const hasCode = answers.some((answer) => annotatorOf(answer.column.format).identifies && isFound(answer));
  return (
    (hasCode && model.schema.columns.some((column) => !isSpanColumn(column) && isHeadlined(model, column, mail))) ||
    undefined
  );
}

/** Adverts and notices of parcels name a shop, a day and prices too. The notice may even repeat the total of its order. */
function isNoReceipt({ profiles, schema }: Model, mail: Document, answers: Answer[]): boolean {
  const total = answers.find(({ column }) => conceptOf(column) === "total");
  if (!total || (own(profiles, total.column.key)?.presence ?? 0) < USUAL_TOTAL) return false;
  if (!isFound(total) && !hasSum(mail)) return true;
  return (
    schema.columns.every(isSpanColumn) &&
    meaningOf(parcelStatus(), mail.title, mail.context.language) !== undefined &&
    allMentions(mail, "tracking-number").some(isStrong)
  );
}

/** Whether an amount is called a total. In a language without a word for that here, any amount may be. */
function hasSum(mail: Document): boolean {
  const amounts = allMentions(mail, "money").filter(isStrong);
  if (!own(LANGUAGES, splitLanguage(mail.context.language ?? "en").language)?.columns?.total) return amounts.length > 0;
  const labels = amounts.map(({ start }) => mail.text.slice(Math.max(0, start - LABEL_REACH), start).toLowerCase());
  return wordsFor("columns", "total").some((word) => labels.some((label) => label.includes(word)));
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
