import type { FixStep } from "../../domain/fix-step.js";
import { groupBy, unique } from "../../domain/collections.js";
import type { Candidate } from "./candidate.js";

type Mentions = readonly Candidate[];

/**
 * The edits for each of one file's findings whose every mention can be fixed. Findings on the same
 * line share its one edit, since edits of their own could overlap.
 */
export function repoint(
  findings: readonly Mentions[],
  path: string,
  lines: () => readonly string[],
): Map<Mentions, FixStep[]> {
  const sourceOf = (line: number): string => lines()[line - 1] ?? "";
  const canFix = ({ replacement, claim: { line, text } }: Candidate): boolean =>
    replacement !== undefined && wholePaths([text]).test(sourceOf(line));
  const fixable = findings.filter((mentions) => mentions.every(canFix));
  const edits = new Map<number, FixStep>();
  for (const [line, onLine] of groupBy(fixable.flat(), ({ claim }) => claim.line)) {
    edits.set(line, { kind: "edit", path, line, ...fix(sourceOf(line), onLine) });
  }
  const editsFor = (mentions: Mentions): FixStep[] =>
    unique(mentions.flatMap(({ claim }) => edits.get(claim.line) ?? []));
  return new Map(fixable.map((mentions) => [mentions, editsFor(mentions)]));
}

function fix(source: string, mentions: Mentions): { old: string; new: string } {
  const replacements = new Map(
    mentions.flatMap(({ claim, replacement = "", alsoReplace = [] }): [string, string][] => [
      [claim.text, replacement],
      ...alsoReplace,
    ]),
  );
  const paths = wholePaths([...replacements.keys()]);
  const matches = [...source.matchAll(paths)];
  let [start, end, fixed] = [matches[0]?.index ?? 0, matches[0]?.index ?? 0, ""];
  for (const { 0: text, index } of matches) {
    fixed += source.slice(end, index) + (replacements.get(text) ?? text);
    end = index + text.length;
  }
  // As little of the line as is unique, so that another rule's fix to it still applies.
  const recurs = (text: string): boolean => source.indexOf(text) !== source.lastIndexOf(text);
  while (recurs(source.slice(start, end))) {
    if (start > 0) fixed = source.charAt(--start) + fixed;
    fixed += source.charAt(end++);
  }
  return { old: source.slice(start, end), new: fixed };
}

/** Matches each text where it is not part of a longer path. */
function wholePaths(texts: readonly string[]): RegExp {
  const choices = texts
    .toSorted((a, b) => b.length - a.length)
    .map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return new RegExp(`(?<![\\w./-])(?:${choices.join("|")})(?![\\w/-]|\\.\\w)`, "g");
}
