import { anyOf } from "../locale/words.ts";
import { squeeze } from "../util/squeeze.ts";
import { LETTER, labelParser, matchAt, scan } from "../util/text.ts";
import { isCalendarWord, MONTHS } from "./calendar.ts";
import type { Annotator, Mention } from "./types.ts";

export interface CodeMention extends Mention {
  text: string;
}

const CODE = new RegExp(
  `(?<![${LETTER}\\d]|\\d[.,])[A-Z\\d]{2,20}(?:-[A-Z\\d]{2,12}){0,4}(?![${LETTER}\\d@]|[.,:]\\d)`,
  "g",
);
const CUE = `${anyOf("cues", "booking")}(?: ?${anyOf("cues", "number")})?(?: ${anyOf("cues", "is")})?`;
const ANNOUNCED = new RegExp(`(?<=${CUE} ?[.:#]{0,2} ?#?)`, "iy");
const UNLIKE_A_WORD = /[^AEIOUY]{4}|Q[^U]|^[^AEIOUY]{2}[^AEIOUYRL]|[JVXZ][^AEIOUYT]/;

function strengthOf(code: string): number {
  if (code.length > 8 || code.includes("-")) return /\d/.test(code) && !/^\d{4}-\d\d-\d\d$/.test(code) ? 0.15 : 0;
  const usualLength = code.length === 6;
  if (/^\d+$/.test(code)) return usualLength ? 0.2 : 0.12;
  if (/^[A-Z]+$/.test(code)) return (usualLength ? 0.25 : 0.1) + (UNLIKE_A_WORD.test(code) ? 0.2 : 0);
  if (isCalendarWord(/^\d\d?([A-Z]{3})\d*$/.exec(code)?.[1] ?? "", [MONTHS])) return 0.05;
  // A flight number has this shape too.
  if (/^[A-Z]{2}\d{3,4}$/.test(code)) return 0.3;
  return usualLength ? 0.8 : 0.55;
}

function find(text: string): CodeMention[] {
  if (!/[A-Z\d]{3}/.test(text)) return [];
  return scan(text, CODE, ({ index: start, 0: written }) => {
    // `XK4P2M-LH` is a code and its airline, `XK4-P2M` one code.
    const code = /^[A-Z\d]{6}(?=-[A-Z]+$)/.exec(written)?.[0] ?? written;
    // Small shops count their orders from #1001.
    const isLongEnough = code.length >= 5 || (code.length === 4 && text[start - 1] === "#");
    let strength = isLongEnough ? strengthOf(code) : 0;
    if (!strength) return undefined;
    if (matchAt(ANNOUNCED, text, start))
      strength = Math.min(0.98, strength + (/\d/.test(code) || code.length === 6 ? 0.5 : 0.2));
    return {
      type: "confirmation-code",
      start,
      end: start + code.length,
      key: squeeze(code).toUpperCase(),
      strength,
      text: code,
    };
  });
}

const parseLabel = labelParser((text) => squeeze(text).toUpperCase());

export const confirmationCode: Annotator<CodeMention> = {
  isPersonal: true,
  identifies: true,
  mailData: "whole",
  find,
  read: ({ text }) => ({ value: text }),
  couldMean: ({ key }, label) => key === parseLabel(label),
  same: (value, label) => parseLabel(value) === parseLabel(label),
};
