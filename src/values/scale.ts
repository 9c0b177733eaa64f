// Words that multiply a number: `45k`, `1,2 Mio.`, `2 crore`, `1億2,800万`.
import { Lexicon, sensesOf } from "../locale/lexicon.ts";
import { matchAt } from "../util/text.ts";
import { unitAt } from "./units.ts";

export interface Scale {
  factor: number;
  end: number;
  /** `3B` may be billions, or a flat. */
  isDoubtful?: boolean;
}

const SCALES = new Lexicon(() => sensesOf("scales"));
const TRILLION = 1e12;
/** As in `120 m²`, `2b4`, `$5 T-shirt`, `$90 B&B` and the sizes of `S $20 M $22`. */
const IS_NO_WORD = /[²³]|(?<=[A-Za-z])\d|(?<= [A-Za-z])(?:[-&][A-Za-z]|:? [$£€])/y;

/** The scale word after a number. Beside a currency nearly any counts; after a bare number `m` is more often metres. */
export function scaleAt(text: string, position: number, isMoney: boolean, language?: string): Scale | undefined {
  const start = text[position] === " " ? position + 1 : position;
  const term = SCALES.at(text, start, language);
  if (!term || matchAt(IS_NO_WORD, text, term.end)) return undefined;
  const word = text.slice(start, term.end);
  const factor = Number(term.value);
  // `1.2B` on a Spanish page may be written in English, and so be a thousand times less.
  const isDoubtful =
    factor >= TRILLION && term.all.some(({ language, value }) => language === "en" && value !== term.value);
  const scale = { factor, end: term.end, isDoubtful };
  const unit = unitAt(text, position, language);
  const unitEnd = unit && !unit.isForeign ? unit.end : 0;
  if (unitEnd > term.end) return undefined;
  // Only rupees come in lakhs.
  if (/^l$/i.test(word) && !/₹|\b(?:Rs|INR)/.test(text.slice(Math.max(0, position - 16), position))) return undefined;
  if (isMoney || /^k$/i.test(word)) return scale;

  const hasDecimals = /\d[.,]\d\d?$/.test(text.slice(Math.max(0, position - 4), position));
  const isGlued = start === position;
  if (word === "M") return isGlued || hasDecimals ? scale : undefined;
  if (word.length < 5 && (unitEnd === term.end || factor >= TRILLION)) return undefined;
  if (/^[A-Za-z]$/.test(word))
    return hasDecimals || (isGlued && word === "B")
      ? { ...scale, isDoubtful: isDoubtful || !hasDecimals || !isGlued }
      : undefined;
  const mayBeOtherWord = /^cr$/i.test(word) || (term.isForeign && language !== undefined && word.length < 5);
  return mayBeOtherWord && !hasDecimals ? undefined : scale;
}
