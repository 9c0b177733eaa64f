import { anyOf } from "../locale/words.ts";
import { DIGIT, LETTER, labelParser, matchAt, scan, strongest, WORD_START, wordSet } from "../util/text.ts";
import type { Annotator, Mention } from "./types.ts";

/** The larger airlines, past and present. Any other code is read too, as a weak mention. */
const AIRLINES =
  wordSet(`3K 3U 4O 4U 4Y 4Z 5J 6E 7C 8M 9C 9W A3 A5 AA AB AC AD AF AH AI AK AM AR AS AT AV AY AZ B6 BA BE BG BI BJ BR
  BT BW BX BY CA CI CM CX CZ D7 D8 DE DL DS DT DY EC EI EK EN ET EW EY F8 F9 FA FB FD FI FJ FM FR FZ G3 G4 G9 GA GF GK GQ H2 HA HG
  HM HO HU HV HX HY I2 IB IG IX J2 J9 JA JJ JL JP JQ JT JU JX KA KC KE KL KM KP KQ KU LA LG LH LJ LM LO LS LX LY ME MF MH MI MK MM
  MS MT MU MX N0 NH NK NT NZ OA OD OG OK OR OS OU OZ PC PD PG PK PR PS PX QF QG QP QR QS QZ RJ RK RO S4 S7 SA SB SC SG SK SL SN SQ
  SU SV SY TB TF TG TK TN TO TP TR TS TU TW TX U2 U6 UA UK UL UO US UU UX V7 VA VB VF VJ VL VN VS VX VY W4 W6 W9 WB WF WK WN WS WY
  X3 XQ XY Y4 YW Z2 ZB ZH ZL`);
/** Airlines that print their three-letter ICAO code on tickets. */
const LONG_CODES = "EZY|EJU|EZS|RYR|WZZ|TOM|EXS|BAW|DLH|AFR|KLM|SAS|UAL|AAL|DAL|SWA";
/** Airlines that print their name before the number, with their code. */
const NAMED = new Map(
  `Aer Lingus EI|Aeromexico AM|Air Canada AC|Air France AF|Alaska AS|Allegiant G4|American AA|British Airways BA|Delta DL
Emirates EK|Frontier F9|Hawaiian HA|Iberia IB|Icelandair FI|JetBlue B6|Lufthansa LH|Qantas QF|Southwest WN|Spirit NK|United UA
Virgin Atlantic VS|WestJet WS`
    .split(/[|\n]/)
    .map((airline) => [airline.slice(0, -3).toLowerCase(), airline.slice(-2)]),
);
const AFTER_NAME = new RegExp(`(?<=${WORD_START}((${[...NAMED.keys()].join("|")})(?: air ?lines| airways)? #?))`, "iy");
const EVERYDAY = wordSet("AM AS AT BE BY DE EN ET LA ME OK OR TO UK US CA");

const DESIGNATOR = new RegExp(
  `(?<![${LETTER}\\d]|\\d[.,:])(?:(${LONG_CODES}|[A-Z][A-Z\\d]|\\d[A-Z])([ -]?))?(\\d{1,4})((?<=\\d{3})[A-Z])?(?![${LETTER}\\d%]|[.,:]\\d)`,
  "g",
);
const ANNOUNCED = new RegExp(
  `(?<=${WORD_START}${anyOf("cues", "flight")}(?: ?${anyOf("cues", "number")})?[.:]{0,2} ?#?)`,
  "iy",
);
const AFTER_WORD = new RegExp(`(?<=[${LETTER}º°][.:]? #?|# ?)`, "y");
const NO_FLIGHT = /^(?:20[1-3]\d|7\d7)$/;
const AIRCRAFT = /^(?:A[23]\d\d|B7\d\d|E1\d\d|Q400)$/;

function mentionAt(text: string, match: RegExpExecArray): Mention | undefined {
  const { index: start, 0: written, 1: airline = "", 2: gap, 3: digits = "", 4: suffix = "" } = match;
  const end = start + written.length;
  const announced = matchAt(ANNOUNCED, text, start) !== null;
  const named = !airline && !suffix && matchAt(AFTER_NAME, text, start);
  if (named && Number(digits)) {
    const key = NAMED.get(named[2]!.toLowerCase())! + Number(digits);
    // "© United 2026" and "United 787" are no flights, and only their place can tell.
    return {
      type: "flight-number",
      start: start - named[1]!.length,
      end,
      key,
      strength: NO_FLIGHT.test(digits) ? 0.3 : 0.7,
    };
  }
  let strength: number;
  if (!airline) {
    const fillsCell = (text[start - 1] ?? "\t") === "\t" && (text[end] ?? "\t") === "\t";
    if (suffix || !(fillsCell || matchAt(AFTER_WORD, text, start)) || matchAt(/[-/]\d/y, text, end)) return undefined;
    // "Flight 1:" and "Flight 2 of 3" count the legs.
    if (announced && digits.length === 1) return undefined;
    strength = announced ? 0.45 : 0.05;
  } else if (announced) strength = 0.97;
  else if (AIRCRAFT.test(written) || (!gap && DIGIT.test(airline) && digits.length === 1)) strength = 0.1;
  else if (airline.length === 2 && !AIRLINES.has(airline)) strength = 0.3;
  else if (gap && EVERYDAY.has(airline)) strength = 0.4;
  else strength = digits.length > 1 ? 0.85 : 0.55;
  return Number(digits)
    ? { type: "flight-number", start, end, key: airline + Number(digits) + suffix, strength }
    : undefined;
}

function find(text: string): Mention[] {
  return DIGIT.test(text) ? scan(text, DESIGNATOR, (match) => mentionAt(text, match)) : [];
}

const parseLabel = labelParser((text) =>
  /^\d+$/.test(text) ? String(Number(text)) : strongest(find(text.toUpperCase()))?.key,
);

/** A label of digits alone leaves the airline open. */
function matches(key: string | undefined, label: unknown): boolean {
  const wanted = parseLabel(label);
  if (!key || !wanted) return false;
  return key === wanted || (/^\d+$/.test(wanted) && !/^\d+$/.test(key) && key.slice(2) === wanted);
}

export const flightNumber: Annotator = {
  definesKind: true,
  mailData: "whole",
  readsLines: true,
  find,
  read: ({ key }) => ({ value: key }),
  couldMean: ({ key }, label) => matches(key, label),
  same: (value, label) => matches(parseLabel(value), label),
};
