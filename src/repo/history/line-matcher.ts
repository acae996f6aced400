import { groupBy, memoize, unique } from "../../domain/collections.js";

/** The numbers of the lines that an older text has too. */
export type LineMatcher = (old: string) => ReadonlySet<number>;

interface Copy {
  start: number;
  end: number;
  squeezed: string;
}

/** Past this many pairs, equal lines are matched in order, and not by their neighbours. */
const MOST_PAIRS = 10_000;
const NEIGHBOURS = 4;

function squeeze(text: string): string {
  return text.replace(/\s+/g, "");
}

/** Finds these lines of `text` in other versions of it, white space aside. Only the words that `part` keeps of a line are compared. */
export function lineMatcher(
  text: string,
  numbers: readonly number[],
  part: (line: string) => string = (line) => line,
): LineMatcher {
  const lines = text.split("\n");
  const clues = unique(numbers.map((number) => longestWord(part(lines[number - 1] ?? ""))));
  const pattern = new RegExp(clues.filter(Boolean).join("|") || "(?!)", "g");
  const copiesIn = (version: string): Copy[] => {
    const copies = [];
    for (let match = pattern.exec(version); match; match = pattern.exec(version)) {
      const start = version.lastIndexOf("\n", match.index) + 1;
      const end = version.indexOf("\n", match.index) + 1 || version.length;
      copies.push({ start, end, squeezed: squeeze(part(version.slice(start, end))) });
      pattern.lastIndex = end;
    }
    return copies;
  };
  let [counted, line] = [0, 1];
  const numbered = copiesIn(text).map((copy) => {
    for (; counted < copy.start; line++) counted = text.indexOf("\n", counted) + 1;
    return { ...copy, line };
  });
  const present = groupBy(numbered, ({ squeezed }) => squeezed);
  const around = memoize((copy: Copy) => neighbours(text, copy));

  return (old) => {
    const found = new Set<number>();
    for (const [squeezed, then] of groupBy(copiesIn(old), (copy) => copy.squeezed)) {
      const now = present.get(squeezed) ?? [];
      if (now.length <= 1 || then.length * now.length > MOST_PAIRS) {
        for (const copy of now.slice(0, then.length)) found.add(copy.line);
        continue;
      }
      // Some of these equal lines may be new. The old ones stand above the same code, and their neighbours changed least.
      const moved = groupBy(
        then.map((copy) => neighbours(old, copy)),
        String,
      );
      // Most keep every neighbour, and need no scoring.
      const changed = now.filter(
        (copy) => !(moved.get(String(around(copy)))?.pop() && found.add(copy.line)),
      );
      const before = [...moved.values()].flat();
      const pairs = changed.flatMap((copy) =>
        before
          .filter((was) => subjectOf(was) === subjectOf(around(copy)))
          .map((was) => ({ copy, was, score: likeness(was, around(copy)) })),
      );
      const taken = new Set<unknown>();
      for (const { copy, was } of pairs.sort((a, b) => b.score - a.score)) {
        if (taken.has(was) || found.has(copy.line)) continue;
        taken.add(was);
        found.add(copy.line);
      }
    }
    return found;
  };
}

/** As a regular expression. A formatter may put spaces between words, and never within one. */
function longestWord(line: string): string {
  const words = line.match(/\w{1,100}/g) ?? line.match(/\S/g) ?? [];
  const longest = words.reduce((best, word) => (word.length > best.length ? word : best), "");
  return longest.replace(/\W/g, "\\$&");
}

/** The lines above, and the line itself with those below, each nearest first. */
function neighbours(text: string, { start, end }: Copy): string[][] {
  const linesOf = (part: string): string[] => part.split("\n").map(squeeze).filter(Boolean);
  const above = linesOf(text.slice(Math.max(0, start - 500), start)).reverse();
  return [above, linesOf(text.slice(start, end + 500))].map((side) => side.slice(0, NEIGHBOURS));
}

/** The code that a line is about: its own, or the first below that is no comment. */
function subjectOf([, below = []]: string[][]): string | undefined {
  return below.find((line) => /^(?!\/\/|\/?\*|#|--).*\w/.test(line));
}

function likeness(a: string[][], b: string[][]): number {
  const weights = a.flatMap((side, index) =>
    side.map((line, distance) => (b[index]?.includes(line) ? line.length / (distance + 1) : 0)),
  );
  return weights.reduce((sum, weight) => sum + weight, 0);
}
