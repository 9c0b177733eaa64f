import { matchAt } from "../util/text.ts";

export interface Zone {
  end: number;
  /** `Z` or `+01:00`. */
  offset: string;
  /** Written as `EDT` or `UTC`, without a number. */
  isNamed: boolean;
}

/** Hours from UTC. Names that several zones share, such as `CST`, `IST` and `BST`, are left out. */
const NAMED = new Map(
  Object.entries({
    ...{ UTC: 0, GMT: 0, WET: 0, WEST: 1, CET: 1, MEZ: 1, CEST: 2, MESZ: 2, EET: 2, EEST: 3, MSK: 3 },
    ...{ EDT: -4, EST: -5, CDT: -5, MDT: -6, MST: -7, PDT: -7, PST: -8, BRT: -3 },
    ...{ SGT: 8, HKT: 8, AWST: 8, JST: 9, KST: 9, AEST: 10, AEDT: 11, NZST: 12, NZDT: 13 },
  }),
);
const AFTER_NAME = / ?(\()?(?:GMT|UTC) ?([-+−])(1[0-4]|0?\d)(?::?([0-5]\d))?(?![\d:])/y;
const GLUED = /()([-+−])(0\d|1[0-4]):?([0-5]\d)(?![\d:])/y;
const SPACED = / ()([-+−])(0\d|1[0-4]):?(00|30|45)(?![\d:])/y;
const IS_NO_RANGE = / ?\+| -0\d{3}/y;
const NAME = /Z\b| (\()?([A-Z]{3,4})\b/y;

/** The zone after a time. Outside a timestamp, `10:00-12:00` is a range and no offset. */
export function zoneAt(text: string, position: number, isTimestamp: boolean): Zone | undefined {
  const endOf = (match: RegExpExecArray, end = position + match[0].length) =>
    end + Number(Boolean(match[1]) && text[end] === ")");
  const signed = isTimestamp || matchAt(IS_NO_RANGE, text, position);
  const match =
    matchAt(AFTER_NAME, text, position) ??
    (signed ? (matchAt(GLUED, text, position) ?? matchAt(SPACED, text, position)) : null);
  if (match)
    return {
      end: endOf(match),
      offset: `${match[2] === "+" ? "+" : "-"}${match[3]!.padStart(2, "0")}:${match[4] ?? "00"}`,
      isNamed: false,
    };
  const name = matchAt(NAME, text, position);
  const hours = name && NAMED.get(name[2] ?? "UTC");
  if (!name || typeof hours !== "number") return undefined;
  const offset = hours ? `${hours < 0 ? "-" : "+"}${String(Math.abs(hours)).padStart(2, "0")}:00` : "Z";
  return { end: endOf(name), offset, isNamed: name[2] !== undefined };
}
