export const percent = (share: number) => `${Math.floor(share * 100 + 1e-6)}%`;

export const number = (amount: number) => Math.round(amount).toLocaleString("en");

export const counted = (count: number, noun: string) => `${number(count)} ${noun}${Math.round(count) === 1 ? "" : "s"}`;

export const moment = (iso: string) =>
  new Date(iso).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export const size = (bytes: number) => `${number(Math.max(1, bytes / 1000))} kB`;

/** A value or a label as text, with a line for each row and a dash for an empty cell. */
export function shown(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (Array.isArray(value)) return value.map(shown).join(typeof value[0] === "object" ? ";\n" : ", ");
  if (typeof value !== "object") return String(value);
  if ("min" in value && "max" in value) {
    const { min, max, currency, period } = value as Record<string, unknown>;
    const range = min === max ? min : min === null ? `up to ${max}` : max === null ? `from ${min}` : `${min}–${max}`;
    return [range, currency, period && `per ${period}`].filter((part) => part || part === 0).join(" ");
  }
  const cells = Object.values(value).map(shown);
  return cells.some(Boolean) ? cells.map((cell) => cell || "–").join(" · ") : "";
}

/** Quotes a word for a POSIX shell. */
export const quoted = (word: string) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
