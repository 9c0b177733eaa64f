import { anyOf } from "../locale/words.ts";
import { sum } from "../util/collections.ts";
import { squeeze } from "../util/squeeze.ts";
import { LETTER, labelParser, matchAt, scan } from "../util/text.ts";
import type { Annotator, Mention } from "./types.ts";

const weighed = (digits: string, weights: number[]) =>
  sum([...digits].entries(), ([at, digit]) => Number(digit) * weights[at % weights.length]!);
const toTen = (total: number) => (10 - (total % 10)) % 10;
const gs1 = (digits: string) => toTen(weighed([...digits].reverse().join(""), [3, 1]));

/** The carriers' shapes, which capture what is checked and the check digit. Digits alone pass by chance one time in ten. */
const CARRIERS: Record<string, { shape: RegExp; strength: number; check?: (serial: string) => number }> = {
  ups: {
    shape: /^1Z([A-Z\d]{15})(\d)$/,
    strength: 0.98,
    check: (serial) =>
      toTen(
        weighed(
          serial.replace(/[A-Z]/g, (letter) => String((letter.charCodeAt(0) - 3) % 10)),
          [1, 2],
        ),
      ),
  },
  universalPostalUnion: {
    shape: /^[A-Z]{2}(\d{8})(\d)[A-Z]{2}$/,
    strength: 0.98,
    check: (serial) => [5, 0, 9, 8, 7, 6, 5, 4, 3, 2, 1][weighed(serial, [8, 6, 4, 2, 3, 5, 9, 7]) % 11]!,
  },
  usps: { shape: /^(?:420\d{5}(?:\d{4})??)?(9[1-5]\d{19}(?:\d{4})?)(\d)$/, strength: 0.95, check: gs1 },
  shippingContainer: { shape: /^(\d{19})(\d)$/, strength: 0.8, check: gs1 },
  fedexExpress: { shape: /^(\d{11})(\d)$/, strength: 0.6, check: (serial) => (weighed(serial, [3, 1, 7]) % 11) % 10 },
  fedexGround: { shape: /^(?:96\d{5})?(\d{14})(\d)$/, strength: 0.6, check: gs1 },
  dhlParcel: { shape: /^(\d{11})(\d)$/, strength: 0.6, check: (serial) => toTen(weighed(serial, [4, 9])) },
  dhlExpress: { shape: /^(\d{9})(\d)$/, strength: 0.45, check: (serial) => Number(serial) % 7 },
  byPrefix: { shape: /^(?:TB[ACM]\d{12}|J?JD\d{16,20}|3S[A-Z]{1,4}\d{6,11})$/, strength: 0.9 },
};
const MIN_LENGTH = 8;
const MIN_DIGITS = 6;
const MAX_LENGTH = 34;
/** A code, or groups as labels print them: `1Z 999 AA1 01 2345 6784`, `RR 123 456 785 GB`. */
const CODE = new RegExp(
  `(?<![${LETTER}\\d+$£€]|\\d[.,-])[A-Z\\d]{2,34}(?:[ -][A-Z\\d]{1,9}){0,9}(?![${LETTER}\\d@]|[.,:]\\d)`,
  "y",
);
const CUE = `${anyOf("cues", "tracking")}(?:[ -]?${anyOf("cues", "number")})?(?: ${anyOf("cues", "is")})?`;
const ANNOUNCED = new RegExp(`(?<=${CUE} ?[.:#]{0,2} ?#?)`, "iy");

/** How sure a carrier's shape and check digit make the code. A mistyped digit leaves the telling shapes some of that. */
function strengthOf(code: string): number {
  const strengths = Object.values(CARRIERS).map(({ shape, strength, check }) => {
    const [whole, serial = "", digit] = shape.exec(code) ?? [];
    return !whole ? 0 : !check || check(serial) === Number(digit) ? strength : strength > 0.9 ? 0.55 : 0;
  });
  return Math.max(...strengths);
}

function mentionAt(text: string, start: number, written: string): Mention | undefined {
  const announced = matchAt(ANNOUNCED, text, start) !== null;
  // The groups may run on into the next word or number, so the longest run that a carrier knows is taken.
  const groups = written.split(" ");
  const runs = groups.map((_, dropped) => groups.slice(0, groups.length - dropped).join(" "));
  const isEvenlyGrouped = /^\d{3,4}(?: \d{2,4}){2,}$/.test(written);
  const run =
    runs.find((each) => strengthOf(keyOf(each)) > (each === groups[0] || each === written ? 0 : 0.9)) ??
    (isEvenlyGrouped ? written : groups[0]!);
  const key = keyOf(run);
  if (
    key.length < MIN_LENGTH ||
    key.length > MAX_LENGTH ||
    key.replace(/\D/g, "").length < MIN_DIGITS ||
    /^\d{4}-\d\d-\d\d$/.test(run)
  )
    return undefined;
  const strength = Math.min(0.98, (strengthOf(key) || 0.2) + (announced ? 0.6 : 0));
  return { type: "tracking-number", start, end: start + run.length, key, strength };
}

function find(text: string): Mention[] {
  if (!/\d{3}/.test(text)) return [];
  return scan(text, /[A-Z\d]{2,}/g, ({ index }) => {
    const written = matchAt(CODE, text, index)?.[0];
    return written === undefined ? undefined : mentionAt(text, index, written);
  });
}

const keyOf = (text: string) => squeeze(text).toUpperCase();
const parseLabel = labelParser(keyOf);

export const trackingNumber: Annotator = {
  isPersonal: true,
  identifies: true,
  definesKind: true,
  mailData: "whole",
  find,
  read: ({ key }) => ({ value: key }),
  couldMean: ({ key }, label) => key === parseLabel(label),
  same: (value, label) => value === parseLabel(label),
};
