const IS_WORD = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(/\w/.test(String.fromCharCode(byte))),
);

const NOT_WORD = [...IS_WORD.keys()].filter((byte) => IS_WORD[byte] === 0);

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
  /** How many of those runs have each slot, for all their bytes or for four of them. */
  readonly #counts = new Uint8Array(1 << 18);
  /** How many are under three bytes long. */
  #short = 0;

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

  /** The first `most` places where one of them stands whole: `--dry` is not in `--dry-run`, but `dry` is. */
  findIn(bytes: Buffer, most = Infinity): { word: string; offset: number }[] {
    const found = [];
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    let end = -1;
    while (found.length < most) {
      end = nextEnd(view, end + 1, this.#counts, this.#short > 0);
      if (end === -1) break;
      let start = end;
      while (start > 0 && IS_WORD[bytes[start - 1] ?? 0]) start--;
      for (const literal of this.#literals.get(bytes.toString("latin1", start, end)) ?? []) {
        const offset = start - literal.lead;
        const isThere = literal.bytes.length === end - start || standsAt(literal, bytes, offset);
        if (isThere && this.#words.has(literal.word)) found.push({ word: literal.word, offset });
      }
    }
    return found;
  }

  #count(run: string, change: number): void {
    if (run === "") return;
    if (run.length < 3) this.#short += change;
    let hash = 0;
    for (let at = 0; at < run.length; at++) hash = ((hash << 5) + hash + run.charCodeAt(at)) | 0;
    const counts = this.#counts;
    const add = (value: number): void => {
      const slot = slotOf(value);
      const count = counts[slot] as number;
      // A full slot stays full, since its true count is lost.
      if (count < 0xff) counts[slot] = count + change;
    };
    add(hash);
    if (run.length >= 3) eachQuad(run, add);
  }
}

function slotOf(value: number): number {
  return Math.imul(value, 0x9e3779b1) >>> 14;
}

/**
 * The search reads four bytes at every second place, and so meets one of these at `run`. They are taken
 * where two words join, which is rare in other text. A short run is taken with each byte that can border it.
 */
function eachQuad(run: string, visit: (quad: number) => void): void {
  const from = Math.max(Math.min(run.slice(1).search(/[^a-z]/) - 1, run.length - 5), 0);
  const three =
    run.charCodeAt(from) | (run.charCodeAt(from + 1) << 8) | (run.charCodeAt(from + 2) << 16);
  const four = three | (run.charCodeAt(from + 3) << 24);
  if (run.length === 3) NOT_WORD.forEach((after) => visit(three | (after << 24)));
  else visit(four);
  if (run.length < 5) NOT_WORD.forEach((before) => visit(before | (three << 8)));
  else visit((four >>> 8) | (run.charCodeAt(from + 4) << 24));
}

function longestRun(word: string): { run: string; lead: number } {
  if (!/\W/.test(word)) return { run: word, lead: 0 };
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

/** Where the next word ends that may be one of the runs, or -1. `hasShort` tries every word, for runs that have no quad. */
function nextEnd(text: DataView, from: number, counts: Uint8Array, hasShort: boolean): number {
  const length = text.byteLength;
  for (let at = from; at < length; at++) {
    if (!hasShort) {
      const last = length - 4;
      while (at <= last && counts[slotOf(text.getInt32(at, true))] === 0) at += 2;
      // The quad may start with the byte before a run.
      if (IS_WORD[text.getUint8(at)] === 0 && at + 1 < length) at++;
    }
    if (IS_WORD[text.getUint8(at)] === 0) continue;
    while (at > 0 && IS_WORD[text.getUint8(at - 1)] === 1) at--;
    let hash = 0;
    for (; at < length && IS_WORD[text.getUint8(at)] === 1; at++) {
      hash = ((hash << 5) + hash + text.getUint8(at)) | 0;
    }
    if (counts[slotOf(hash)] !== 0) return at;
  }
  return -1;
}
