import { labelParser, scan } from "../util/text.ts";
import type { Annotator, Mention } from "./types.ts";

export interface EmailMention extends Mention {
  text: string;
}

// Anchored at the `@`, so that a long word is not scanned once for each of its letters.
const ADDRESS = /@(?<=(?<![\p{L}\d_%+-])([\p{L}\d_][\p{L}\d_.%+'-]{0,63})@)(?:[\p{L}\d-]{1,63}\.){1,8}\p{L}{2,24}/gu;
const IMAGE = /\.(?:png|jpe?g|gif|webp|svg)$/i;

function find(text: string): EmailMention[] {
  if (!text.includes("@")) return [];
  return scan(text, ADDRESS, (match, floor) => {
    const [start, end] = [match.index - match[1]!.length, match.index + match[0].length];
    const address = text.slice(start, end);
    if (start < floor || IMAGE.test(address)) return undefined;
    return { type: "email", start, end, key: address.toLowerCase(), strength: 0.98, text: address };
  });
}

const parseLabel = labelParser((text) => find(text)[0]?.key ?? text.toLowerCase());

export const email: Annotator<EmailMention> = {
  isPersonal: true,
  mailData: "whole",
  find,
  read: ({ text }) => ({ value: text }),
  couldMean: ({ key }, label) => key === parseLabel(label),
  same: (value, label) => parseLabel(value) === parseLabel(label),
};
