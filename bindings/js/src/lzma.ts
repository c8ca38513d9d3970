// Unpacks what embed.py packs: raw LZMA with lc = 4, lp = 0 and pb = 0, in base 64. It is a fifth smaller than gzip.

// Where each set of probabilities starts.
const IS_MATCH = 0,
  IS_REPEAT = 12,
  IS_NOT_LAST = 24,
  IS_LONG = 36,
  IS_NOT_SECOND = 48,
  IS_NOT_THIRD = 60,
  SLOTS = 72,
  NEAR = SLOTS + 4 * 64,
  ALIGN = NEAR + 128,
  MATCH_LENGTHS = ALIGN + 16,
  REPEAT_LENGTHS = MATCH_LENGTHS + 274,
  LITERALS = REPEAT_LENGTHS + 274;

class RangeDecoder {
  readonly #odds = new Uint16Array(LITERALS + 16 * 0x300).fill(1024);
  /** The range and the code. As fields, numbers past 2^31 would be boxed. */
  readonly #words = Uint32Array.of(0xffffffff, 0);
  #next = 1;

  constructor(private readonly bytes: string) {
    while (this.#next < 5) this.#words[1] = (this.#words[1] << 8) | bytes.charCodeAt(this.#next++);
  }

  /** Takes the part of the range below `bound` or the rest, and says whether it was the rest. */
  #split(bound: number, rest: number): number {
    const words = this.#words,
      bit = words[1] >= bound ? 1 : 0;
    words[0] = bit ? rest : bound;
    if (bit) words[1] -= bound;
    if (words[0] < 1 << 24) {
      words[0] <<= 8;
      words[1] = (words[1] << 8) | this.bytes.charCodeAt(this.#next++);
    }
    return bit;
  }

  bit(at: number): number {
    const odds = this.#odds[at],
      bound = Math.imul(this.#words[0] >>> 11, odds) >>> 0,
      bit = this.#split(bound, this.#words[0] - bound);
    this.#odds[at] = bit ? odds - (odds >> 5) : odds + ((2048 - odds) >> 5);
    return bit;
  }

  evenBits(count: number): number {
    let value = 0;
    while (count-- > 0) value = 2 * value + this.#split(this.#words[0] >>> 1, this.#words[0] >>> 1);
    return value;
  }

  highFirst(at: number, count: number): number {
    let node = 1;
    while (node < 1 << count) node = 2 * node + this.bit(at + node);
    return node - (1 << count);
  }

  lowFirst(at: number, count: number): number {
    const reversed = this.highFirst(at, count);
    let value = 0;
    for (let i = 0; i < count; ++i) value = 2 * value + ((reversed >> i) & 1);
    return value;
  }

  length(at: number): number {
    if (!this.bit(at)) return 2 + this.highFirst(at + 2, 3);
    return this.bit(at + 1) ? 18 + this.highFirst(at + 18, 8) : 10 + this.highFirst(at + 10, 3);
  }

  distance(length: number): number {
    const slot = this.highFirst(SLOTS + 64 * Math.min(length - 2, 3), 6);
    if (slot < 4) return 1 + slot;
    const bits = (slot >> 1) - 1,
      base = (2 | (slot & 1)) << bits;
    if (slot < 14) return 1 + base + this.lowFirst(NEAR + base - slot, bits);
    return 1 + base + 16 * this.evenBits(bits - 4) + this.lowFirst(ALIGN, 4);
  }

  /** After a match, `likely` is the byte that would have continued it; else it is -1. */
  literal(before: number, likely: number): number {
    const at = LITERALS + 0x300 * (before >> 4);
    let node = 1;
    for (let shift = 7; shift >= 0; --shift) {
      const guess = likely < 0 ? -1 : (likely >> shift) & 1,
        bit = this.bit(at + 0x100 * (guess + 1) + node);
      if (bit !== guess) likely = -1;
      node = 2 * node + bit;
    }
    return node - 0x100;
  }
}

/** @internal */
export function unpack(packed: string, size: number): Uint8Array {
  const from = new RangeDecoder(atob(packed)),
    bytes = new Uint8Array(size),
    recent = [1, 1, 1, 1];
  for (let at = 0, state = 0; at < size;) {
    if (!from.bit(IS_MATCH + state)) {
      bytes[at] = from.literal(at > 0 ? bytes[at - 1] : 0, state < 7 ? -1 : bytes[at - recent[0]]);
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      ++at;
      continue;
    }
    let length = 1,
      rank = 3,
      distance;
    if (from.bit(IS_REPEAT + state)) {
      rank = !from.bit(IS_NOT_LAST + state)
        ? 0
        : !from.bit(IS_NOT_SECOND + state)
          ? 1
          : 2 + from.bit(IS_NOT_THIRD + state);
      distance = recent[rank];
      if (rank > 0 || from.bit(IS_LONG + state)) length = from.length(REPEAT_LENGTHS);
      state = state >= 7 ? 11 : length > 1 ? 8 : 9;
    } else {
      distance = from.distance((length = from.length(MATCH_LENGTHS)));
      state = state < 7 ? 7 : 10;
    }
    for (; rank > 0; --rank) recent[rank] = recent[rank - 1];
    recent[0] = distance;
    for (const end = at + length; at < end; ++at) bytes[at] = bytes[at - distance];
  }
  return bytes;
}
