import { extname } from "node:path";
import { memoize } from "../domain/collections.js";
import { splitFrontMatter } from "../domain/front-matter.js";
import { ruleScope } from "../domain/globs.js";
import { folderOf } from "../domain/paths.js";
import type { Rule } from "../domain/rule.js";
import { lineCount } from "../domain/text.js";
import { isPage } from "./document-kinds.js";
import { isProse, languageOf } from "./languages.js";
import { type LinguistLine, linguistLines } from "./linguist.js";
import { BY_PATH, type FileKind, OTHER_KINDS, type OtherKind } from "./path-kinds.js";
import type { Repo } from "./repo.js";
import { readOrNote } from "./unread.js";

/** The kinds that nobody here writes or keeps true. */
export const NOT_MAINTAINED: readonly OtherKind[] = ["vendored", "test-data", "generated"];

/** The kinds that are kept here and are no part of the product. Generated code is part of it. */
export const NOT_THE_PRODUCT: readonly OtherKind[] = ["vendored", "test-data", "test", "example"];

/** The path need not exist. With the file's `text`, its header and the READMEs above it count too. */
export interface FileKinds {
  of(path: string, text?: string): FileKind;
  /** A file can be of several kinds, as a generated test is. */
  isAny(path: string, kinds: readonly OtherKind[], text?: string): boolean;
}

export function fileKinds(repo: Repo): FileKinds {
  return repo.shared(classifier);
}

/** Whether a rule covers a file: within its Paths and Exclude and, unless it has Paths, of none of the kinds `leftOut`. */
export function checkScope(
  repo: Repo,
  rule: Pick<Rule, "paths" | "exclude">,
  leftOut: readonly OtherKind[],
): (path: string, text?: string) => boolean {
  const inScope = ruleScope(rule);
  const kinds = fileKinds(repo);
  return (path, text) =>
    inScope(path) && (rule.paths.length > 0 || !kinds.isAny(path, leftOut, text));
}

function classifier(repo: Repo): FileKinds {
  const textIn = (folder: string, name: string): string => {
    const path = folder === "" ? name : `${folder}/${name}`;
    return (repo.kindOf(path) === "file" && readOrNote(repo, path, [])) || "";
  };
  const declaredIn: (folder: string) => LinguistLine[] = memoize((folder) => [
    ...linguistLines(textIn(folder, ".gitattributes"), folder),
    ...(folder === "" ? [] : declaredIn(folderOf(folder))),
  ]);
  const isCopy: (folder: string) => boolean = memoize(
    (folder) =>
      folder !== "" &&
      (isCopy(folderOf(folder)) || COPY_NOTICE.test(textIn(folder, "README.md").slice(0, 400))),
  );
  const declaredFor = memoize((path: string) =>
    declaredIn(folderOf(path)).filter(({ matches }) => matches(path)),
  );
  /** Projects mark their whole manual as vendored to keep it out of GitHub's language statistics. Its pages are still theirs. */
  const hidesOwnManual = (line: LinguistLine, path: string): boolean =>
    line.kind === "vendored" &&
    line.value === true &&
    isPage(path) &&
    declaredFor(`${MANUAL.exec(path)?.[0] ?? ""}any-page${extname(path)}`).includes(line);
  const is = (kind: OtherKind, path: string, text: string | undefined): boolean => {
    const lines = declaredFor(path);
    const line = lines.length > 0 ? lines.find((it) => it.kind === kind) : undefined;
    if (line?.value !== undefined && !hidesOwnManual(line, path)) return line.value;
    if (BY_PATH[kind](path)) return true;
    if (text === undefined) return false;
    if (kind === "vendored") return isCopy(folderOf(path));
    return kind === "generated" && looksGenerated(path, text);
  };
  return {
    of: (path, text) => OTHER_KINDS.find((kind) => is(kind, path, text)) ?? "ours",
    isAny: (path, kinds, text) => kinds.some((kind) => is(kind, path, text)),
  };
}

const MANUAL = /^(?:docs?|documentation|(?:web)?site|\.github)\//;

const COPY_NOTICE =
  /\b(?:(?:vendored|verbatim|unchanged|unmodified) copy of|(?:is|are|was|were) vendored from|copied (?:verbatim|unchanged) from)\b/i;

const DO_NOT_EDIT =
  "generated\\b[^]{0,300}\\b(?:do not|don't|should(?: not|n't)|must not) (?:be )?(?:edit|modif)";
const NOTICES = [
  "@generated\\b",
  DO_NOT_EDIT,
  "do not (?:edit|modify)\\b.{0,100}\\bgenerated\\b",
  "(?:auto[- ]?|automatically )generated (?:by|file|from)",
  // It names the command that writes it again.
  "generated (?:by|with) .{0,40}(?:\\brunning\\b|`)",
  "this file (?:is|was|has been) (?:auto[- ]?|automatically )?generated",
].join("|");
const CODE_HEADER = new RegExp(
  `^[ \\t]{0,8}(?://|/?\\*|#|--|<!--|""").{0,100}(?:${NOTICES})|${DO_NOT_EDIT}`,
  "im",
);
/** The comments before the first statement. A notice further down is in a string, for a file that this one writes. */
const PREAMBLE =
  /^(?:\s+|\/\*[^]*?(?:\*\/|$)|<!--[^]*?(?:-->|$)|"""[^]*?(?:"""|$)|(?:\/\/|#|--|<\?|package |["']use ).*)*/;
// In prose, `#` and `*` start headings and lists, and a notice further down is about one section.
const PROSE_HEADER = new RegExp(`^\\s*(?:<!--|\\.\\. )\\s*.{0,100}(?:${NOTICES})`, "i");

/** Whether a tool wrote it, going by its header or by lines that no one would write. */
function looksGenerated(path: string, text: string): boolean {
  if (isProse(path)) return PROSE_HEADER.test(splitFrontMatter(text.slice(0, 2000)).body);
  const isCode = languageOf(path) !== undefined || path.endsWith(".css");
  const isMinified = isCode && text.length > 2000 && text.length > 300 * lineCount(text);
  // A licence or a description of an API may come before the notice.
  const opening = PREAMBLE.exec(text.slice(0, 50_000))?.[0] ?? "";
  return isMinified || (/generated/i.test(opening) && CODE_HEADER.test(opening));
}
