import { anyOf } from "../locale/words.ts";
import { LETTER, labelParser, matchAt, scan, strongest, WORD_START } from "../util/text.ts";
import type { Annotator, Mention } from "./types.ts";

/** The key is the digits. */
export interface PhoneMention extends Mention {
  text: string;
}

const MIN_DIGITS = 7;
const MAX_DIGITS = 15;
const KEYPAD = "22233344455566677778889999";

const START = new RegExp(`(?<![${LETTER}\\d$£€#]|\\d[.,:/-])(?:\\(?\\+ ?|\\()?\\d`, "g");
const NORTH_AMERICAN =
  /(?:\+?1[ .-]?)?(?:\([2-9]\d\d\)[ -]?|[2-9]\d\d ?[ ./–-] ?)(?:\d{3} ?[ .–-] ?\d{4}|\d{3}-[A-Z\d]{4}|[A-Z]{3}-[A-Z]{4})(?!\w|-\d)/y;
const GROUPS = /(?:\(?\+ ?|\()?\d{1,15}(?:(?:\)[ .-]?| ?\(| [/–-] |[ ./–-])\d{1,12}){0,7}(?![\dA-Za-z]|[:,]\d)/y;
const EXTENSION = new RegExp(`,? ?${anyOf("cues", "extension")} ?\\d{1,5}\\b`, "iy");
const ANNOUNCED = new RegExp(`(?<=${WORD_START}${anyOf("cues", "phone")}[.:]{0,2} ?)`, "iy");
const OTHER_NUMBER =
  /^(?:\d\d?([./-])\d\d?\1\d{2,4}\b|(?:19|20)\d\d([./-])\d\d?\2\d\d?\b|\d+\.\d+$|\d{1,3}(?:\.\d{3})+$|(?:19|20)\d\d ?[–-] ?(?:19|20)\d\d$|97[89][\d-]{10})/;

function digitsOf(text: string): string {
  return text
    .replace("(0)", "")
    .replace(/[A-Z]/g, (letter) => KEYPAD[letter.charCodeAt(0) - 65]!)
    .replace(/\D/g, "");
}

function phoneAt(text: string, start: number): PhoneMention | undefined {
  const american = matchAt(NORTH_AMERICAN, text, start)?.[0];
  const written = american ?? matchAt(GROUPS, text, start)?.[0];
  if (!written || written.length < MIN_DIGITS) return undefined;
  // In `NV 89135 (702) 555-0100` the number starts after the postcode.
  if (
    !american &&
    /^\d{4,5}(?:-\d{4})? /.test(written) &&
    matchAt(NORTH_AMERICAN, text, start + written.indexOf(" ") + 1)
  )
    return undefined;
  const key = digitsOf(written);
  const announced = matchAt(ANNOUNCED, text, start);
  if (key.length < MIN_DIGITS || key.length > MAX_DIGITS) return undefined;
  if (written.includes("(") !== written.includes(")") || (!american && !announced && OTHER_NUMBER.test(written)))
    return undefined;
  const grouped = /\D/.test(written);
  let strength = grouped ? 0.4 : 0.2;
  if (american || announced || /^\(?\+/.test(written)) strength = 0.95;
  else if (grouped && key.length >= 9 && /^[0(]/.test(written)) strength = 0.75;
  const end = start + written.length + (matchAt(EXTENSION, text, start + written.length)?.[0].length ?? 0);
  return { type: "phone", start, end, key, strength, text: text.slice(start, end) };
}

function find(text: string): PhoneMention[] {
  if (!/\d\d/.test(text)) return [];
  return scan(text, START, ({ index }) => phoneAt(text, index));
}

const parseLabel = labelParser((text) => strongest(find(text))?.key ?? text.replace(/\D/g, ""));

/** Equal but for a country code or a trunk zero. */
function sameLine(first: string, second: string): boolean {
  const [short = "", long = ""] = [first, second]
    .map((digits) => digits.replace(/^0+/, ""))
    .sort((a, b) => a.length - b.length);
  return (
    short !== "" &&
    (short === long || (short.length > MIN_DIGITS && long.length - short.length <= 3 && long.endsWith(short)))
  );
}

export const phone: Annotator<PhoneMention> = {
  readsLines: true,
  isPersonal: true,
  mailData: "whole",
  find,
  read: ({ text }) => ({ value: text }),
  couldMean: ({ key }, label) => sameLine(key, parseLabel(label)),
  same: (value, label) => sameLine(parseLabel(value), parseLabel(label)),
};
