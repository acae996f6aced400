const HASH_BITS = 0xffff;

/** For each byte: all the bits of a hash if it can be part of a word, and otherwise none. */
const MASKS = Uint16Array.from({ length: 256 }, (_, byte) =>
  /\w/.test(String.fromCharCode(byte)) ? HASH_BITS : 0,
);

/** Identifiers to look for in text. It copies no other word, and so reads hundreds of megabytes a second. */
export class WordSet {
  readonly #words: Set<string>;
  /** How many of the words have each hash. */
  readonly #counts = new Uint16Array(HASH_BITS + 1);

  constructor(words: Iterable<string>) {
    this.#words = new Set(words);
    for (const word of this.#words) this.#count(word, 1);
  }

  get words(): ReadonlySet<string> {
    return this.#words;
  }

  delete(word: string): void {
    if (this.#words.delete(word)) this.#count(word, -1);
  }

  /** Each place where one of them stands as a whole word. */
  findIn(bytes: Buffer): { word: string; offset: number }[] {
    const found = [];
    const counts = this.#counts;
    for (let end = nextEnd(bytes, 0, counts); end !== -1; end = nextEnd(bytes, end + 1, counts)) {
      let offset = end;
      while (offset > 0 && MASKS[bytes[offset - 1] ?? 0]) offset--;
      const word = bytes.toString("latin1", offset, end);
      if (this.#words.has(word)) found.push({ word, offset });
    }
    return found;
  }

  #count(word: string, change: number): void {
    const hash = Buffer.from(word).reduce((sum, byte) => (sum * 33 + byte) & HASH_BITS, 0);
    this.#counts[hash] = (this.#counts[hash] ?? 0) + change;
  }
}

/** Where the next word ends whose hash is counted, or -1. Masks stand in for a test of each byte, which the processor could not predict. */
function nextEnd(bytes: Buffer, from: number, counts: Uint16Array): number {
  const length = bytes.length;
  let hash = 0;
  for (let at = from; at < length; at++) {
    const byte = bytes[at] as number;
    const mask = MASKS[byte] as number;
    if (((counts[hash] as number) & ~mask) !== 0) return at;
    hash = ((hash << 5) + hash + byte) & mask;
  }
  return from < length && counts[hash] !== 0 ? length : -1;
}
