/** Seeded choices. The same seed gives the same choices on every machine. */
export function chance(...seed: (string | number)[]) {
  let state = 1;
  for (const character of seed.join("/")) state = (state * 31 + character.codePointAt(0)!) % 2147483647;
  const next = () => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  };
  const between = (low: number, high: number) => low + Math.floor(next() * (high - low + 1));
  return {
    between,
    happens: (probability: number) => next() < probability,
    one: <T>(items: readonly T[]): T => items[between(0, items.length - 1)]!,
    several<T>(items: readonly T[], count: number): T[] {
      const left = [...items];
      return Array.from({ length: count }, () => left.splice(between(0, left.length - 1), 1)[0]!);
    },
  };
}

export type Chance = ReturnType<typeof chance>;
