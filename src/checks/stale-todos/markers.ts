import { markdownLines } from "../../harness/visible-lines.js";
import { withoutCodeSpans } from "../../harness/spans.js";
import { type Comment, commentsOf } from "../../repo/comments/comments.js";
import type { LinePart } from "../../repo/history/lines.js";

export interface Todo {
  line: number;
  column: number;
  /** From the marker to the end of its line. */
  text: string;
}

export const MARKER = /(?<![\w$.-])(?:TODO|FIXME|HACK|XXX)(?![\w-]|\.\w)/;

/** A TODO is known by its opening words, which outlast a rewrap or an edit of the code beside it. */
export const OPENING_WORDS: LinePart = {
  name: "todo",
  of: (line) => {
    const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{N}_]+/gu) ?? [];
    const opening = wordsIn(line.slice(MARKER.exec(line)?.index)).slice(0, 8);
    // A bare marker is told from the next one only by its code.
    return (opening.length < 4 ? wordsIn(line) : opening).join(" ");
  },
};

const LONGEST_WRITTEN_LINE = 1000;
const CLOSING_MARK = /(?:\*[/)]|-->|""")\s*$/;
const LABEL = /^[A-Z]+(?:\([^)]*\))?:/;
const AFTER_COMMENT_MARK = /(?:^|[/*!#;%@[{'-]|"""|\.\.|\bREM)\s*$/;
const ONLY_COMMENT_MARKS = /^(?:[\s/*!#;%@[{(<'"=.-]|REM\b)*$/;
/** A sentence about the markers themselves, or a placeholder such as `XXX XXX`. */
const ABOUT_MARKERS =
  /^[A-Z]+(?:(?:[,/|] ?| or | and )(?:TODO|FIXME|HACK|XXX)\b(?!:)| XXX| (?:comment|marker|item|list)s?\b)/;

/** Kotlin's function of that name, in sample code. */
const CALL = /^TODO\((?:"[^"]*")?\)[\s;}]*$/;

const isMarkdown = (path: string): boolean => /\.(?:md[cx]?|markdown)$/i.test(path);
const isProse = (path: string): boolean =>
  isMarkdown(path) || /(?<!CMakeLists|requirements[^/]*)\.txt$/i.test(path);

/** The lines that look like a TODO, each taken alone. This is quick; `realTodos` decides. */
export function todoCandidates(path: string, text: string): Todo[] {
  const lines = isMarkdown(path)
    ? markdownLines(text).map(({ source, fenced }) => (fenced ? "" : source))
    : text.split("\n");
  return lines.flatMap((source, index) => {
    if (source.length > LONGEST_WRITTEN_LINE || !MARKER.test(source)) return [];
    const column = MARKER.exec(withoutCodeSpans(source))?.index;
    if (column === undefined) return [];
    const [before, rest] = [source.slice(0, column), source.slice(column)];
    const isLabel = LABEL.test(rest);
    const isLikely = isProse(path)
      ? inProse(before, isLabel)
      : isLabel || AFTER_COMMENT_MARK.test(before);
    return isLikely && !ABOUT_MARKERS.test(rest) && !CALL.test(rest)
      ? [{ line: index + 1, column, text: rest.trim() }]
      : [];
  });
}

export interface Surroundings {
  /** From the marker to the end of its comment or its line, whichever is first. */
  quote: string;
  /** The TODO with the comment lines that follow it. */
  note: string;
  /** The comment on the line above, where this one has its line to itself. */
  above?: string;
}

/** Those of the candidates that are a comment's own note: not in a string, nor in an example that a comment gives. */
export function realTodos<T extends Todo>(
  path: string,
  text: string,
  candidates: readonly T[],
): [T, Surroundings][] {
  if (isProse(path) || candidates.length === 0)
    return candidates.map((todo) => [
      todo,
      { quote: todo.text.replace(/\s*(?:-->|\*\/\}).*/, ""), note: todo.text },
    ]);
  const lines = commentLines(commentsOf(path, text), text);
  const sources = text.split("\n");
  const commentAlone = (line: number): string | undefined => {
    const comment = lines.get(line)?.[0]?.text.trim();
    return comment === sources[line - 1]?.trim() ? comment : undefined;
  };
  const partAt = (line: number, column: number): CommentPart | undefined =>
    lines.get(line)?.findLast((each) => each.column <= column);
  const surroundings = ({ line, column, text: note }: Todo): Surroundings => {
    const part = partAt(line, column);
    const quote =
      part?.text
        .slice(column - part.column)
        .replace(CLOSING_MARK, "")
        .trim() ?? note;
    for (let next = line + 1; /\p{L}/u.test(commentAlone(next) ?? ""); next++) {
      if (MARKER.test(commentAlone(next) ?? "")) break;
      note += ` ${commentAlone(next)?.replace(/^\W+/, "")}`;
    }
    return { quote, note, above: commentAlone(line) && commentAlone(line - 1) };
  };
  const real = candidates.filter(({ line, column, text: todo }) => {
    const part = partAt(line, column);
    if (!part || part.isExample || column >= part.column + part.text.length) return false;
    const before = part.text.slice(0, column - part.column);
    return ONLY_COMMENT_MARKS.test(before) || (LABEL.test(todo) && !isQuoted(before));
  });
  return real.map((todo) => [todo, surroundings(todo)]);
}

function inProse(before: string, isLabel: boolean): boolean {
  return (
    /(?:<!--|\{\/\*)\s*$/.test(before) ||
    (isLabel && /^[\s>*_-]*(?:(?:\d+\.|\[ \]) [*_]*)?$/.test(before))
  );
}

function isQuoted(before: string): boolean {
  return /["'`]$/.test(before) || before.replace(/^\s*"""/, "").split('"').length % 2 === 0;
}

interface CommentPart {
  column: number;
  text: string;
  isExample: boolean;
}

/** What each line holds of comments. Comments on consecutive lines are read as one text. */
function commentLines(comments: readonly Comment[], source: string): Map<number, CommentPart[]> {
  const lines = new Map<number, CommentPart[]>();
  let [lastLine, isExample] = [0, exampleReader()];
  for (const { start, line, text } of comments) {
    if (line > lastLine + 1) isExample = exampleReader();
    const first = start - source.slice(0, start).lastIndexOf("\n") - 1;
    text.split("\n").forEach((part, index) => {
      lastLine = line + index;
      const parts = lines.get(lastLine) ?? [];
      parts.push({ column: index === 0 ? first : 0, text: part, isExample: isExample(part) });
      lines.set(lastLine, parts);
    });
  }
  return lines;
}

/** Takes a comment's lines in order, and tells which are sample code. */
function exampleReader(): (line: string) => boolean {
  let isFenced = false;
  let isUnderHeading = false;
  return (line) => {
    const body = line.replace(/^\s*(?:\/[/*][/*!]?|#+|\*|--|;+)?/, "");
    if (/^\s*(?:```|~~~)[^`]*$/.test(body)) isFenced = !isFenced;
    else if (/<\/(?:pre|code)>|@endcode/.test(body)) isFenced = false;
    else if (/<(?:pre|code)\b|@code\s*$/.test(body)) isFenced = true;
    // Under such a heading, code is indented or has a comment mark of its own.
    if (/^\s*(?:@example\b|(?:For )?[Ee]xamples?:|\.\. code)|::\s*$/.test(body))
      isUnderHeading = true;
    else if (/^\s*@(?!TODO)\w/.test(body)) isUnderHeading = false;
    const looksLikeCode = /^(?: {2}|\t)|\/\/|\/\*|#/.test(body) && !/^\s*[A-Z]{3,5}\b/.test(body);
    return isFenced || /^\s*(?:>>>|\.\.\.) /.test(body) || (isUnderHeading && looksLikeCode);
  };
}
