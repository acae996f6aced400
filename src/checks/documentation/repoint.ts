import type { Change } from "../../domain/change.js";
import { groupBy, unique } from "../../domain/collections.js";
import type { Suspect } from "./suspect.js";

type Mentions = readonly Suspect[];

/**
 * The edits for each of one file's findings whose every mention can be mended. Findings on the same
 * line share its one edit, since edits of their own could overlap.
 */
export function repoint(
  findings: readonly Mentions[],
  path: string,
  lines: () => readonly string[],
): Map<Mentions, Change[]> {
  const sourceOf = (line: number): string => lines()[line - 1] ?? "";
  const canMend = ({ replacement, reference: { line, text } }: Suspect): boolean =>
    replacement !== undefined && wholePaths([text]).test(sourceOf(line));
  const mendable = findings.filter((mentions) => mentions.every(canMend));
  const edits = new Map<number, Change>();
  for (const [line, onLine] of groupBy(mendable.flat(), ({ reference }) => reference.line)) {
    edits.set(line, { kind: "edit", path, line, ...mend(sourceOf(line), onLine) });
  }
  const editsFor = (mentions: Mentions): Change[] =>
    unique(mentions.flatMap(({ reference }) => edits.get(reference.line) ?? []));
  return new Map(mendable.map((mentions) => [mentions, editsFor(mentions)]));
}

function mend(source: string, mentions: Mentions): { old: string; new: string } {
  const replacements = new Map(mentions.map((one) => [one.reference.text, one.replacement]));
  const paths = wholePaths([...replacements.keys()]);
  const matches = [...source.matchAll(paths)];
  let [start, end, mended] = [matches[0]?.index ?? 0, matches[0]?.index ?? 0, ""];
  for (const { 0: text, index } of matches) {
    mended += source.slice(end, index) + (replacements.get(text) ?? text);
    end = index + text.length;
  }
  // As little of the line as is unique, so that another rule's fix to it still applies.
  const recurs = (text: string): boolean => source.indexOf(text) !== source.lastIndexOf(text);
  while (recurs(source.slice(start, end))) {
    if (start > 0) mended = source.charAt(--start) + mended;
    mended += source.charAt(end++);
  }
  return { old: source.slice(start, end), new: mended };
}

/** Matches each text where it is not part of a longer path. */
function wholePaths(texts: readonly string[]): RegExp {
  const choices = texts
    .toSorted((a, b) => b.length - a.length)
    .map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return new RegExp(`(?<![\\w./-])(?:${choices.join("|")})(?![\\w/-]|\\.\\w)`, "g");
}
