import type { Token, TokenStream } from "prismjs";
import { shellNodes } from "../../domain/shell.js";
import { languageOf } from "../languages.js";
import { grammarIdOf, grammarOf, prism } from "./grammars.js";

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
 * or a here-document is one. It reads a few megabytes a second: search the text for what you want first.
 */
export function commentsOf(path: string, text: string): Comment[] {
  const isShell = languageOf(path) === "shell" || /^#!.*\b(?:ba|da|a|k|z)?sh\b/.test(text);
  const spans = isShell ? shellComments(text) : tokenisedComments(path, text);
  let [line, lineEnd] = [1, text.indexOf("\n")];
  return spans.map((span) => {
    for (; lineEnd !== -1 && lineEnd < span.start; line++)
      lineEnd = text.indexOf("\n", lineEnd + 1);
    return { ...span, line, text: text.slice(span.start, span.end) };
  });
}

function tokenisedComments(path: string, text: string): Span[] {
  const id = grammarIdOf(path, text);
  const spans: Span[] = [];
  let at = 0;
  let lastCode = "";
  const visit = (stream: TokenStream): void => {
    if (Array.isArray(stream)) return stream.forEach(visit);
    if (typeof stream === "string") {
      at += stream.length;
      lastCode = stream.trim() || lastCode;
      return;
    }
    const isDocstring =
      id === "python" && stream.type === "triple-quoted-string" && /^:?$/.test(lastCode);
    if (isDocstring || isComment(stream)) {
      const start = at;
      at += lengthOf(stream);
      spans.push({ start, end: at, ...(isDocstring && { isDocstring }) });
    } else if (id === "yaml" && stream.type === "scalar" && isScriptKey(text, at)) {
      const script = text.slice(at, at + lengthOf(stream));
      spans.push(
        ...shellComments(script).map(({ start, end }) => ({ start: at + start, end: at + end })),
      );
      at += script.length;
    } else visit(stream.content);
  };
  visit(prism().tokenize(text, grammarOf(id)));
  return spans;
}

function isComment({ type, alias = [] }: Token): boolean {
  return [type, alias].flat().some((name) => /(?:^|-)comment$/.test(name));
}

function lengthOf(stream: TokenStream): number {
  if (typeof stream === "string") return stream.length;
  if (!Array.isArray(stream)) return lengthOf(stream.content);
  return stream.reduce((sum, part) => sum + lengthOf(part), 0);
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
