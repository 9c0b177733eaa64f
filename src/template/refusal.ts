import { type Document, Flag, type Node, textOf } from "../document/tree.ts";
import { anyOf } from "../locale/words.ts";

const REFUSAL = new RegExp(`^\\W*(?:error )?(?:40[134]|410|429|50[023])\\b|${anyOf("page", "refusal")}`, "i");
/** Any page may have a form with this heading, so it counts in the title only. */
const LOGIN = new RegExp(`^${anyOf("page", "login")}\\b`, "i");

export function firstHeading({ nodes }: Document): Node | undefined {
  return nodes.find(({ tag, flags }) => tag === "h1" && !(flags & (Flag.chrome | Flag.hidden)));
}

/** Whether the title or the first heading reads like that of an error page, a block page or a login wall. */
export function soundsLikeRefusal(document: Document): boolean {
  const heading = firstHeading(document);
  const texts = [document.title, heading ? textOf(document, heading) : ""];
  return LOGIN.test(document.title) || texts.some((text) => REFUSAL.test(text.slice(0, 120)));
}
