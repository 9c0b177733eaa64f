import type { Range } from "../../document/tree.ts";
import { matchAt } from "../../util/text.ts";

const START_TAG = /<[^>"']*(?:(?:"[^"]*"|'[^']*')[^>"']*)*>/y;
/** These are never around anything, or add nothing to the tree. */
const NO_ELEMENT = /<(?:html|head|body|br|hr|img|input|meta|link|source|wbr|area|base|col|embed|param|track)[\s/>]/iy;

/** A hash of the letters and digits at an offset, in lower case. It spares a string for each of a page's tags. */
function nameAt(view: string, offset: number): number {
  let hash = 0;
  for (let at = offset; ; at++) {
    const code = view.charCodeAt(at) | 32;
    if (code < 48 || code === 62) return hash;
    hash = (hash * 31 + code) & 0xffffff;
  }
}

/** Follows which elements are open, by the tags' names alone. Those that lack an end tag are left to the reader. */
export class OpenTags {
  /** For each, the hash of its name and the offset of its start tag. */
  readonly #names: number[] = [];
  readonly #offsets: number[] = [];
  #depth = 0;

  /** Goes through a stretch that has no comment and no script. */
  pass(view: string, from: number, to: number): void {
    for (let at = view.indexOf("<", from); at >= 0 && at < to; at = view.indexOf("<", at + 1)) {
      const isEnd = view.charCodeAt(at + 1) === 47;
      const name = nameAt(view, at + (isEnd ? 2 : 1));
      const depth = isEnd ? this.#names.lastIndexOf(name, this.#depth - 1) : this.#depth++;
      if (!isEnd) {
        this.#names[depth] = name;
        this.#offsets[depth] = at;
      } else if (depth >= 0 && depth < this.#depth) this.#depth = depth;
    }
  }

  startTags(view: string): Range[] {
    return this.#offsets.slice(0, this.#depth).flatMap((start) => {
      const tag =
        /[a-z]/i.test(view[start + 1]!) && !matchAt(NO_ELEMENT, view, start) && matchAt(START_TAG, view, start);
      return tag ? [{ start, end: start + tag[0].length }] : [];
    });
  }
}
