import { anyOf } from "../locale/words.ts";
import { sum } from "../util/collections.ts";
import { majority, matchAt, scan, WORD_START } from "../util/text.ts";
import { scaleAt } from "./scale.ts";

/** A written number's value where a point marks decimals, and where a comma does. One may be impossible. */
export interface Numeral {
  point?: number;
  comma?: number;
  /** What `k` or `million` multiplies it by; already applied. */
  scale: number;
  end: number;
  /** What follows may be a scale, or not. */
  isDoubtful?: boolean;
}

const MAX_DIGITS = 15;
const MAX_GROUPS = 6;
const FRACTIONS: Record<string, number> = { "½": 1 / 2, "¼": 1 / 4, "¾": 3 / 4, "⅓": 1 / 3, "⅔": 2 / 3, "⅛": 1 / 8 };

/** Where a numeral may start. It takes in the whole run, so that a scan never starts inside one. */
export const NUMERAL_START = /\d+(?:[.,]\d+)*|[½¼¾⅓⅔⅛]|\.\d(?<![\w.,)]..)\d*(?:[.,]\d+)*/g;
const HAS_NUMERAL = /[\d¼-¾⅓-⅛]/;
const FRACTION = /(?:(\d{1,3})[ -]?)?([½¼¾⅓⅔⅛])|(?<!\/)(?:(\d{1,3})[ -])?([1-3])[/⁄]([2348])(?![\d/])/y;
const DIGITS = /[1-9]\d{0,2}(?:[ '’\u00a0\u202f]\d{3}){1,4}(?:[.,]\d{1,2})?(?![.,:]?\d)|\.?\d+(?:[.,]\d+)*/y;
const WITH_POINT = /^(?:\d*|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?$/;
const WITH_COMMA = /^(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?$/;
const AFTER_WHOLE_WORD = /(?<=[^\d ]{2}) /y;
const RANGE_WORD = new RegExp(` ?[-–—~〜至到] ?| (?:${anyOf("range", "to")}|${anyOf("range", "or")}) `, "iy");
const AND = new RegExp(` ${anyOf("range", "and")} `, "iy");
const BETWEEN = new RegExp(`(?<=${WORD_START}${anyOf("range", "between")} \\S{0,4} ?)`, "iy");

/** Tries `readAt` at each numeral. Most lines have none, which the simpler pattern tells much sooner. */
export function scanNumerals<M extends { end: number }>(
  text: string,
  readAt: (position: number, floor: number) => M | undefined,
): M[] {
  return HAS_NUMERAL.test(text) ? scan(text, NUMERAL_START, ({ index }, floor) => readAt(index, floor)) : [];
}

/** Reads `1,299`, `1 299,50`, `1'299`, `12,34,567`, `1 1/2` or `45k` at a position. */
export function numeralAt(text: string, position: number, language?: string, isMoney = false): Numeral | undefined {
  const fraction = isMoney ? null : matchAt(FRACTION, text, position);
  const part = fraction && (FRACTIONS[fraction[2] ?? ""] ?? Number(fraction[4]) / Number(fraction[5]));
  const numeral =
    part && part < 1
      ? exactly(Number(fraction[1] ?? fraction[3] ?? 0) + part, position + fraction[0].length)
      : digitsAt(text, position);
  return numeral && withScales(text, numeral, isMoney, language);
}

export const exactly = (value: number, end = 0): Numeral => ({ point: value, comma: value, scale: 1, end });

function digitsAt(text: string, position: number): Numeral | undefined {
  const written = matchAt(DIGITS, text, position)?.[0];
  return written ? parseDigits(written, position + written.length) : undefined;
}

/** Takes in a scale word, and the smaller groups that follow it: `1億2,800万`, `3千5百万`, `2 crore 50 lakh`. */
function withScales(text: string, first: Numeral, isMoney: boolean, language?: string): Numeral {
  let scale = scaleAt(text, first.end, isMoney, language);
  if (!scale) return first;
  const alone = { ...scaled(first, scale.factor), end: scale.end, isDoubtful: scale.isDoubtful };
  const groups = [{ value: likely(alone), factor: scale.factor }];
  let end = scale.end;
  const isEastAsian = text[end - 1]! >= "\u3000";
  while (groups.length < MAX_GROUPS && (isEastAsian || matchAt(AFTER_WHOLE_WORD, text, end))) {
    const next = digitsAt(text, text[end] === " " ? end + 1 : end);
    scale = scaleAt(text, next?.end ?? end, isMoney, language);
    const { factor } = groups.at(-1)!;
    if (!scale) {
      // `9万8000`, but not `9万 3件`.
      if (next && isEastAsian && likely(next) < factor && (text[end] !== " " || likely(next) >= 100)) {
        groups.push({ value: likely(next), factor: 1 });
        end = next.end;
      }
      break;
    }
    const larger = groups.findLastIndex((group) => group.factor > scale!.factor) + 1;
    if (scale.factor === factor || (isEastAsian || !next ? larger === groups.length && !next : larger < groups.length))
      break;
    const value = (next ? likely(next) : 0) + sum(groups.splice(larger), (group) => group.value);
    groups.push({ value: value * scale.factor, factor: scale.factor });
    end = scale.end;
  }
  if (end === alone.end) return alone;
  // In speech the last scale is left out: `1万5` is 15,000 and `1억 2천` 120 million.
  const isDoubtful =
    isEastAsian && groups.length > 1 && groups[1]!.value * 1000 < groups[0]!.factor && groups[1]!.factor < 1e4;
  return {
    ...exactly(
      sum(groups, ({ value }) => value),
      end,
    ),
    scale: groups[0]!.factor,
    isDoubtful,
  };
}

function parseDigits(written: string, end: number): Numeral | undefined {
  if (written.length > MAX_DIGITS && written.replace(/\D/g, "").length > MAX_DIGITS) return undefined;
  if (!/\D/.test(written)) return exactly(Number(written), end);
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
