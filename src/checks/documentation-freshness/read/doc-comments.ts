import type { CommentedLanguage } from "../documents.js";
import type { Collector, Marked } from "./collector.js";
import { readMarkdown } from "./markdown.js";
import { readRst } from "./rst.js";

interface Comment {
  start: number;
  end: number;
}

const OPENERS: Record<CommentedLanguage, RegExp> = {
  javascript: /^[ \t]*\/\*\*(?!\/)/gm,
  rust: /^[ \t]*(?:\/\*[*!](?!\/)|\/\/[/!])/gm,
  go: /^[ \t]*\/\/|^\/\*/gm,
  python: /#.*|"""|'''|"(?:[^"\\\n]|\\.){0,500}"|'(?:[^'\\\n]|\\.){0,500}'/g,
};
const GO_DECLARATION = /\n(?:(?:package|func|type|var|const)\b|\t[A-Z]\w*[ (\n])/y;

/** Where a source file's doc comments stand. */
export function docComments(text: string, language: CommentedLanguage): Comment[] {
  const comments: Comment[] = [];
  const openers = new RegExp(OPENERS[language]);
  for (let match = openers.exec(text); match; match = openers.exec(text)) {
    const opener = match[0].trim();
    if (language === "python" && opener !== '"""' && opener !== "'''") continue;
    const start = match.index;
    const end = opener.startsWith("//")
      ? endOfRun(text, start, opener)
      : after(text, language === "python" ? opener : "*/", openers.lastIndex);
    openers.lastIndex = GO_DECLARATION.lastIndex = end;
    if (language === "go" && !GO_DECLARATION.test(text)) continue;
    if (language !== "python" || isDocstring(text, start)) comments.push({ start, end });
  }
  return comments;
}

function after(text: string, closer: string, from: number): number {
  const at = text.indexOf(closer, from);
  return at === -1 ? text.length : at + closer.length;
}

function endOfRun(text: string, start: number, marker: string): number {
  const line = new RegExp(`\\n?[ \\t]*${marker}.*`, "y");
  let end = (line.lastIndex = start);
  while (line.test(text)) end = line.lastIndex;
  return end;
}

/** A string that opens the module, or a block. */
function isDocstring(text: string, start: number): boolean {
  const from = Math.max(start - 2000, 0);
  const lines = text.slice(from, start).split("\n");
  if (!/^\s*[ru]?$/i.test(lines.pop() ?? "")) return false;
  const code = lines.findLast((line) => !/^\s*(#|$)/.test(line));
  return code === undefined || /:\s*(#.*)?$/.test(code);
}

const MARKERS: Record<CommentedLanguage, RegExp> = {
  javascript: /^[ \t]*(?:\/\*\*|\*(?!\/)) ?|\*\/$/gm,
  rust: /^[ \t]*(?:\/\/[/!]|\/\*[*!]|\*(?!\/)) ?|\*\/$/gm,
  go: /^[ \t]*\/[/*] ?|\*\/$/gm,
  python: /^("""|''')|("""|''')$/g,
};

export function readDocComments(
  collector: Collector,
  text: string,
  language: CommentedLanguage,
): void {
  if (language === "javascript" && !text.includes("/**")) return;
  let [line, lineEnd] = [1, text.indexOf("\n")];
  for (const { start, end } of docComments(text, language)) {
    for (; lineEnd !== -1 && lineEnd < start; line++) lineEnd = text.indexOf("\n", lineEnd + 1);
    const source = text.slice(start, end).replace(MARKERS[language], "");
    if (language !== "go" && !/[`[]|\w\/[\w.-]|\(\)|@(link|see)/.test(source)) continue;
    collector.restart();
    if (language === "python") readRst(collector, source, line, linksAsSpans);
    else readMarkdown(collector, withoutExamples(source), line, linksAsSpans);
  }
}

/** A link in a comment is relative to a generated page, so only history can show that it is stale. */
function linksAsSpans({ spans = [], links = [], roles }: Marked): Marked {
  return { spans: [...spans, ...links], roles };
}

/** JSDoc's `@example` holds code up to the next tag. */
function withoutExamples(source: string): string {
  return source.replace(/^@example\b.*(?:\n(?!@).*)*/gm, (example) => example.replace(/.+/g, ""));
}
