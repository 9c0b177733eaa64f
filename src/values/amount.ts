// One amount with its currency: `$5`, `1.299,00 €`, `19€99`, `89¢`, `5 руб. 50 коп.`
import { Lexicon, sensesOf } from "../locale/lexicon.ts";
import { anyOf } from "../locale/words.ts";
import { LETTER, matchAt, SPACED_LETTER, WORD_END } from "../util/text.ts";
import { codesOf, type Sign, signAt, signBefore } from "./currency-signs.ts";
import { exactly, likely, type Numeral, numeralAt, scaled } from "./numeral.ts";
import type { Context } from "./types.ts";
import { unitAt } from "./units.ts";

export interface Amount {
  start: number;
  end: number;
  numeral: Numeral;
  sign?: Sign;
  /** A word clings to it that may be a scale. */
  isPartial?: boolean;
}

const CENTS = new Lexicon(() => sensesOf("cents"));
const GAP_BEFORE = new RegExp(`(?<=((?:(?<=[${SPACED_LETTER}])\\.)? ?([-−]?)))`, "y");
const GAP_AFTER = new RegExp(`(?:(?<=[${SPACED_LETTER}])\\.)?(?: de | d['’]| ?)`, "y");
const CENTS_AFTER_SIGN = /(?:(?<=\d[€$])|(?<=€)[.,])(\d\d)(?![.,]?\d)/y;
const CENTS_FOLLOW = new RegExp(`\\.? (?:${anyOf("range", "and")} )?(\\d\\d?)`, "iy");
const BEFORE_NEXT_NUMBER = /\d{1,3}(?= [1-9]\d\d(?![.,]\d| 000))/y;
const NO_CENTS = /[.,:][-–]{1,2}(?!\d)/y;
const HARMLESS = `(?!${anyOf("rate", "remarks")}${WORD_END})`;
/** Prices have two decimals or none, so these are more likely scales that no table holds: `$2Q`, `$1.4 zillion`. */
const UNKNOWN_SCALE = new RegExp(
  `(?<![.,]\\d\\d)${HARMLESS}[${LETTER}]{1,3}${WORD_END}|(?<=\\d[.,]\\d) ${HARMLESS}[${SPACED_LETTER}]`,
  "iy",
);
/** Cents that were set in small type, or a count: `$12 99`, `12 99 €`. */
const LOOSE_CENTS = new RegExp(
  `(?<![.,]\\d\\d?) \\d\\d(?:\\t|$| ?/\\D| (?:${anyOf("rate", "remarks")}|${anyOf("rate", "per")})${WORD_END})`,
  "iy",
);
const AFTER_LOOSE_UNITS = /(?<=(?:^|\t|: )\d{1,4} )\d\d(?![\d.,])/y;
const WORD_BETWEEN = new RegExp(`(?<=\\d[.,]\\d\\d?) ?[${SPACED_LETTER}]{2,14}\\.? `, "y");

/** The amount whose digits start at a position. Nothing before `floor` belongs to it. */
export function amountAt(text: string, position: number, floor: number, context: Context): Amount | undefined {
  const [, gap = "", minus] = matchAt(GAP_BEFORE, text, position)!;
  const lead = signBefore(text, position - gap.length, context);
  const before = lead && lead.start >= floor ? lead : undefined;
  // Those who write `$` or `£` in front do not group with spaces: `$5 100 sold` is five dollars.
  const first =
    before && /^[$£]$/.test(text.slice(before.start, position)) ? matchAt(BEFORE_NEXT_NUMBER, text, position) : null;
  const numeral = first
    ? exactly(Number(first[0]), position + first[0].length)
    : numeralAt(text, position, context.language, true);
  if (!numeral) return undefined;
  const end = numeral.end + (matchAt(NO_CENTS, text, numeral.end)?.[0].length ?? 0);
  if (!before)
    return beforeSign(text, position, end, numeral, context) ?? withoutSign(text, position, end, numeral, context);

  // In `CAD $20` and `$20 CAD` the code says what the sign means.
  const isShared = before.codes.length > 1;
  const ahead = isShared ? signBefore(text, before.start - Number(text[before.start - 1] === " "), context) : undefined;
  const code = ahead?.isCode && ahead.start >= floor && before.codes.includes(ahead.codes[0]!) ? ahead : undefined;
  const behind = before.isCode ? undefined : signAt(text, end + Number(text[end] === " "), context);
  const named = behind?.isCode ? behind : undefined;
  // Only rupees come in crores: `$12.10 CR` is a credit.
  const isCredit = numeral.scale === 1e7 && /[$£€]/.test(text[before.start]!);
  return {
    start: (code ?? before).start,
    end: named?.end ?? end,
    numeral: minus ? scaled(numeral, -1) : numeral,
    sign: named ?? code ?? before,
    isPartial:
      numeral.isDoubtful ||
      isCredit ||
      (!behind &&
        numeral.scale === 1 &&
        (matchAt(UNKNOWN_SCALE, text, end) ?? matchAt(LOOSE_CENTS, text, end)) !== null),
  };
}

