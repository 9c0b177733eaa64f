// Files name their features, so that today's code can find those that it still has, in any order.

/** For each wanted name, its position among the stored ones, or -1. */
export const positionsOf = (wanted: readonly string[], stored: readonly string[]) =>
  wanted.map((name) => stored.indexOf(name));

/** A table's rows with only the wanted columns, in their order. */
export function project(rows: Uint8Array, from: readonly string[], wanted: readonly string[]): Uint8Array {
  const positions = positionsOf(wanted, from);
  if (from.length === wanted.length && positions.every((position, at) => position === at)) return rows;
  const projected = new Uint8Array((rows.length / from.length) * wanted.length);
  for (let start = 0, at = 0; start < rows.length; start += from.length)
    for (const position of positions) projected[at++] = rows[start + position]!;
  return projected;
}
