import { execa } from "execa";
import { parse as parseJsonc, type ParseError, printParseErrorCode } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { parseAllDocuments } from "yaml";
import { messageOf } from "../domain/errors.js";
import { clip, lineAt, readableText } from "../domain/text.js";
import { parsedLanguageOf } from "../graph/languages.js";
import { readFacts } from "../graph/parse/parse.js";
import type { FileChange } from "./file-change.js";

/** Gives the first syntax error, if there is one. */
type Parser = (content: Buffer) => Promise<string | undefined> | string | undefined;

export function canParse(path: string): boolean {
  return parserFor(path) !== undefined;
}

/** Why a file no longer parses. One that did not parse before, such as a template, blames no fix. */
export async function whyUnparsable({
  path,
  before,
  after,
}: FileChange): Promise<string | undefined> {
  const parser = parserFor(path);
  const error = after && (await parser?.(after.content));
  if (!error || (before && (await parser?.(before.content)))) return undefined;
  return `${path} no longer parses: ${clip(error.split("\n")[0] ?? "", 200)}`;
}

function parserFor(path: string): Parser | undefined {
  const language = parsedLanguageOf(path);
  if (language) {
    return async (content) => {
      const { failure } = await readFacts(path, language, content);
      return failure && `${failure.line ? `line ${failure.line}: ` : ""}${failure.message}`;
    };
  }
  if (/\.jsonc?$/.test(path)) return (content) => jsonError(path, readableText(content));
  if (/\.ya?ml$/.test(path)) return yamlError;
  if (path.endsWith(".toml")) return (content) => thrownBy(() => parseToml(readableText(content)));
  return /\.(?:ba)?sh$/.test(path) ? shellError : undefined;
}

function jsonError(path: string, text: string): string | undefined {
  if (
    !/\.jsonc$|(?:^|\/)(?:[jt]sconfig[^/]*|\.vscode\/.*|\.?devcontainer\.json|\.eslintrc\.json)$/.test(
      path,
    )
  )
    return thrownBy(() => JSON.parse(text));
  const errors: ParseError[] = [];
  parseJsonc(text, errors, { allowTrailingComma: true });
  return (
    errors[0] && `line ${lineAt(text, errors[0].offset)}: ${printParseErrorCode(errors[0].error)}`
  );
}

function yamlError(content: Buffer): string | undefined {
  return [...parseAllDocuments(readableText(content))].flatMap(({ errors }) => errors)[0]?.message;
}

async function shellError(input: Buffer): Promise<string | undefined> {
  const { failed, stderr } = await execa("bash", ["-O", "extglob", "-n"], {
    input,
    env: { PATH: process.env.PATH },
    extendEnv: false,
    reject: false,
  });
  return failed ? stderr.replace(/^bash: /, "") || "bash cannot read it" : undefined;
}

function thrownBy(parse: () => unknown): string | undefined {
  try {
    parse();
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}
