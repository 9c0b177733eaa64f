// The names of firms, cut out of sentences such as "Your receipt from Finch & Co" and out of a sender's name.
import { anyOf } from "../locale/words.ts";
import { squeeze } from "../util/squeeze.ts";
import { labelParser, lazy, matchAt, scan } from "../util/text.ts";
import type { Annotator, Mention } from "./types.ts";

export interface CompanyMention extends Mention {
  text: string;
}

const WORD = String.raw`(?:\p{Ll}?\p{Lu})[\p{L}\d'’-]{0,30}(?:\.\p{Ll}{2,3}\b){0,2}`;
const NAME = new RegExp(
  String.raw`(?<![\p{L}\d])${WORD}(?: (?:& )?${WORD}){0,4}(?:, (?:Inc|LLC|Ltd)\b)?(?![\p{L}\d])`,
  "gu",
);
const announced = lazy(() => new RegExp(`(?<=(?:^|\\s)${anyOf("cues", "shop")} )`, "iy"));
const desk = lazy(() => new RegExp(`(?: ${anyOf("name", "desks")})+$`, "i"));
const OWNER = /^(?:Your|The) (?=.)/;

export function findCompanies(text: string): CompanyMention[] {
  return scan(text, NAME, ({ index, 0: written }) => {
    const owner = index ? "" : (OWNER.exec(written)?.[0] ?? "");
    const name = written.slice(owner.length).replace(desk(), "");
    const isAnnounced = owner || matchAt(announced(), text, index);
    if (!isAnnounced && written !== text) return undefined;
    const start = index + owner.length;
    return {
      type: "company",
      start,
      end: start + name.length,
      key: squeeze(name),
      strength: isAnnounced ? 0.45 : 0.2,
      text: name,
    };
  });
}

const parseLabel = labelParser(squeeze);

export const company: Annotator<CompanyMention> = {
  hint: "anywhere",
  find: findCompanies,
  read: ({ text }) => ({ value: text }),
  couldMean: ({ key }, label) => key === parseLabel(label),
  same: (value, label) => parseLabel(value) === parseLabel(label),
};
