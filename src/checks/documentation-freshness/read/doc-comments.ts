import type { Language } from "../documents.js";
import type { PlacedMention } from "../reference.js";
import { Collector, locate, type Located } from "./collector.js";
import { readMarkdown } from "./markdown.js";
import { readRst } from "./rst.js";
import { pathIn, symbolIn } from "./words.js";

interface Comment {
  start: number;
  end: number;
}

const OPENERS: Record<Language, RegExp> = {
  javascript: /^[ \t]*\/\*\*(?!\/)/gm,
  rust: /^[ \t]*(?:\/\*[*!](?!\/)|\/\/[/!])/gm,
  go: /^[ \t]*\/\/|^\/\*/gm,
  python: /#.*|"""|'''|"(?:[^"\\\n]|\\.){0,500}"|'(?:[^'\\\n]|\\.){0,500}'/g,
};
const GO_DECLARATION = /\n(?:(?:package|func|type|var|const)\b|\t[A-Z]\w*[ (\n])/y;

/** Where a source file's doc comments stand. */
export function docComments(text: string, language: Language): Comment[] {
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

const MARKERS: Record<Language, RegExp> = {
  javascript: /^[ \t]*(?:\/\*\*|\*(?!\/)) ?|\*\/$/gm,
  rust: /^[ \t]*(?:\/\/[/!]|\/\*[*!]|\*(?!\/)) ?|\*\/$/gm,
  go: /^[ \t]*\/[/*] ?|\*\/$/gm,
  python: /^("""|''')|("""|''')$/g,
};
const BARE_PATH = /(?<=^|[\s(])((?:[\w.-]{1,99}\/){1,20}[\w.-]{1,99}\.[a-z]{1,5})(?![\w/*-])/dg;
const BARE_CALL = /(?<=^|\s)([\w.]{3,99}\(\))/dg;
const TAGGED = /(?:\{@link(?:code|plain)? +|@see +(?=[\w.#]+$))([\w.#]{3,99})/dgm;
const BRACKETED = /(?<![\w\]])\[\*?([A-Za-z][\w.:]{2,99})\](?![(:[])/dg;
// Go's comments name code without marking it.
const MIXED_CAPS = /(?<=^|\s)([A-Za-z][a-z\d]{1,30}[A-Z]\w{1,60})(?=[\s,]|\.?$|\. )/dgm;

export function docCommentMentions(text: string, language: Language): PlacedMention[] {
  if (language === "javascript" && !text.includes("/**")) return [];
  if (/@generated|DO NOT EDIT/.test(text.slice(0, 1000))) return [];
  const inProse = (prose: string): Located[] => [
    ...(prose.includes("/") ? locate(prose, BARE_PATH, pathIn) : []),
    ...(prose.includes("()") ? locate(prose, BARE_CALL, symbolIn) : []),
    ...(language === "javascript" ? locate(prose, TAGGED, (word) => symbolIn(word, true)) : []),
    ...(language === "go" || language === "rust" ? locate(prose, BRACKETED, symbolIn) : []),
    ...(language === "go" ? locate(prose, MIXED_CAPS, symbolIn) : []),
  ];
  let [line, lineEnd] = [1, text.indexOf("\n")];
  return docComments(text, language).flatMap(({ start, end }) => {
    for (; lineEnd !== -1 && lineEnd < start; line++) lineEnd = text.indexOf("\n", lineEnd + 1);
    const source = text.slice(start, end).replace(MARKERS[language], "");
    if (language !== "go" && !/[`[]|\w\/[\w.-]|\(\)|@(link|see)/.test(source)) return [];
    const collector = new Collector();
    if (language === "python") readRst(collector, source, line, inProse);
    else readMarkdown(collector, withoutExamples(source), line, { inProse });
    // A link here is relative to a generated page, so only history can show that it is stale.
    return collector.mentions.flatMap((mention) => {
      if (mention.kind !== "link") return mention;
      const named = pathIn(mention.text) ?? symbolIn(mention.text);
      return named ? { ...mention, ...named } : [];
    });
  });
}

/** JSDoc's `@example` holds code up to the next tag. */
function withoutExamples(source: string): string {
  return source.replace(/^@example\b.*(?:\n(?!@).*)*/gm, (example) => example.replace(/.+/g, ""));
}
