const NOT_ASCII = /[\u0080-\uffff]/;
const UNACCENTED: Record<string, string> = { ß: "ss", ø: "o", æ: "ae", œ: "oe", ł: "l", đ: "d", ð: "d", ı: "i" };
const REMEMBERED_LABELS = 2000;

/** Latin letters, for a character class. Far cheaper to compile and to run than `\p{L}`. */
export const LETTER = "A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ";
/** The letters of the scripts that part their words by spaces: also Greek, Cyrillic, Hebrew, Arabic and the Indic ones. */
export const SPACED_LETTER = `${LETTER}\\u0370-\\u05ff\\u0620-\\u0963\\u0970-\\u0dff`;
export const WORD_START = `(?<![${SPACED_LETTER}])`;
export const WORD_END = `(?![${SPACED_LETTER}])`;
export const DIGIT = /\d/;

/** Lower case without accents: the form in which dictionaries hold words. */
export function fold(text: string): string {
  const lower = text.toLowerCase();
  if (!NOT_ASCII.test(lower)) return lower;
  return lower.normalize("NFD").replace(/[\u0300-\u036fßøæœłđðı]/g, (letter) => UNACCENTED[letter] ?? "");
}

const MAY_HOLD_OTHER_DIGITS = /[\u060c-\u1dff\ua620-\uabf9\uff01-\uff5e]/;
const OTHER_DIGITS = /[^\P{Nd}0-9\u{10000}-\u{10ffff}]|[٫٬،！-＋－-～]|(?<=[０-９])，/gu;
const ARABIC_MARKS: Record<string, string> = { "٫": ".", "٬": ",", "،": "," };

/** The text with ASCII for the digits of any script and for full-width forms. Its offsets stay as they are. */
export function plainDigits(text: string): string {
  if (!MAY_HOLD_OTHER_DIGITS.test(text)) return text;
  return text.replace(OTHER_DIGITS, (character) => {
    const code = character.charCodeAt(0);
    if (code > 0xff00) return character.normalize("NFKC");
    // A script's zero stands in Unicode's column 0 or 6.
    return ARABIC_MARKS[character] ?? String((code & 15) - (/\p{Nd}/u.test(String.fromCharCode(code & ~15)) ? 0 : 6));
  });
}

export function wordSet(words: string): Set<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Runs a sticky pattern at one position. */
export function matchAt(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}

/** Tries `readAt` wherever the global pattern `anchor` matches, and goes on after each mention. */
export function scan<M extends { end: number }>(
  text: string,
  anchor: RegExp,
  readAt: (match: RegExpExecArray, floor: number) => M | undefined,
): M[] {
  const mentions: M[] = [];
  let floor = 0;
  for (let match = matchAt(anchor, text, 0); match; ) {
    const mention = readAt(match, floor);
    if (mention) {
      mentions.push(mention);
      floor = mention.end;
    }
    match = matchAt(anchor, text, mention ? floor : match.index + match[0].length);
  }
  return mentions;
}

export function lazy<T>(build: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= build());
}

/** Wraps a parser of labels with a bounded cache, since one label is compared with many mentions. */
export function labelParser<T>(parse: (text: string) => T): (label: unknown) => T {
  const cache = new Map<unknown, T>();
  return (label) => {
    if (!cache.has(label)) {
      if (cache.size >= REMEMBERED_LABELS) cache.clear();
      const text = typeof label === "string" || typeof label === "number" ? String(label) : "";
      cache.set(
        label,
        parse(
          plainDigits(text)
            .replace(/\p{Cf}/gu, "")
            .replace(/\s+/g, " ")
            .trim(),
        ),
      );
    }
    return cache.get(label) as T;
  };
}

export function strongest<M extends { strength: number }>(mentions: M[]): M | undefined {
  let best = mentions[0];
  for (const mention of mentions) if (mention.strength > best!.strength) best = mention;
  return best;
}

/** What most of the votes say; undefined on a tie or without votes. */
export function majority(votes: (boolean | undefined)[]): boolean | undefined {
  let balance = 0;
  for (const vote of votes) if (vote !== undefined) balance += vote ? 1 : -1;
  return balance === 0 ? undefined : balance > 0;
}

/** The cells of a dictionary's lines. */
export function rowsOf(table: string, separator: string): string[][] {
  return table
    .trim()
    .split("\n")
    .map((line) => line.split(separator));
}
