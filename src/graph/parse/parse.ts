import { once } from "../../domain/collections.js";
import { readableText, lineCount } from "../../domain/text.js";
import { type Facts, failedSyntax, type Syntax } from "../facts.js";
import type { ParsedLanguage } from "../languages.js";

const MAX_SOURCE_BYTES = 2 * 1024 * 1024;

/** The facts of one file. Each parser loads when the first file of its language comes. */
export async function readFacts(
  path: string,
  language: ParsedLanguage,
  bytes: Uint8Array,
): Promise<Facts> {
  const text = readableText(bytes);
  const syntax =
    bytes.length > MAX_SOURCE_BYTES
      ? failedSyntax("it is over 2 MiB")
      : await parse(path, language, text);
  return { ...syntax, lines: text === "" ? 0 : lineCount(text) };
}

// `import()` resolves its specifier on every call, which is too slow to do for each file.
const python = once(() => import("./python.js"));
const go = once(() => import("./go.js"));
const script = once(() => import("./script.js"));

async function parse(path: string, language: ParsedLanguage, text: string): Promise<Syntax> {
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
