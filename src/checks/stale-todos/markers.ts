import { markdownLines } from "../../harness/visible-lines.js";
import { withoutCodeSpans } from "../../harness/spans.js";

export interface Todo {
  line: number;
  /** From the marker to the end of its line. */
  text: string;
}

export const MARKER = /(?<![\w$.-])(?:TODO|FIXME|HACK|XXX)(?![\w-]|\.\w)/;

const LONGEST_WRITTEN_LINE = 1000;
const OPENER = /(?<!:)\/\/|\/\*|<!--|\{#|(?:^|\s)(?:#|--\s)|^\s*(?:\*|;|%|"""|'''|\.\.\s|REM\s)/;
const CLOSERS: Record<string, string> = { "/*": "*/", "<!--": "-->" };
const LIFETIME = /(?<=[&<])'[a-z_]+(?=[ ,>])/g;
const STRING = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`/g;

/** The TODO comments of a file. The word in a string, in an example or in passing is none. */
export function findTodos(path: string, text: string): Todo[] {
  const isMarkdown = /\.(?:md[cx]?|markdown)$/i.test(path);
  const isProse = isMarkdown || /\.(?:txt|adoc)$/i.test(path);
  const lines = isMarkdown
    ? markdownLines(text).map(({ source, fenced }) => (fenced ? "" : source))
    : text.split("\n");
  const inBlock = isProse ? new Set() : blockCommentLines(lines);
  return lines.flatMap((source, index) => {
    const match = source.length <= LONGEST_WRITTEN_LINE && MARKER.exec(withoutCodeSpans(source));
    if (!match) return [];
    const [before, rest] = [source.slice(0, match.index), source.slice(match.index)];
    const isLabel = /^[A-Z]+(?:\([^)]*\))?:/.test(rest);
    const isTodo = isProse
      ? inProse(before, isLabel)
      : inComment(before, isLabel) || (inBlock.has(index) && /^[\s*-]*$/.test(before));
    return isTodo ? [{ line: index + 1, text: rest.trim() }] : [];
  });
}

/** The indexes of the lines inside a block comment or docstring that opens at the start of a line. */
function blockCommentLines(lines: readonly string[]): Set<number> {
  const inside = new Set<number>();
  let open: { closer: string; isComment: boolean } | undefined;
  for (const [index, line] of lines.entries()) {
    if (open) {
      if (open.isComment) inside.add(index);
      if (line.includes(open.closer)) open = undefined;
      continue;
    }
    const found = /^\s*(?:\/\*|<!--)|"""/.exec(line);
    if (!found) continue;
    const closer = CLOSERS[found[0].trim()] ?? '"""';
    const isClosed = line.includes(closer, found.index + found[0].length);
    if (!isClosed) open = { closer, isComment: line.slice(0, found.index).trim() === "" };
  }
  return inside;
}

function inProse(before: string, isLabel: boolean): boolean {
  return (
    /(?:<!--|\{\/\*)\s*$/.test(before) ||
    (isLabel && /^[\s>*_-]*(?:(?:\d+\.|\[ \]) [*_]*)?$/.test(before))
  );
}

function inComment(before: string, isLabel: boolean): boolean {
  const code = /^\s*(?:"""|''')/.test(before)
    ? before
    : before.replace(LIFETIME, "").replace(STRING, "_");
  const opener = OPENER.exec(code);
  if (!opener || /["'`]/.test(code.slice(0, opener.index))) return false;
  const comment = code.slice(opener.index + opener[0].length);
  return /^[\s/*!#;%@[-]*$/.test(comment) || (isLabel && !/["'`]$/.test(comment));
}
