import { lineAt } from "../../domain/text.js";
import { codeOnly } from "../../repo/comments/code.js";
import { type Language, languageOf } from "../../repo/languages.js";
import { ATTRIBUTE, BRANCH, CALL, IMPORTS_SKIP, MARKS, TEST_START } from "./marks.js";
import { doubtAbout, type SkipWords } from "./reasons.js";
import { MARK_LINE, wordsAt } from "./words.js";

export interface Skip {
  path: string;
  line: number;
  text: string;
  /** The test's name, where it is not on that line. */
  test?: string;
  /** The title of a test that has one instead of a name. */
  title?: string;
  words: SkipWords;
  /** Why it may be meant to stay skipped, going by its own words. */
  doubt?: string;
}

const DECLARES = /\b(?:def|class|void|fun|fn|Task) (\w+)/;
const EMPTY_CALLBACK = /^[^{};]*?(?:\(\{[\w\s,]*\}\)|\([\w\s,]*\))\s*(?:=>\s*)?\{\s*\}\s*,?\s*\)/;
/** JUnit runs no nested class unless told to, so a mark on one is for a test that runs it. */
const NESTED_CLASS = /^[ \t]+@(?:Ignore|Disabled).*\n(?:\s*@(?!Nested).*\n)*.*\bstatic\b.*\bclass /;

export function mayHaveSkips(path: string): boolean {
  const language = languageOf(path);
  return language !== undefined && language in MARKS;
}

/** The indexes of the lines that read as unconditional skips, with those in strings and comments. */
function marksIn(path: string, text: string): { lines: string[]; plain: number[] } {
  const mark = MARKS[languageOf(path) as Language];
  const matches =
    mark && /skip|fixme|\bx[itdcs]|Disabled|Ignore/i.test(text) ? [...text.matchAll(mark)] : [];
  const lines = matches.length > 0 ? text.split("\n") : [];
  const plain = matches
    .filter(([written]) => !written.endsWith("@skip") || IMPORTS_SKIP.test(text))
    .map(({ index }) => lineAt(text, index) - 1)
    .filter((at) => isUnconditional(lines, at));
  return { lines, plain };
}

/** The name or title of each skipped test, found without a tokeniser, as old versions are many. */
export function skippedNames(path: string, text: string): string[] {
  const { lines, plain } = marksIn(path, text);
  return plain.map((at) => testAt(lines, at) ?? titleAt(lines, at) ?? "");
}

/** The places where a file skips a test whatever the circumstances. */
export function skipsIn(path: string, text: string, isCopied = false): Skip[] {
  const { lines, plain } = marksIn(path, text);
  if (plain.length === 0) return [];
  const code = codeOnly(path, text).split("\n");
  const skips = new Set(plain.filter((at) => code[at]?.trim()));
  return [...skips]
    .filter((at) => !enclosing(lines, at).some((outer) => skips.has(outer)))
    .filter((at) => !(skips.has(at - 1) && MARK_LINE.test(lines[at - 1] ?? "")))
    .filter((at) => !NESTED_CLASS.test(lines.slice(at, at + 5).join("\n")))
    .filter((at) => !endsGoTest(code, at))
    .map((at) => {
      const [test, title] = [testAt(code, at), titleAt(lines, at)];
      const marked = declarationAt(code, at);
      const words = {
        path,
        name: test ?? title ?? "",
        isCopied,
        marked,
        isEmpty: isWholeMethod(code, at) || EMPTY_CALLBACK.test(code.slice(at, at + 12).join("\n")),
        ...wordsAt(lines, code, at, hasTitleAt(lines[at])),
      };
      const text = lines[at]?.trim() ?? "";
      return { path, line: at + 1, text, test, title, words, doubt: doubtAbout(words) };
    });
}

function isUnconditional(lines: readonly string[], at: number): boolean {
  const around = enclosing(lines, at);
  if (
    around.some((index) => BRANCH.test(lines[index] ?? "")) ||
    BRANCH.test(lines[at - 1]?.replace(/^\s*\w/, "_") ?? "")
  )
    return false;
  if (!CALL.test(lines[at] ?? "")) return true;
  // A call skips every run only in the test's own body, and if nothing before it can return.
  const [start] = around;
  return (
    start !== undefined &&
    TEST_START.test(lines[start] ?? "") &&
    !lines.slice(start, at).some((line) => /\breturn\b/.test(line))
  );
}

