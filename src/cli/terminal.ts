import { once } from "node:events";
import type { Problem } from "../schema/corpus.ts";
import { plural } from "../util/plural.ts";

/** Documents are written by strangers, so their control characters must not reach a terminal. */
export const printable = (text: string): string => text.replace(/(?!\n)\p{Cc}/gu, " ");

export { plural };

/** Writes to standard output, and waits for a slow reader so that output does not pile up in memory. */
export async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

export const print = (text: string): Promise<void> => write(`${printable(text)}\n`);

export const printJson = (value: unknown): Promise<void> => write(`${JSON.stringify(value)}\n`);

export function warn(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

export function reportProblems(corpusPath: string, problems: Problem[]): void {
  for (const { source, document, column, value, message, nearest } of problems) {
    const file = [corpusPath.replace(/[\\/]+$/, ""), source, document].filter(Boolean).join("/");
    const details = Object.entries({ column, value, "nearest text": nearest })
      .filter(([, detail]) => detail !== undefined)
      .map(([name, detail]) => `\n  ${name}: ${JSON.stringify(detail)}`);
    warn(`warning: ${file}: ${message}${details.join("")}`);
  }
}
