import type { Findings, Found } from "../apply.ts";

/** All that a result is made from, without the offsets, which differ in an excerpt. */
function foundKeyOf(found: Found[][]): string {
  const partsOf = ({ span, confidence, path }: Found) => [span.text, span.mention, confidence, path];
  const withoutOffsets = (key: string, value: unknown) => (key === "start" || key === "end" ? undefined : value);
  return JSON.stringify(
    found.map((all) => all.map(partsOf)),
    withoutOffsets,
  );
}

export function resultKeyOf({ values, rows }: Findings): string {
  return foundKeyOf([...values.values(), ...[...rows.values()].flat().map((row) => [...row.values()])]);
}
