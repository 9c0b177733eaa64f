// htmlparser2, spared the work whose result Gleaner would throw away.
import { decodeHTML, decodeHTMLAttribute } from "entities/decode";
import { type Handler, Parser, Tokenizer } from "htmlparser2";

interface TokenizerState {
  buffer: string;
  index: number;
  cbs: Parser;
}

const { stateCDATASequence } = Tokenizer.prototype as unknown as { stateCDATASequence(code: number): void };
const [GREATER_THAN, SPACE] = [62, 32];

/** Passes over scripts, texts and attribute values with a native search, in place of the library's loop. */
class SkippingTokenizer extends Tokenizer {}
Object.assign(SkippingTokenizer.prototype, {
  fastForwardTo(this: TokenizerState, code: number): boolean {
    const found = this.buffer.indexOf(String.fromCharCode(code), this.index + 1);
    this.index = found < 0 ? this.buffer.length - 1 : found;
    return found >= 0;
  },
  /** Outside SVG, a browser ends `<![CDATA[` at the next `>`. The library would pass over all up to `]]>`. */
  stateCDATASequence(this: TokenizerState, code: number): void {
    stateCDATASequence.call(this, code === GREATER_THAN || this.cbs.isInForeignContext() ? code : SPACE);
  },
});

/**
 * Parses one string. The handler gets texts with their entities still in them, and asks the parser for the
 * attributes of the tag just opened: most texts are blank, and most attributes are never looked at.
 */
export class LeanParser extends Parser {
  /** How many attributes the current tag has. */
  count = 0;
  /** Whether `</body>` or `</html>` has come. */
  isFinished = false;
  /** Set while the elements that the input leaves open are being closed. */
  isAtEnd = false;
  private readonly html: string;
  private readonly handler: Partial<Handler>;
  private readonly names: string[] = [];
  private readonly bounds: number[] = [];

  constructor(html: string, handler: Partial<Handler>) {
    super(handler, { decodeEntities: false, Tokenizer: SkippingTokenizer });
    this.html = html;
    this.handler = handler;
  }

  run(): void {
    this.end(this.html);
  }

  nameAt(at: number): string {
    return this.names[at]!;
  }

  valueAt(at: number): string {
    const value = this.html.slice(this.bounds[2 * at], this.bounds[2 * at + 1]);
    return value.includes("&") ? decodeHTMLAttribute(value) : value;
  }

  attribute(name: string): string | undefined {
    for (let at = 0; at < this.count; at++) if (this.names[at] === name) return this.valueAt(at);
    return undefined;
  }

  override ontext(start: number, end: number): void {
    let at = start;
    while (at < end && isSpace(this.html.charCodeAt(at))) at++;
    // Indentation is most of a page's texts, and one space of it says as much as all.
    if (at === end) this.handler.ontext?.(" ");
    else this.handler.ontext?.(this.html.slice(start, end));
    this.startIndex = end;
  }

  override onopentagname(start: number, end: number): void {
    this.count = 0;
    super.onopentagname(start, end);
  }

  override onclosetag(start: number, end: number): void {
    // A stray `</p>` or `</br>` opens an element, which has no attributes.
    this.count = 0;
    if (end - start === 4 && /^(?:body|html)/i.test(this.html.slice(start, end))) this.isFinished = true;
    super.onclosetag(start, end);
  }

  override onend(): void {
    this.isAtEnd = true;
    super.onend();
  }

  override onattribname(start: number, end: number): void {
    this.names[this.count] = this.html.slice(start, end).toLowerCase();
    this.onattribdata(0, 0);
  }

  override onattribdata(start: number, end: number): void {
    this.bounds[2 * this.count] = start;
    this.bounds[2 * this.count + 1] = end;
  }

  override onattribend(): void {
    this.count++;
  }
}

const isSpace = (code: number) => code === SPACE || code === 10 || code === 9 || code === 13;

export function decodeEntities(text: string): string {
  return text.includes("&") ? decodeHTML(text) : text;
}
