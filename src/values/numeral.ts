import { anyOf, wordsFor } from "../locale/words.ts";
import { LETTER, majority, matchAt } from "../util/text.ts";

/** A written number's value where a point marks decimals, and where a comma does. One may be impossible. */
export interface Numeral {
  point?: number;
  comma?: number;
  /** What `k` or `million` multiplies it by; already applied. */
  scale: number;
  end: number;
}

const MAX_DIGITS = 15;
const FRACTIONS: Record<string, number> = { "½": 1 / 2, "¼": 1 / 4, "¾": 3 / 4, "⅓": 1 / 3, "⅔": 2 / 3, "⅛": 1 / 8 };
const FACTORS = { thousand: 1e3, lakh: 1e5, million: 1e6, crore: 1e7, billion: 1e9 };
const SCALES = new Map<string, number>([
  ["万", 1e4],
  ["萬", 1e4],
]);
for (const [name, factor] of Object.entries(FACTORS))
  for (const word of wordsFor("scales", name as keyof typeof FACTORS)) SCALES.set(word, factor);

/** Where a numeral may start. It takes in the whole run, so that a scan never starts inside one. */
export const NUMERAL_START = /(?:(?<![\w.,)])\.)?\d+(?:[.,]\d+)*|[½¼¾⅓⅔⅛]/g;
const FRACTION = /(?:(\d{1,3})[ -]?)?([½¼¾⅓⅔⅛])|(?<!\/)(?:(\d{1,3})[ -])?([1-3])[/⁄]([2348])(?![\d/])/y;
const DIGITS = /[1-9]\d{0,2}(?:[ '’\u00a0\u202f]\d{3}){1,4}(?:[.,]\d{1,2})?(?![.,:]?\d)|\.?\d+(?:[.,]\d+)*/y;
const WITH_POINT = /^(?:\d*|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?$/;
const WITH_COMMA = /^(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?$/;
const NEXT_WORD = new RegExp(` ?([${LETTER}]{1,10}(?![${LETTER}\\d²³])|[万萬])`, "y");
/** After a bare number these are more often metres, miles or credits. */
const SCALES_OF_MONEY = /^(m|mn|mi|cr)$/;
const RANGE_WORD = new RegExp(` ?[-–—~〜] ?| ${anyOf("range", "to")} `, "iy");
const AND = new RegExp(` ${anyOf("range", "and")} `, "iy");
const BETWEEN = new RegExp(`(?<=\\b${anyOf("range", "between")} \\S{0,4} ?)`, "iy");

/** Reads `1,299`, `1 299,50`, `1'299`, `12,34,567`, `1 1/2` or `45k` at a position. */
export function numeralAt(text: string, position: number, isMoney = false): Numeral | undefined {
  const fraction = isMoney ? null : matchAt(FRACTION, text, position);
  const part = fraction && (FRACTIONS[fraction[2] ?? ""] ?? Number(fraction[4]) / Number(fraction[5]));
  if (part && part < 1) {
    const value = Number(fraction[1] ?? fraction[3] ?? 0) + part;
    return { point: value, comma: value, scale: 1, end: position + fraction[0].length };
  }
  const written = matchAt(DIGITS, text, position)?.[0];
  const numeral = written && parseDigits(written, position + written.length);
  if (!numeral) return undefined;
  const next = matchAt(NEXT_WORD, text, numeral.end);
  const word = next?.[1]?.toLowerCase() ?? "";
  const scale = SCALES.get(word);
  if (!scale || (!isMoney && SCALES_OF_MONEY.test(word))) return numeral;
  return { ...scaled(numeral, scale), end: numeral.end + next![0].length };
}

function parseDigits(written: string, end: number): Numeral | undefined {
  if (written.length > MAX_DIGITS && written.replace(/\D/g, "").length > MAX_DIGITS) return undefined;
  if (!/\D/.test(written)) return { point: Number(written), comma: Number(written), scale: 1, end };
  const digits = written.replace(/[^\d.,]/g, "");
  const point = WITH_POINT.test(digits) ? Number(digits.replaceAll(",", "")) : undefined;
  const comma = WITH_COMMA.test(digits) ? Number(digits.replaceAll(".", "").replace(",", ".")) : undefined;
  return point === undefined && comma === undefined ? undefined : { point, comma, scale: 1, end };
}

export function scaled(numeral: Numeral, factor: number): Numeral {
  const times = (value?: number) =>
    value === undefined ? undefined : Number((value * factor).toPrecision(MAX_DIGITS));
  return { ...numeral, point: times(numeral.point), comma: times(numeral.comma), scale: Math.abs(factor) };
}

/** The likelier reading, where no more is known: three digits after a separator are thousands. */
export function likely({ point, comma }: Numeral): number {
  return Math.abs(comma ?? 0) > Math.abs(point ?? 0) ? comma! : (point ?? comma!);
}

export function isAmbiguous({ point, comma }: Numeral): boolean {
  return point !== undefined && comma !== undefined && point !== comma;
}

export function allows(numeral: Numeral, value: number): boolean {
  return numeral.point === value || numeral.comma === value;
}

/** Where the second half of a range would start, given the span of the first. */
export function afterRangeWord(text: string, start: number, end: number): number | undefined {
  const word = matchAt(RANGE_WORD, text, end) ?? (matchAt(BETWEEN, text, start) && matchAt(AND, text, end));
  return word ? end + word[0].length : undefined;
}

/** The two ends, if they make a range. In `45–55k` the scale belongs to both. */
export function asRange(low: Numeral, high: Numeral): [Numeral, Numeral] | undefined {
  const shared = low.scale === 1 && likely(low) * high.scale <= likely(high) ? scaled(low, high.scale) : low;
  return likely(shared) <= likely(high) ? [shared, high] : undefined;
}

/** Whether a column's numerals use a decimal comma. Labels decide; else the numerals with only one reading. */
export function learnDecimalComma(samples: { numeral: Numeral; labelled?: number }[]): { decimalComma?: boolean } {
  const vote = (byPoint: boolean, byComma: boolean) => (byPoint === byComma ? undefined : byComma);
  const decimalComma =
    majority(
      samples.map(({ numeral, labelled = NaN }) => vote(numeral.point === labelled, numeral.comma === labelled)),
    ) ?? majority(samples.map(({ numeral }) => vote(numeral.point !== undefined, numeral.comma !== undefined)));
  return decimalComma === undefined ? {} : { decimalComma };
}
