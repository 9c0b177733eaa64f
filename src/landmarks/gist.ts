import type { Findings, Found } from "../rules/apply.ts";

/** All that a result is made from, without the offsets, which differ in an excerpt. */
export function gistOfFound(found: Found[][]): string {
  const gist = ({ span, confidence, path, failedCheck }: Found) => [
    span.text,
    span.mention,
    confidence,
    path,
    failedCheck,
  ];
  return JSON.stringify(
    found.map((all) => all.map(gist)),
    (key, value) => (key === "start" || key === "end" ? undefined : value),
  );
}

export function gistOf({ values, rows }: Findings): string {
  return gistOfFound([...values.values(), ...[...rows.values()].flat().map((row) => [...row.values()])]);
}
