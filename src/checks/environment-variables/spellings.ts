import { unique } from "../../domain/collections.js";

const READ_IN_ANY_CASE = /env(?:iron)?(?:\.get\(|[.[(])["']?(\w+_\w+)/gi;

/** The variables that these sources seem to read, with those in mixed case. */
export function namesReadIn(texts: readonly string[]): string[] {
  return unique(
    texts.flatMap((text) => [...text.matchAll(READ_IN_ANY_CASE)].map(([, name = ""]) => name)),
  );
}

/** The one of `others` that is `name` with other case or underscores, or with one word cut short or written out. */
export function otherSpelling(name: string, others: readonly string[]): string | undefined {
  const matches = others.filter((other) => other !== name && isSameName(name, other));
  return matches.length === 1 ? matches[0] : undefined;
}

function isSameName(one: string, other: string): boolean {
  const [a, b] = [one.toUpperCase().split("_"), other.toUpperCase().split("_")];
  if (a.join("") === b.join("")) return true;
  const differing = a.flatMap((word, at) => (word === b[at] ? [] : [[word, b[at] ?? ""] as const]));
  return (
    a.length > 1 &&
    a.length === b.length &&
    differing.length === 1 &&
    differing.every(([x, y]) => abbreviates(x, y) || abbreviates(y, x))
  );
}

/** `DB` for `DATABASE`. A number tells two settings apart, so both must have the same. */
function abbreviates(short: string, long: string): boolean {
  const digits = (word: string): string => word.replace(/\D/g, "");
  return (
    short.length > 1 &&
    digits(short) === digits(long) &&
    new RegExp(`^${[...short].join(".*")}`).test(long)
  );
}
