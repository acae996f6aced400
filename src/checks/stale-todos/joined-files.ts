import { groupBy, memoize, once, unique } from "../../domain/collections.js";

interface File {
  path: string;
  text: string;
  candidates: readonly { text: string }[];
}

/** How many characters on each side of its middle show that another file holds a file. */
const SAMPLE = 200;

/** Tells why a file may be a bundle: it repeats the TODOs, and the code, of two smaller files. */
export function joinedSign(files: readonly File[]): (path: string) => string | undefined {
  const byPath = once(() => new Map(files.map((file) => [file.path, file])));
  const holders = once(() =>
    groupBy(
      files.flatMap((file) =>
        unique(file.candidates.map(({ text }) => text)).map((todo) => ({ todo, file })),
      ),
      ({ todo }) => todo,
    ),
  );
  return memoize((path) => {
    const { text = "", candidates = [] } = byPath().get(path) ?? {};
    const parts = unique(candidates.map((todo) => todo.text)).flatMap(
      (todo) =>
        holders()
          .get(todo)
          ?.find(
            ({ file }) => file.text.length * 2 < text.length && text.includes(middleOf(file.text)),
          )?.file.path ?? [],
    );
    const [first, second] = unique(parts);
    return second && `It repeats ${first} and ${second}, so a tool may join it from them.`;
  });
}

function middleOf(text: string): string {
  return text.slice(Math.max(text.length / 2 - SAMPLE, 0), text.length / 2 + SAMPLE);
}
