import type { Run, Scores } from "../../api/domain.ts";
import type { Definition } from "../../api/settings.ts";
import { SUMMARY_VERSION } from "../../model/summary.ts";
import type { CorpusDocument, CorpusSource } from "../../schema/corpus.ts";
import { parseSchema } from "../../schema/parse.ts";
import { groupBy, mean, own, topBy } from "../../util/collections.ts";
import { hashText } from "../../util/hash.ts";
import { passOver } from "../storage/retry.ts";

const FOLDS = 5;
/** All sources are learnt from. So many are also scored, which bounds the work of a fold. */
const SCORED_SOURCES = 20;

/** What is scored of one source. Its documents are aligned, so the trees of all of them are in memory at once. */
export const SCORED = { documents: 10, bytes: 2 * 2 ** 20 };

/** Scores compare only if this is the same. Raise the number when `scoreSource` comes to count in another way. */
export const SCORER = `2:${SUMMARY_VERSION}:${SCORED.documents}:${SCORED.bytes}`;

/** A source's first readable labelled document, and as many after it as the budget allows. */
export async function withinBudget({ name, documents }: CorpusSource): Promise<CorpusSource> {
  const taken: CorpusDocument[] = [];
  let bytes = 0;
  for (const document of documents.filter(({ label }) => label).slice(0, SCORED.documents)) {
    const body = await document.load().catch(passOver);
    bytes += body?.length ?? 0;
    if (taken.length > 0 && bytes > SCORED.bytes) break;
    if (body) taken.push({ ...document, load: async () => body });
  }
  return { name, documents: taken };
}

/** The sources to hold out together. A hash keeps each in its fold as others come and go, so that versions compare. */
export function foldsOf(sources: string[]): string[][] {
  const scored = sources.length > SCORED_SOURCES ? topBy(sources, (name) => -hashText(name), SCORED_SOURCES) : sources;
  const folds = groupBy(scored, (name) => (sources.length <= FOLDS ? name : hashText(name) % FOLDS));
  return folds.size < 2 ? [] : [...folds.values()];
}

export const scoresWithout = (scores: Scores | null, isGone: (source: string) => boolean): Scores | null =>
  scores && Object.fromEntries(Object.entries(scores).filter(([source]) => !isGone(source)));

/**
 * The columns that the serving model was scored on, and that the candidate fills nowhere. One that was removed does not
 * count, unless a column without labels came in its place: that is a rename which nobody declared.
 */
export function lostColumns(candidate: Scores, serving: Scores, { schema, removed = [] }: Definition): string[] {
  const columnsIn = (scores: Scores) => new Set(Object.values(scores).flatMap(Object.keys));
  const scored = columnsIn(candidate);
  const wanted = schema === undefined ? undefined : parseSchema(schema).columns.map(({ key }) => key);
  const isUnfilled = (key: string) => !scored.has(key) && (wanted?.includes(key) ?? true);
  const isReplaced = (key: string) => removed.some(({ column, added }) => column === key && added.some(isUnfilled));
  return [...columnsIn(serving)].filter((key) => isUnfilled(key) || isReplaced(key));
}

/** Compares mean F1 over the sources and columns that both have, and the `lost` ones. `refusal` says why it is too low. */
export function compareScores(
  candidate: Scores,
  serving: Scores,
  tolerance: number,
  lost: string[] = [],
): { gate: Run["gate"]; refusal?: string } {
  const pairs = Object.entries(candidate).flatMap(([source, columns]) =>
    [...Object.keys(columns), ...lost].flatMap((column) => {
      const now = own(columns, column) ?? 0;
      const before = own(own(serving, source), column);
      return before === undefined ? [] : [{ source, column, now, before }];
    }),
  );
  if (pairs.length === 0) return { gate: null };
  const gate = {
    candidate: mean(pairs, ({ now }) => now),
    serving: mean(pairs, ({ before }) => before),
    compared: pairs.length,
  };
  if (gate.candidate >= gate.serving - tolerance) return { gate };

  const fall = (before: number, now: number) => `from ${before.toFixed(3)} to ${now.toFixed(3)}`;
  const worst = pairs
    .filter(({ now, before }) => now < before)
    .sort((a, b) => a.now - a.before - (b.now - b.before))
    .slice(0, 3)
    .map(({ source, column, before, now }) => `${column} on ${source} ${fall(before, now)}`);
  const summary = `Held-out F1 would fall ${fall(gate.serving, gate.candidate)}, more than the tolerance of ${tolerance}`;
  const unfilled = lost.map(
    (key) => ` Nothing would fill "${key}" any more. If it has a new name, restore it, and rename it with \`renames\`.`,
  );
  return { gate, refusal: `${summary}. It falls most for ${worst.join("; ")}.${unfilled[0] ?? ""}` };
}
