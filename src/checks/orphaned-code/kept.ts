import { anyOf } from "../../domain/text.js";
import { isMigration, retiredFolderOf } from "../../repo/path-kinds.js";

const CONSTANT =
  /^(?:export )?(?:const )?([A-Z][A-Z\d_]*)(?::[^=]+)? = (?=.*[^\s,([{=]\s*$)([\w. ]+\()?/;
const TYPE_OF_SCHEMA =
  /^export type \w+ =\s*(?:\w+\.)?(?:infer|input|output|Infer\w*|Static|TypeOf)<\s*typeof /;
const COMPONENT = /^export (?:const|function) ([A-Z][a-z\d]+[A-Z][A-Za-z\d]+)\b/;
const NUMBERED = /^(?:(?:export|async|def|func|function|class|const) )+(([A-Za-z_]+)\d\w*)/;
const DOCSTRING = /^(?:.*[^:\n]\n(?=[ \t)]))*.*:\n\s+"""[^]*?"""/;
const COMMENT = /^\s*(?:\/[/*]|[#*])/;
const SHIM = /\bcompat\w* (?:shim|layer|wrapper)/i;
const SET_IN_USE = 6;
const CALLS = /^(export )?const \w+ = (?:new )?[\w.]+\(/;
const SAYS_KEPT = anyOf(
  [
    /\b(?:kept|keep(?:ing)?|retained|left|reserved|preserved)\b.{0,30}\b(?:for|because|in case|so that|until)\b/,
    /^\W*legacy\b|\(legacy\b|\bfor (?:\w+ )?compatibility\b|\bfor external use\b|\bexposed for\b/,
    /\bbackwards?[- ]compat|\b(?:do not|don't) (?:remove|delete)\b|@(?:public|api|knipignore|lintignore)\b/,
    /\b(?:currently|temporarily) (?:unused|not used|disabled)|\b(?:unused|not used) (?:for now|at the moment)|\bfor (?:debugging|future)\b/,
    /no-unused-vars|noUnusedVariables|nolint:.*(?:unused|deadcode)|U1000|^\/\/(?:export |go:linkname)/,
  ],
  "im",
);

export interface Usage {
  isUnused: (name: string) => boolean;
  wasNeverUsed: (name: string) => boolean;
}

/** Why the definition at a line may be meant to stay though nothing uses it. */
export function whyKept(
  text: string,
  line: number,
  { isUnused, wasNeverUsed }: Usage,
  isRun: boolean,
): string | undefined {
  const lines = text.split("\n");
  if (SAYS_KEPT.test(wordsAt(lines, line - 1))) return "Its comment says that it is kept.";
  if (SHIM.test(lines.slice(0, 5).join("\n")))
    return "Its file says that it keeps old names working.";
  const table = tableAround(lines, line - 1);
  if (table.length >= 3 && table.filter((name) => !isUnused(name)).length >= 2)
    return "It is in a table of constants that is in use, and may be kept whole.";
  if (numberedLike(lines, line - 1).filter(isUnused).length >= 3)
    return "It is one of a numbered family that nothing names, which may be looked up by a pattern.";
  const set = likeComponents(lines, line - 1);
  if (set.filter(wasNeverUsed).length * 2 > set.length)
    return "Most components of its set never had a user, so the set may be kept whole.";
  if (
    set.filter((name) => !isUnused(name)).length >= SET_IN_USE ||
    isPartOfComponent(text, lines[line - 1] ?? "")
  )
    return "It is one of a set of like components that is in use, and may be kept whole.";
  const call = CALLS.exec(lines[line - 1] ?? "");
  if (call && (isRun || (call[1] && text.match(/^export /gm)?.length === 1)))
    return "Its file is loaded for what it does, so the call may be what it is for.";
  if (TYPE_OF_SCHEMA.test(lines.slice(line - 1, line + 2).join("\n")))
    return "It is the type of a schema, which projects write for each schema whether it is used or not.";
  return undefined;
}

/** Weaker signs than a shebang or a guard of `main`, with which a file is never a candidate. */
const RUNS_ITSELF = /\brequire\.main\b|^ {0,4}(?:void |await )?main\(/m;

/** Why a file may be meant to stay though nothing imports it. */
export function whyFileKept(path: string, text: string): string | undefined {
  if (/(?:^|\/)_?(?:demo|example|sample)\.\w+$/i.test(path))
    return "By its name it is there to be copied.";
  return RUNS_ITSELF.test(text) ? "It is a program, which a person may run by hand." : undefined;
}

/** Why all the code of a folder may be meant to stay. */
export function whyFolderKept(path: string): string | undefined {
  if (isMigration(path)) return "It is in a migration, which is left as it was once it has run.";
  return retiredFolderOf(path)
    ? "Its folder holds retired code, which may be kept on purpose."
    : undefined;
}

/** Whoever wrote a comment on code that was unused by then, or a task for it, knows of it. Without a line, it is the whole file. */
export function whyKnown(
  text: string,
  line: number | undefined,
  textInUse: string,
): string | undefined {
  const comments = (line ? wordsAt(text.split("\n"), line - 1) : text)
    .split("\n")
    .filter((it) => COMMENT.test(it));
  if (line && comments.some((it) => /\b(?:TODO|FIXME)\b/.test(it)))
    return "Its comment holds a task, so it may be kept for that.";
  return comments.some((it) => !textInUse.includes(it.trim()))
    ? "It got a comment when it lost its last user or later, so it may be kept on purpose."
    : undefined;
}

/** The comment above a line, the line, and a docstring below it. */
function wordsAt(lines: readonly string[], at: number): string {
  // One comment may head several constants.
  let first = at;
  while (CONSTANT.test(lines[first] ?? "") && CONSTANT.test(lines[first - 1] ?? "")) first--;
  const below = lines.slice(at, at + 60).join("\n");
  return `${commentAbove(lines, first)}\n${DOCSTRING.exec(below)?.[0] ?? lines[at]}`;
}

function commentAbove(lines: readonly string[], at: number): string {
  let start = at;
  while (COMMENT.test(lines[start - 1] ?? "")) start--;
  return lines.slice(start, at).join("\n");
}

/** The names of a file that are alike up to a number, as `m001_start` and `m002_add_index` are. */
function numberedLike(lines: readonly string[], at: number): string[] {
  const prefix = NUMBERED.exec(lines[at] ?? "")?.[2];
  if (!prefix) return [];
  return lines.flatMap((line) => {
    const [, name = "", start] = NUMBERED.exec(line) ?? [];
    return start === prefix ? name : [];
  });
}

/** The components of a file whose names start or end with the same word, as in a set of icons. */
function likeComponents(lines: readonly string[], at: number): string[] {
  const names = lines.map((line) => COMPONENT.exec(line)?.[1]);
  const words = names[at]?.match(/[A-Z][a-z\d]+|[A-Z]+$/g);
  if (!words) return [];
  const isAlike = (name: string): boolean =>
    name.startsWith(words[0]) || name.endsWith(words.at(-1) ?? "");
  return names.flatMap((name) => (name && isAlike(name) ? name : []));
}

/** Kits such as shadcn/ui list a component with its parts: `export { Card, CardFooter }`. */
function isPartOfComponent(text: string, line: string): boolean {
  const name = /^(?:const|function) ([A-Z][a-z]\w+)/.exec(line)?.[1] ?? "";
  const listed = /^export \{[^}]*/m.exec(text)?.[0].split(/\W+/) ?? [];
  return listed.some((it) => it !== "" && it !== name && name.startsWith(it));
}

/** The other entries of a table: adjacent one-line constants that start with one word, or that one function makes. */
function tableAround(lines: readonly string[], at: number): string[] {
  const entries = lines.map((line) => {
    const [, name, maker] = CONSTANT.exec(line) ?? [];
    return { name, kind: /^[A-Z\d]+_/.exec(name ?? "")?.[0] ?? maker };
  });
  const kind = entries[at]?.kind;
  if (!kind) return [];
  let [start, end] = [at, at + 1];
  while (entries[start - 1]?.kind === kind) start--;
  while (entries[end]?.kind === kind) end++;
  return [...entries.slice(start, at), ...entries.slice(at + 1, end)].flatMap(
    (it) => it.name ?? [],
  );
}
