/** Cuts items into batches for requests, in order. An item that is over `most.bytes` goes alone. */
export function batched<T>(items: T[], bytesOf: (item: T) => number, most: { items: number; bytes: number }): T[][] {
  const batches: T[][] = [];
  let bytes = 0;
  for (const item of items) {
    const last = batches.at(-1);
    bytes += bytesOf(item);
    if (last && last.length < most.items && bytes <= most.bytes) last.push(item);
    else {
      batches.push([item]);
      bytes = bytesOf(item);
    }
  }
  return batches;
}
