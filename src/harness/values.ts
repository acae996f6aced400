import { nearest, suggest } from "../domain/suggest.js";
import type { Field } from "./fields.js";

/** A field's value, or what is wrong with it. `fault` is for one that is no choice among known words. */
export type Reading<T> = { value: T } | { hint: string; meant?: string; fault?: string };

/** Reads a value that starts with one of a few words, as in `true (move to archive)`. */
export function choice<T>(
  meanings: Record<string, T>,
  synonyms: Record<string, T> = {},
): (field: Field) => Reading<T> {
  const words = Object.entries({ ...meanings, ...synonyms });
  const leading = (text: string): [string, T] | undefined =>
    words.find(
      ([word]) => text.startsWith(word) && !/^[\p{L}\p{N}]/u.test(text.slice(word.length)),
    );
  return ({ value }) => {
    const text = value.toLowerCase().replace(/^[^\p{L}\p{N}]+/u, "");
    const found = leading(text);
    if (!found) {
      const words = Object.keys(meanings);
      const word = /^[\p{L}\p{N}-]{0,40}/u.exec(text)?.[0] ?? "";
      return { hint: suggest(word, words), meant: nearest(word, words) };
    }
    // A template's `true | false` is a choice that nobody has made yet.
    const [, rest = ""] = /^[ `]{0,3}[|/][ `]{0,3}(.*)/.exec(text.slice(found[0].length)) ?? [];
    const other = leading(rest);
    if (other && other[1] !== found[1]) return { hint: `Choose ${found[0]} or ${other[0]}.` };
    return { value: found[1] };
  };
}

export function oneOf<T extends string>(
  words: readonly T[],
  synonyms?: Record<string, T>,
): (field: Field) => Reading<T> {
  return choice(Object.fromEntries(words.map((word) => [word, word])), synonyms);
}

export const yesOrNo = choice(
  { true: true, false: false },
  { yes: true, on: true, no: false, off: false, none: false, never: false, "n/a": false },
);

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
const DURATION =
  /(\d{1,9}(?:\.\d{1,9})?) ?(ms|s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?) ?/gy;
const LONGEST_TIMEOUT_MS = 24 * 3_600_000;

/** Milliseconds from `2s`, `10 minutes` or `1m30s`. */
export function duration({ value }: Field): Reading<number> {
  const text = unquoted(value).toLowerCase();
  let [ms, read] = [0, 0];
  for (const [whole, amount, unit = ""] of text.matchAll(DURATION)) {
    ms += Number(amount) * (UNIT_MS[unit === "ms" ? unit : unit.charAt(0)] ?? 0);
    read += whole.length;
  }
  const isWhole = !/^[\p{L}\p{N}]/u.test(text.slice(read));
  if (isWhole && ms >= 1 && ms <= LONGEST_TIMEOUT_MS) return { value: Math.round(ms) };
  return { hint: "Write a number and a unit, such as 2s or 10m, up to 24h." };
}

/** The entries of a list: its code spans where it has any, or else what stands between commas. */
export function entries({ value, items, code }: Field): string[] {
  return [value, ...items, ...(code?.split("\n") ?? [])]
    .flatMap((text) => text.match(/`[^`]+`/g) ?? text.match(/(?:\{[^{}]{0,200}\}|[^,;])+/g) ?? [])
    .map(unquoted)
    .filter((entry) => entry !== "" && !/^(none|n\/a|[-–—])$/i.test(entry));
}

export function unquoted(text: string): string {
  return text
    .replaceAll("`", "")
    .trim()
    .replace(/^["'“‘](.*)["'”’]$/, "$1");
}
