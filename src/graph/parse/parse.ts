import { once } from "../../domain/collections.js";
import { readableText } from "../../domain/text.js";
import { type Facts, failedSyntax, type Syntax } from "../facts.js";
import type { Language } from "../languages.js";

const MAX_SOURCE_BYTES = 2 * 1024 * 1024;
const MINIFIED_LINE_LENGTH = 300;
const GENERATED_HEADER =
  /^[ \t]{0,8}(?:\/\/|\/?\*|#).{0,100}(?:@generated|generated\b.{0,200}do not (?:edit|modify)|(?:auto-?|automatically )generated (?:by|file|from))/im;

/** The facts of one file. Each parser loads when the first file of its language comes. */
export async function readFacts(
  path: string,
  language: Language,
  bytes: Uint8Array,
): Promise<Facts> {
  const text = readableText(bytes);
  const lines = countLines(text);
  const isMinified = text.length > 2000 && text.length / lines > MINIFIED_LINE_LENGTH;
  const generated = isMinified || GENERATED_HEADER.test(text.slice(0, 2000));
  const syntax =
    bytes.length > MAX_SOURCE_BYTES
      ? failedSyntax("it is over 2 MiB")
      : await parse(path, language, text);
  return { ...syntax, lines, generated };
}

// `import()` resolves its specifier on every call, which is too slow to do for each file.
const python = once(() => import("./python.js"));
const go = once(() => import("./go.js"));
const script = once(() => import("./script.js"));

async function parse(path: string, language: Language, text: string): Promise<Syntax> {
  try {
    if (language === "python") return (await (await python()).pythonParser())(text);
    if (language === "go") return (await (await go()).goParser())(text);
    return (await script()).parseScript(path, text);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    const isTooDeep = error.message.includes("call stack");
    return failedSyntax(isTooDeep ? "it nests too deeply" : "the parser ran out of memory");
  }
}

function countLines(text: string): number {
  let lines = text === "" || text.endsWith("\n") ? 0 : 1;
  for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) lines++;
  return lines;
}
