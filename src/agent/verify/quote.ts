import { unique } from "../../domain/collections.js";
import { foldSpace } from "../../domain/text.js";

/** Where a quote stands in a text, and the text that stands there. */
export interface Passage {
  line: number;
  lastLine: number;
  text: string;
  /** The offsets of its start and of what follows it. */
  range: [number, number];
  /** It starts or ends inside a word or a number. */
  splitsWord: boolean;
}

/** The occurrence of `quote` that is nearest to line `near`. Any run of white space matches any other. */
export function findQuote(text: string, quote: string, near = 1): Passage | undefined {
  // An accented letter can be one character or two, and a model cannot see which the file has.
  const spellings = unique([quote, quote.normalize("NFC"), quote.normalize("NFD")]);
  return spellings.map((spelling) => nearestPassage(text, spelling, near)).find(Boolean);
}

function nearestPassage(text: string, quote: string, near: number): Passage | undefined {
  const away = ({ line, lastLine }: Passage): number => Math.max(line - near, near - lastLine, 0);
  let best: Passage | undefined;
  for (const passage of occurrences(text, foldSpace(quote))) {
    if (!best || passage.line === near || away(passage) < away(best)) best = passage;
    if (passage.line >= near) break;
  }
  return best;
}

export function* occurrences(text: string, quote: string): Generator<Passage> {
  if (quote === "") return;
  const folded = text.replace(/\s+/g, " ");
  const [start, end] = [unfolder(text), unfolder(text)];
  for (let at = folded.indexOf(quote); at !== -1; at = folded.indexOf(quote, at + quote.length)) {
    const [first, last] = [start(at), end(at + quote.length - 1)];
    const range: [number, number] = [first.at, last.at + 1];
    const splitsWord = range.some((edge) => isInsideWord(text, edge));
    yield { line: first.line, lastLine: last.line, text: text.slice(...range), range, splitsWord };
  }
}

function isInsideWord(text: string, at: number): boolean {
  return at > 0 && /^(?:\w\w|\d\.\d)/.test(text.slice(at - 1, at + 2));
}

/** Turns rising offsets in the folded text into places in the text itself, in one pass over it. */
function unfolder(text: string): (offset: number) => { at: number; line: number } {
  const runs = text.matchAll(/\s+/g);
  let [run, shift, line] = [runs.next(), 0, 1];
  return (offset) => {
    for (; !run.done && run.value.index < offset + shift; run = runs.next()) {
      shift += run.value[0].length - 1;
      line += run.value[0].split("\n").length - 1;
    }
    return { at: offset + shift, line };
  };
}

/** The line that has most of a quote's words, where one has a third of them or more. */
export function closestLine(text: string, quote: string): number | undefined {
  const wordsOf = (part: string): Set<string> => new Set(part.toLowerCase().match(/[\p{L}\d]+/gu));
  const wanted = wordsOf(quote);
  let [best, most]: [number | undefined, number] = [undefined, Math.ceil(wanted.size / 3) - 1];
  for (const [index, line] of text.split("\n").entries()) {
    const shared = [...wordsOf(line)].filter((word) => wanted.has(word)).length;
    if (shared > Math.max(most, 0)) [best, most] = [index + 1, shared];
  }
  return best;
}

/** Whether `phrase` occurs other than as part of a longer word, as `load` does in `loadAll`. */
export function hasPhrase(text: string, phrase: string): boolean {
  const [folded, wanted] = [foldSpace(text.normalize()), foldSpace(phrase.normalize())];
  const joins = (at: number): boolean => at > 0 && /^\w\w$/.test(folded.slice(at - 1, at + 1));
  if (wanted === "") return true;
  for (let at = folded.indexOf(wanted); at !== -1; at = folded.indexOf(wanted, at + 1)) {
    if (!joins(at) && !joins(at + wanted.length)) return true;
  }
  return false;
}
