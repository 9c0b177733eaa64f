// Hashes keep to 30 bits so that V8 holds them unboxed, in workerd too.
const MASK = 0x3fffffff;

export const FNV_BASIS = 0x811c9dc5 | 0;
export const FNV_PRIME = 0x01000193;

export function hashText(text: string, seed = 0): number {
  let hash = FNV_BASIS ^ seed;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), FNV_PRIME);
  return mix(hash, text.length);
}

/** Combines two hashes in order. Never 0, which callers use for "none". */
export function mix(first: number, second: number): number {
  let hash = Math.imul(first, 0x9e3779b1) ^ second;
  hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) & MASK || 1;
}

/** A 60-bit name for a sequence of numbers, in hexadecimal. */
export function digest(values: ArrayLike<number>): string {
  let low = 1;
  let high = 2;
  for (let i = 0; i < values.length; i++) {
    low = mix(low, values[i]!);
    high = mix(high, low ^ values[i]!);
  }
  return high.toString(16).padStart(8, "0") + low.toString(16).padStart(8, "0");
}

/** Seeded numbers in [0, 1), so that training gives the same bytes every time. */
export function seededRandom(seed: number): () => number {
  let step = 0;
  return () => mix(seed, ++step) / (MASK + 1);
}