/** The lines that open the blocks around a line, innermost first, going by indentation. */
function enclosing(lines: readonly string[], at: number): number[] {
  const indentOf = (index: number): number => lines[index]?.search(/\S/) ?? -1;
  const found: number[] = [];
  for (let [index, indent] = [at - 1, indentOf(at)]; index >= 0 && indent > 0; index--) {
    // A line that starts with a bracket ends a condition or a signature that began above.
    const isOpener = !/^\s*(?:[)\]]|#|\/\/|$)/.test(lines[index] ?? "");
    if (!isOpener || indentOf(index) >= indent) continue;
    found.push(index);
    indent = indentOf(index);
  }
  return found;
}

function testAt(lines: readonly string[], at: number): string | undefined {
  const line = lines[at] ?? "";
  if (CALL.test(line)) {
    const starts = enclosing(lines, at).map((index) => TEST_START.exec(lines[index] ?? ""));
    const name = starts.map((it) => it?.[1] ?? it?.[2]).find(Boolean);
    return name && starts[0]?.[3] ? `A subtest of ${name}` : name;
  }
  if (!ATTRIBUTE.test(line)) return TEST_START.exec(line)?.[2];
  return DECLARES.exec(lines.slice(at).join("\n"))?.[1];
}

/** The code of the class or function that a decorator or an annotation is on, up to 20 lines of it. */
function declarationAt(code: readonly string[], at: number): string {
  if (!ATTRIBUTE.test(code[at] ?? "")) return "";
  const start = code.findIndex((line, index) => index >= at && DECLARES.test(line));
  const indent = code[start]?.search(/\S/) ?? 0;
  const rest = code.slice(start + 1, start + 20);
  const end = rest.findIndex(
    (line) => /\w|@/.test(line) && line.search(/\S/) <= indent && !/^\s*\)/.test(line),
  );
  return [code[start], ...rest.slice(0, end === -1 ? undefined : end)].join("\n");
}

/** Go reports a failure that comes before the skip, so such a test has run in full. */
function endsGoTest(code: readonly string[], at: number): boolean {
  const isCode = (line: string): boolean => /\S/.test(line);
  return (
    /^\t+[tb]\.Skip/.test(code[at] ?? "") &&
    /^\t*\}/.test(code.slice(at + 1).find(isCode) ?? "") &&
    !/\{\s*$|\.Parallel\(/.test(code.slice(0, at).findLast(isCode) ?? "")
  );
}

function isWholeMethod(code: readonly string[], at: number): boolean {
  const before = code.slice(0, at).findLast((line) => /\w/.test(line)) ?? "";
  const after = code.slice(at + 1).find((line) => /[\w@]/.test(line)) ?? "";
  return (
    /^\s+(?:async )?def \w+\(self\b/.test(before) &&
    after.search(/\S/) < (code[at] ?? "").search(/\S/)
  );
}

function hasTitleAt(line = ""): boolean {
  return !ATTRIBUTE.test(line) && !/^(?:\s*pytestmark|func )/.test(line) && !CALL.test(line);
}

function titleAt(lines: readonly string[], at: number): string | undefined {
  if (CALL.test(lines[at] ?? "")) {
    const [start = at] = enclosing(lines, at);
    return /^\s*(?:await )?(?:it|test|specify)\b/.test(lines[start] ?? "") && start < at
      ? titleAt(lines, start)
      : undefined;
  }
  if (!hasTitleAt(lines[at])) return undefined;
  // With `.each`, a table comes before the title.
  const title = /^[^("'`]*\.each\b/.test(lines[at] ?? "")
    ? /[)`]\(\s*(["'`])((?:\\.|(?!\1).)*)\1/
    : /^[^"'`\n]*\s*(["'`])((?:\\.|(?!\1).)*)\1/;
  return title.exec(lines.slice(at, at + 200).join("\n"))?.[2];
}
