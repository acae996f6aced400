import type { Change } from "../../domain/change.js";
import { groupBy } from "../../domain/collections.js";
import type { Suspect } from "./suspect.js";

/** One edit for each line on which `suspects`, all of one file, stand. Undefined unless every one can be mended. */
export function repoint(
  suspects: readonly Suspect[],
  lines: readonly string[],
): Change[] | undefined {
  const edits: Change[] = [];
  for (const [line, group] of groupBy(suspects, ({ reference }) => reference.line)) {
    const source = lines[line - 1] ?? "";
    const replacements = new Map(group.map((one) => [one.reference.text, one.replacement]));
    const matches = [...source.matchAll(wholePaths([...replacements.keys()]))];
    const [first] = matches;
    const isEveryOneFound = new Set(matches.map(([text]) => text)).size === replacements.size;
    if (!group[0] || !first || !isEveryOneFound) return undefined;

    let [start, end, mended] = [first.index, first.index, ""];
    for (const { 0: text, index } of matches) {
      const replacement = replacements.get(text);
      if (replacement === undefined) return undefined;
      mended += source.slice(end, index) + replacement;
      end = index + text.length;
    }
    // As little of the line as is unique, so that another fix to the same line still applies.
    const recurs = (text: string): boolean => source.indexOf(text) !== source.lastIndexOf(text);
    while (recurs(source.slice(start, end))) {
      if (start > 0) mended = source.charAt(--start) + mended;
      mended += source.charAt(end++);
    }
    const { path } = group[0].reference.document;
    edits.push({ kind: "edit", path, line, old: source.slice(start, end), new: mended });
  }
  return edits;
}

/** Matches each text where it is not part of a longer path. */
function wholePaths(texts: readonly string[]): RegExp {
  const choices = texts
    .toSorted((a, b) => b.length - a.length)
    .map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return new RegExp(`(?<![\\w./-])(?:${choices.join("|")})(?![\\w/-]|\\.\\w)`, "g");
}
