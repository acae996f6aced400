import type { Problem } from "../domain/rule.js";
import { withoutCodeSpans } from "./spans.js";

export interface VisibleText {
  /** The file's lines, with HTML comments blanked. */
  lines: string[];
  /** The same, with fenced blocks blanked too: what may be structure. */
  structure: string[];
  problems: Problem[];
}

const FENCE = /^(\s*(?:(?:[-*+]|\d+[.)])\s+)?)(`{3,}(?=[^`]*$)|~{3,})/;

/** Sets aside what is commented out or only an example, keeping every line's number. */
export function visibleText(text: string): VisibleText {
  const written = text.split("\n");
  const lines = [...written];
  const fenced = new Set<number>();
  const problems: Problem[] = [];
  for (let at = 0; at < lines.length; at++) {
    const [line = "", start] = [lines[at], at];
    const [, indent = "", fence] = FENCE.exec(line) ?? [];
    if (fence) {
      const end = fenceEnd(lines, at, fence, indent.length);
      if (end === undefined) problems.push(neverClosed(at, "fenced block", fence));
      for (; at < (end ?? lines.length); at++) fenced.add(at);
      fenced.add(at);
    } else if (line.trimStart().startsWith("<!--")) {
      const end = blankComment(lines, at);
      if (end === undefined) problems.push(neverClosed(at, "comment", "-->"));
      at = end ?? lines.length;
    } else if (opensComment(lines, at)) {
      at = blankComment(lines, at + 1) ?? at;
      if (written.slice(start, at).some((each) => each.startsWith("##")))
        problems.push(midLine(start));
      lines[start] = line.slice(0, line.lastIndexOf("<!--")).trimEnd();
    }
  }
  return { lines, structure: lines.map((line, at) => (fenced.has(at) ? "" : line)), problems };
}

/** The index of a fenced block's last line. */
function fenceEnd(
  lines: string[],
  start: number,
  fence: string,
  indent: number,
): number | undefined {
  for (let at = start + 1; at < lines.length; at++) {
    const line = lines[at] ?? "";
    const bare = line.trim();
    if (bare.startsWith(fence) && /^(`+|~+)$/.test(bare)) return at;
    // A block in a list item ends with the item.
    if (indent >= 2 && /^\S/.test(line)) return at - 1;
  }
  return undefined;
}

/** Whether a comment starts after other text on this line, and is closed on a later one. */
function opensComment(lines: string[], start: number): boolean {
  const marksAt = (at: number): string[] =>
    withoutCodeSpans(lines[at] ?? "").match(/(?<!\S)<!--|-->/g) ?? [];
  if (!lines[start]?.includes("<!--") || marksAt(start).at(-1) !== "<!--") return false;
  for (let at = start + 1; at < lines.length; at++) {
    const [next] = marksAt(at);
    if (next) return next === "-->";
  }
  return false;
}

/** Blanks the comment that is open on line `start`, and gives the index of the line where it ends. */
function blankComment(lines: string[], start: number): number | undefined {
  for (let at = start; at < lines.length; at++) {
    const line = lines[at] ?? "";
    // A rule that is commented out may itself quote a `<!-- marker -->`.
    const close = withoutCodeSpans(line).indexOf("-->");
    lines[at] = close === -1 ? "" : line.slice(close + 3).trimStart();
    if (close !== -1) return at;
  }
  return undefined;
}

function neverClosed(index: number, what: string, closer: string): Problem {
  return {
    line: index + 1,
    message: `This ${what} is never closed, so any rule below it is inactive.`,
    hint: `Close it with ${closer}.`,
  };
}

// A rendered page shows such rules as if they were active.
function midLine(index: number): Problem {
  return {
    line: index + 1,
    message:
      "This comment opens after other text and hides a heading, so any rule in it is inactive.",
    hint: "Put <!-- on a line of its own, or in backticks if it is only text.",
  };
}
