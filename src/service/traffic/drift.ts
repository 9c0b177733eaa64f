import { addCounts, type Counts, copyCounts, noCounts, type TimedCounts } from "./counts.ts";
import { signsOf } from "./signs.ts";

/** Drift is judged on this many documents at a time. */
export const WINDOW = 20;

/** One source's traffic. */
export interface Health {
  /** When the source's rules last changed. Earlier traffic says nothing of them. */
  since: number;
  total: Counts;
  usual: Counts;
  /** The last full window. */
  recent: Counts;
  /** The window that is still filling. */
  open: Counts;
}

export function newHealth(): Health {
  return { since: 0, total: noCounts(), usual: noCounts(), recent: noCounts(), open: noCounts() };
}

export const signsIn = ({ usual, recent }: Health) => signsOf(usual, recent);

export const isDrifted = (health: Health) => signsIn(health).length > 0;

/** Adds counts and, when a window is full, judges it. A drifted window never becomes the usual. */
export function observe(health: Health, counts: TimedCounts): void {
  const { total, usual, open } = health;
  addCounts(total, counts).looks.clear();
  if (counts.at < health.since) return;
  addCounts(open, counts);
  const isBlocked = () => open.noRecord >= WINDOW && signsOf(usual, open)[0]?.kind === "no_record";
  if (open.documents < WINDOW && !isBlocked()) return;
  Object.assign(health, { recent: open, open: noCounts() });
  if (isDrifted(health)) return;
  // A column that is new to the usual is taken to have been filled as often before.
  for (const [key, filled] of open.filled)
    if (!usual.filled.has(key)) usual.filled.set(key, (filled / open.fitted) * usual.fitted);
  addCounts(usual, open);
}

/**
 * Other rules serve. `tried` is how they did on the source's newest documents, and becomes the usual unless it shows
 * the drift that was there. Rules that come back untried, as in a rollback, are held to what was usual.
 */
export function restart(health: Health, tried?: Counts): void {
  Object.assign(health, { since: Date.now(), open: noCounts() });
  if (!tried) return;
  const remains = signsOf(health.usual, copyCounts(tried));
  const isUnmended = signsIn(health).some((sign) => remains.some(({ column }) => column === sign.column));
  if (!isUnmended) Object.assign(health, { usual: copyCounts(tried), recent: noCounts() });
}

/** A person has said what a property's values are, so what they were is no measure any more. */
export function forgetProperty(health: Health, name: string): void {
  const maps = [health.usual, health.recent].flatMap(({ filled, overruled, looks }) => [filled, overruled, looks]);
  for (const map of maps) for (const key of map.keys()) if (key === name || key.startsWith(`${name}.`)) map.delete(key);
  restart(health);
}
