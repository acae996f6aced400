import type { Harness } from "../../domain/harness.js";
import { markdownLines } from "../../harness/visible-lines.js";
import { keywords, plainWords, shareHeld } from "../shared/wording.js";

/** A convention or a constraint of HARNESS.md. */
export interface Guideline {
  sort: "convention" | "constraint";
  name: string | undefined;
  text: string;
  line: number;
}

/** A paragraph or list item of a convention file, with any heading just above it. */
export interface Passage {
  path: string;
  line: number;
  /** Its heading and bold label, as plain words. */
  labels: string[];
  words: string;
  keywords: Map<string, string>;
}

export function guidelinesOf({ conventions, constraints }: Harness): Guideline[] {
  const all: Guideline[] = [
    ...conventions.map(({ name, text, line }) => ({
      sort: "convention" as const,
      name,
      text,
      line,
    })),
    ...constraints.map(({ name, rule, line }) => ({
      sort: "constraint" as const,
      name,
      text: rule,
      line,
    })),
  ];
  // The template's blanks, such as `[Constraint name]`, ask nothing of anyone yet.
  return all.filter(
    ({ name, text }) =>
      (name ?? text) !== "" && ![name, text].some((part) => /^\[[^\]]*\]$/.test(part ?? "")),
  );
}

/** The heading or bold label that a line starts with, as plain words. */
export function labelOf(line: string): string | undefined {
  const [, heading, bold] =
    /^#{1,6}\s(.*)|^\s*(?:(?:[-*+]|\d+\.)\s+)?\*\*([^*]+)\*\*/.exec(line) ?? [];
  return nameKey(heading ?? bold ?? "") || undefined;
}

/** A name less its number, such as `C3:`. */
export function nameKey(name: string): string {
  return plainWords(name).replace(/^[a-z]{0,3}\d+ /, "");
}

export function passagesOf(path: string, text: string): Passage[] {
  const groups: { line: number; lines: string[] }[] = [];
  let previous = "";
  for (const { number, visible, source, fenced } of markdownLines(text)) {
    const line = fenced ? ` ${source}` : visible;
    const last = groups.at(-1);
    const isBareHeading = last?.lines.length === 1 && last.lines[0]?.startsWith("#");
    const breaks = previous === "" || /^(?:[-*+|]|\d+\.)\s/.test(line);
    previous = line.trim();
    if (previous === "") continue;
    if (!last || /^#{1,6}\s/.test(line) || (breaks && !isBareHeading))
      groups.push({ line: number, lines: [line] });
    else last.lines.push(line);
  }
  return groups.map(({ line, lines }) => ({
    path,
    line,
    labels: lines.flatMap((source) => labelOf(source) ?? []),
    words: plainWords(lines.join(" ")),
    keywords: keywords(lines.join(" ")),
  }));
}

/** The passage that has a guideline's name as its label, or its text word for word. */
export function passageWith(passages: Passage[], { name, text }: Guideline): Passage | undefined {
  const [label, words] = [nameKey(name ?? ""), plainWords(text)];
  return (
    passages.find(({ labels }) => labels.includes(label)) ??
    passages.find((passage) => words.includes(" ") && ` ${passage.words} `.includes(` ${words} `))
  );
}

/** How much of a guideline's name or text the closest passage holds, from 0 to 1. */
export function likeness(passages: Passage[], { name = "", text }: Guideline): number {
  const phrase = nameKey(name);
  if (phrase.includes(" ") && passages.some(({ words }) => words.includes(phrase))) return 1;
  const wanted = keywords(text || name);
  return passages.reduce((best, passage) => Math.max(best, shareHeld(wanted, passage.keywords)), 0);
}

/** The plain words of all the passages, with a space at each end. */
export function allWords(passages: Passage[]): string {
  return ` ${passages.map(({ words }) => words).join(" ")} `;
}