function signAfter(text: string, end: number, context: Context): Sign | undefined {
  return signAt(text, end + matchAt(GAP_AFTER, text, end)![0].length, context);
}

function beforeSign(text: string, start: number, end: number, numeral: Numeral, context: Context): Amount | undefined {
  const sign = signAfter(text, end, context);
  if (!sign || signLeadsNext(text, sign, numeral, context)) return undefined;
  const glued = matchAt(CENTS_AFTER_SIGN, text, sign.end);
  const spelt = matchAt(CENTS_FOLLOW, text, sign.end);
  const centsEnd = glued
    ? sign.end + glued[0].length
    : spelt && centsAt(text, sign.end + spelt[0].length, context)?.end;
  if (!centsEnd)
    return {
      start,
      end: sign.end,
      numeral,
      sign,
      isPartial:
        numeral.isDoubtful ||
        (matchAt(/\d[角毛]/y, text, sign.end) ?? matchAt(AFTER_LOOSE_UNITS, text, start)) !== null,
    };
  const value = Number(`${Math.trunc(likely(numeral))}.${(glued ?? spelt)![1]!.padStart(2, "0")}`);
  return { start, end: centsEnd, numeral: exactly(value, numeral.end), sign };
}

function withoutSign(text: string, start: number, end: number, scaledUp: Numeral, context: Context): Amount {
  const numeral = scaledUp.scale === 1 ? scaledUp : numeralAt(text, start, context.language)!;
  const cents = numeral.scale === 1 && likely(numeral) < 1000 ? centsAt(text, numeral.end, context) : undefined;
  // `720p` is no price.
  if (cents && (likely(numeral) < 100 || !/[a-z]/i.test(text.slice(numeral.end, cents.end))))
    return { start, end: cents.end, numeral: { ...scaled(numeral, 0.01), scale: 1 }, sign: cents };
  // In `1,2 zillion €` the word may be a scale.
  const word = numeral.scale === 1 && !unitAt(text, end, context.language) ? matchAt(WORD_BETWEEN, text, end) : null;
  const sign = word && signAt(text, end + word[0].length, context);
  if (sign && !matchAt(/\.? ?\d/y, text, sign.end)) return { start, end: sign.end, numeral, sign, isPartial: true };
  return { start, end: numeral === scaledUp ? end : numeral.end, numeral, isPartial: numeral.isDoubtful };
}

/** A single letter counts only where it clings to the number, and in lower case. */
function centsAt(text: string, position: number, { language }: Context): Sign | undefined {
  const term = CENTS.at(text, position + Number(text[position] === " "), language);
  if (!term || (term.end - term.start === 1 && !/^[a-z]$|¢/.test(text.slice(position, term.end)))) return undefined;
  return { start: term.start, end: term.end, codes: codesOf(term.value) };
}

/** In `2 $30` and `3 EUR 45.00` the sign belongs to the amount after it; in `12 € 15 €` it does not. */
function signLeadsNext(text: string, sign: Sign, numeral: Numeral, context: Context): boolean {
  const gap = text[sign.start - 1] === " " ? matchAt(/(?:\.? )?(?=\d)/y, text, sign.end) : null;
  const next = gap && numeralAt(text, sign.end + gap[0].length, context.language, true);
  if (!next) return false;
  if (gap[0] === "" || /[$£]/.test(text[sign.end - 1]!)) return true;
  const nextHasSeparator = /[.,]/.test(text.slice(sign.end + gap[0].length, next.end));
  return numeral.point === numeral.comma && nextHasSeparator && !signAfter(text, next.end, context);
}
