/** A map from hashes to numbers, several times faster than a Map. A key that was never set has 0. */
export class NumberMap {
  /** Each key plus one, so that 0 marks a free slot. */
  private keys: Int32Array;
  private values: Float64Array;
  private size = 0;

  constructor(expected: number) {
    this.keys = new Int32Array(2 ** Math.ceil(Math.log2(4 * expected + 4)));
    this.values = new Float64Array(this.keys.length);
  }

  static from(map: Map<number, number>): NumberMap {
    const copy = new NumberMap(map.size);
    for (const [key, value] of map) copy.add(key, value);
    return copy;
  }

  get(key: number): number {
    const slot = this.slotOf(key);
    return this.keys[slot] ? this.values[slot]! : 0;
  }

  add(key: number, amount = 1): number {
    if (2 * this.size >= this.keys.length) this.grow();
    const slot = this.slotOf(key);
    if (!this.keys[slot]) this.size++;
    this.keys[slot] = key + 1;
    this.values[slot]! += amount;
    return this.values[slot]!;
  }

  *[Symbol.iterator](): Iterator<[key: number, value: number]> {
    for (const [slot, key] of this.keys.entries()) if (key) yield [key - 1, this.values[slot]!];
  }

  private slotOf(key: number): number {
    const { keys } = this;
    let slot = key & (keys.length - 1);
    while (keys[slot] !== 0 && keys[slot] !== key + 1) slot = (slot + 1) & (keys.length - 1);
    return slot;
  }

  private grow(): void {
    const { keys, values } = this;
    this.keys = new Int32Array(2 * keys.length);
    this.values = new Float64Array(2 * keys.length);
    this.size = 0;
    for (let slot = 0; slot < keys.length; slot++) if (keys[slot]) this.add(keys[slot]! - 1, values[slot]!);
  }
}
