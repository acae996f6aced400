import { shellNodes } from "../../domain/shell.js";
import { languageOf } from "../languages.js";
import { grammarIdOf, rulesOf } from "./grammars.js";
import { scan } from "./scan.js";

export interface Comment {
  /** Offsets in the text. They include the marks that open and close it. */
  start: number;
  end: number;
  /** The line on which it starts, from 1. */
  line: number;
  text: string;
  /** A Python docstring, which documents as a comment does, though tools read no directive in it. */
  isDocstring?: boolean;
}

type Span = Omit<Comment, "line" | "text">;

/**
 * A file's comments in order, from a tokeniser for its language, so nothing in a string, a raw string
 * or a here-document is one. It reads the whole file, so search the text for what you want first.
 */
export function commentsOf(path: string, text: string): Comment[] {
  const isShell = languageOf(path) === "shell" || /^#!.*\b(?:ba|da|a|k|z)?sh\b/.test(text);
  const spans = isShell ? shellComments(text) : tokenisedComments(grammarIdOf(path, text), text);
  let [line, lineEnd] = [1, text.indexOf("\n")];
  return spans.map((span) => {
    for (; lineEnd !== -1 && lineEnd < span.start; line++)
      lineEnd = text.indexOf("\n", lineEnd + 1);
    return { ...span, line, text: text.slice(span.start, span.end) };
  });
}

function tokenisedComments(id: string | undefined, text: string): Span[] {
  let [lastEnd, lastCode] = [0, ""];
  return scan(text, rulesOf(id)).flatMap(({ rule: { type, isComment }, start, end }): Span[] => {
    const codeBefore = text.slice(lastEnd, start).trim().slice(-1) || lastCode;
    [lastEnd, lastCode] = [end, isComment ? codeBefore : '"'];
    if (isComment) return [{ start, end }];
    if (id === "python" && type === "triple-quoted-string" && /^:?$/.test(codeBefore))
      return [{ start, end, isDocstring: true }];
    const within = (read: (code: string) => Span[]): Span[] =>
      read(text.slice(start, end)).map((span) => ({
        start: start + span.start,
        end: start + span.end,
      }));
    if (type === "template-string") return within((code) => interpolatedComments(id, code));
    if (id === "markup" && type === "script")
      return within((code) => tokenisedComments("jsx", code));
    if (id === "markup" && type === "style")
      return within((code) => tokenisedComments("scss", code));
    return id === "yaml" && type === "scalar" && isScriptKey(text, start)
      ? within(shellComments)
      : [];
  });
}

/** What stands between `${` and its closing brace is code. */
function interpolatedComments(id: string | undefined, template: string): Span[] {
  const spans: Span[] = [];
  let [depth, from] = [0, 0];
  for (const { 0: mark, index } of template.matchAll(/\\[^]|\$?\{|\}/g)) {
    if (mark === "${" && depth === 0) [depth, from] = [1, index + 2];
    else if (depth > 0 && /^\$?\{$/.test(mark)) depth++;
    else if (depth > 0 && mark === "}" && --depth === 0) {
      const code = template.slice(from, index);
      for (const { start, end } of /\/[/*]/.test(code) ? tokenisedComments(id, code) : [])
        spans.push({ start: from + start, end: from + end });
    }
  }
  return spans;
}

/** Whether the YAML block that starts here is a CI step's shell script. */
function isScriptKey(text: string, at: number): boolean {
  return /\b(?:run|script): *[|>][-+]?\s*$/.test(text.slice(Math.max(0, at - 20), at));
}

/** The shell's parser drops comments, so they are the `#` that none of its words holds. */
function shellComments(text: string): Span[] {
  const isTaken = new Uint8Array(text.length);
  for (const node of shellNodes(text)) {
    if (["Word", "HereDocBody", "HereDocDelimiter", "ArithmeticCommand"].includes(node.type))
      isTaken.fill(1, node.pos, node.end);
    // A substitution holds commands, and may hold comments between them.
    if (node.type === "CommandExpansion" && node.text.startsWith("$("))
      isTaken.fill(0, node.pos, node.end);
  }
  const spans: Span[] = [];
  for (const { index: start } of text.matchAll(/(?<![^\s;&|(])#/g)) {
    if (isTaken[start] || start < (spans.at(-1)?.end ?? 0)) continue;
    const lineEnd = text.indexOf("\n", start);
    spans.push({ start, end: lineEnd === -1 ? text.length : lineEnd });
  }
  return spans;
}
