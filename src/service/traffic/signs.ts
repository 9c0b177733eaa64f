// The ways in which a source's recent documents can differ from its usual ones.

import type { Sign } from "../../api/domain.ts";
import type { Counts } from "./counts.ts";
import { type Looks, likeness, strangeness, valuesIn } from "./looks.ts";

/** Only what held for half of the documents or more can be seen to stop. */
const USUAL_RATE = 0.5;

/** The part of its usual level that a rate must fall below. */
const DROP = { no_record: 0.1, layout: 0.5, empty: 0.25, overruled: 0.5 };

/** Columns are judged on this many recent values, and their looks against this many usual ones. */
const LEAST = { recent: 10, usual: 5 };

const STRANGE = 0.9;

/** How much more each of two columns must resemble the other's usual values than its own. */
const SWAP_MARGIN = 0.25;

const percent = (rate: number) => `${Math.round(100 * rate)}%`;

export function signsOf(usual: Counts, recent: Counts): Sign[] {
  function fall(
    kind: keyof typeof DROP,
    column: string | null,
    what: string,
    rate: (counts: Counts) => number,
  ): Sign[] {
    const [before, now] = [rate(usual), rate(recent)];
    const message = `${what} ${percent(now)} of the documents, down from ${percent(before)}.`;
    return before >= USUAL_RATE && now < before * DROP[kind] ? [{ kind, column, message }] : [];
  }
  const blocked = fall("no_record", null, "A record is found in", (it) => it.documents / (it.documents + it.noRecord));
  if (blocked.length > 0) return blocked;

  const layout = fall("layout", null, "The rules fit", ({ fitted, documents }) => fitted / documents);
  if (recent.fitted < LEAST.recent) return layout;
  // A column that only one of them has was added, removed or renamed.
  const columns = [...usual.filled.keys()].filter((key) => recent.filled.has(key));
  const ofColumns = [
    ...columns.flatMap((key) => [
      ...fall(
        "empty",
        key,
        `The rule for "${key}" finds a value in`,
        ({ filled, fitted }) => filled.get(key)! / fitted,
      ),
      ...fall(
        "overruled",
        key,
        `The rule for "${key}" is trusted in`,
        (it) => 1 - (it.overruled.get(key) ?? 0) / it.fitted,
      ),
    ]),
    ...signsInLooks(usual, recent),
  ];
  return [...layout, ...ofColumns.filter((sign) => sign === ofColumns.find(({ column }) => column === sign.column))];
}

function signsInLooks(usual: Counts, recent: Counts): Sign[] {
  const columns = [...recent.looks].flatMap(([key, now]) => {
    const before: Looks = usual.looks.get(key) ?? new Map();
    if (valuesIn(before) < LEAST.usual || valuesIn(now) < LEAST.recent) return [];
    return [{ key, before, now, bar: likeness(now, before) + SWAP_MARGIN }];
  });
  const suspects = columns.filter(({ bar }) => bar < 1);
  return suspects.flatMap(({ key, before, now, bar }): Sign[] => {
    const other = suspects.find((it) => likeness(now, it.before) > bar && likeness(it.now, before) > it.bar);
    if (other)
      return [{ kind: "swapped", column: key, message: `"${key}" has values like the usual ones of "${other.key}".` }];
    const strange = strangeness(before, now);
    const message = `${percent(strange)} of the values of "${key}" have a form that is not usual for it.`;
    return strange >= STRANGE ? [{ kind: "changed", column: key, message }] : [];
  });
}
