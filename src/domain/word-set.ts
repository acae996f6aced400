const HASH_BITS = 0xffff;

/** For each byte: all the bits of a hash if it can be part of a word, and otherwise none. */
const MASKS = Uint16Array.from({ length: 256 }, (_, byte) =>
  /\w/.test(String.fromCharCode(byte)) ? HASH_BITS : 0,
);

interface Literal {
  word: string;
  bytes: Buffer;
  /** Where in it the run of letters starts by which it is found. */
  lead: number;
}

/** Names and other literals to look for in text. It copies no other word, and so reads hundreds of megabytes a second. */
export class WordSet {
  readonly #words: Set<string>;
  /** By the longest run of letters, digits and underscores in each. One that has none is never found. */
  readonly #literals = new Map<string, Literal[]>();
  /** How many of those runs have each hash. */
  readonly #counts = new Uint16Array(HASH_BITS + 1);

  constructor(words: Iterable<string>) {
    this.#words = new Set(words);
    for (const word of this.#words) {
      const { run, lead } = longestRun(word);
      if (!this.#literals.has(run)) this.#literals.set(run, []);
      this.#literals.get(run)?.push({ word, bytes: Buffer.from(word), lead });
      this.#count(run, 1);
    }
  }

  get words(): ReadonlySet<string> {
    return this.#words;
  }

  delete(word: string): void {
    if (this.#words.delete(word)) this.#count(longestRun(word).run, -1);
  }

  /** Each place where one of them stands whole: `--dry` is not in `--dry-run`, but `dry` is. */
  findIn(bytes: Buffer): { word: string; offset: number }[] {
    const found = [];
    const counts = this.#counts;
    for (let end = nextEnd(bytes, 0, counts); end !== -1; end = nextEnd(bytes, end + 1, counts)) {
      let start = end;
      while (start > 0 && MASKS[bytes[start - 1] ?? 0]) start--;
      for (const literal of this.#literals.get(bytes.toString("latin1", start, end)) ?? []) {
        const offset = start - literal.lead;
        const isThere = literal.bytes.length === end - start || standsAt(literal, bytes, offset);
        if (isThere && this.#words.has(literal.word)) found.push({ word: literal.word, offset });
      }
    }
    return found;
  }

  #count(run: string, change: number): void {
    const hash = Buffer.from(run).reduce((sum, byte) => (sum * 33 + byte) & HASH_BITS, 0);
    if (run !== "") this.#counts[hash] = (this.#counts[hash] ?? 0) + change;
  }
}

function longestRun(word: string): { run: string; lead: number } {
  const [best] = [...word.matchAll(/\w+/g)].sort((a, b) => b[0].length - a[0].length);
  return { run: best?.[0] ?? "", lead: Buffer.byteLength(word.slice(0, best?.index)) };
}

function standsAt({ word, bytes: own }: Literal, bytes: Buffer, offset: number): boolean {
  const end = offset + own.length;
  if (offset < 0 || !own.equals(bytes.subarray(offset, end))) return false;
  const joins = (inner: number, outer: number): boolean => {
    const [edge = "", next = ""] = [inner, outer].map((at) => String.fromCharCode(bytes[at] ?? 0));
    return /[\w-]/.test(edge) && (word.includes("-") ? /[\w-]/ : /\w/).test(next);
  };
  return !joins(offset, offset - 1) && !joins(end - 1, end);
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
