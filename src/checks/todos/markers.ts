import { markdownLines, withoutCodeSpans } from "../../harness/visible-lines.js";

export interface Todo {
  line: number;
  /** From the marker to the end of its line. */
  text: string;
}

export const MARKER = /(?<![\w$.-])(?:TODO|FIXME|HACK|XXX)(?![\w-]|\.\w)/;

const LONGEST_WRITTEN_LINE = 1000;
const OPENER = /(?<!:)\/\/|\/\*|<!--|\{#|(?:^|\s)(?:#|--\s)|^\s*(?:\*|;|%|"""|'''|\.\.\s|REM\s)/;
const STRING = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`/g;

/** The TODO comments of a file. The word in a string, in an example or in passing is none. */
export function findTodos(path: string, text: string): Todo[] {
  const isMarkdown = /\.(?:md[cx]?|markdown)$/i.test(path);
  const isProse = isMarkdown || /\.(?:txt|adoc)$/i.test(path);
  const lines = isMarkdown
    ? markdownLines(text).map(({ source, fenced }) => (fenced ? "" : source))
    : text.split("\n");
  return lines.flatMap((source, index) => {
    const match = source.length <= LONGEST_WRITTEN_LINE && MARKER.exec(withoutCodeSpans(source));
    if (!match) return [];
    const [before, rest] = [source.slice(0, match.index), source.slice(match.index)];
    const isLabel = /^[A-Z]+(?:\([^)]*\))?:/.test(rest);
    const isTodo = isProse ? inProse(before, isLabel) : inComment(before, isLabel);
    return isTodo ? [{ line: index + 1, text: rest.trim() }] : [];
  });
}

function inProse(before: string, isLabel: boolean): boolean {
  return /(?:<!--|\{\/\*)\s*$/.test(before) || (isLabel && /^[\s>*_-]*$/.test(before));
}

function inComment(before: string, isLabel: boolean): boolean {
  const code = /^\s*(?:"""|''')/.test(before) ? before : before.replace(STRING, "_");
  const opener = OPENER.exec(code);
  if (!opener || /["'`]/.test(code.slice(0, opener.index))) return false;
  const comment = code.slice(opener.index + opener[0].length);
  return /^[\s/*!#;%@[-]*$/.test(comment) || (isLabel && !/["'`]$/.test(comment));
}
