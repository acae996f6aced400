import type { Found, Mention } from "../claim.js";

const LONGEST_NAME = 300;
const PATH = /^[\p{L}\p{N}_.@/][\p{L}\p{N}_.@+()[\]/ -]*$/u;
const PLACE_IN_FILE = /(:\d+([:-]\d+)?|#[\w-]+|::[\w:]+)$/;
/** Go's `./glaze/...`, for every package in a folder. */
const GO_PACKAGES = /(?<=^\.\/.+)\/\.\.\.$/;
const ROOT_VARIABLE = /^\$\{?(CLAUDE_PROJECT_DIR|GITHUB_WORKSPACE)\}?\//;

/** A word that has the shape of a path. Globs and placeholders have not. */
export function pathIn(word: string): Mention | undefined {
  if (word.length > LONGEST_NAME || !/[./\\]|file/.test(word)) return undefined;
  const text = word.replace(ROOT_VARIABLE, "").replace(PLACE_IN_FILE, "").replace(GO_PACKAGES, "");
  const name = text.replaceAll("\\", "/");
  const isShaped = /[./]|^[A-Z][a-z]+file$/.test(name) && /\p{L}/u.test(name) && PATH.test(name);
  return isShaped && !/\/\/|\.\.\./.test(name) ? { text, name } : undefined;
}

const SYMBOL =
  /^(?:new |class |await |def |fn |func |function |[@$~.])?((?:\w+(?:\.|::|#))*)([A-Za-z_]\w{2,})(!?\(.*\);?)?$/;
const VARIABLE = /^(?:export |-D)?\$?\{?([A-Z][A-Z\d]*(?:_[A-Z\d]+)+)\}?(?:=.*)?$/;

/** A word that has the shape of an identifier. One plain word has it only when `isMarked` as code by a role or tag. */
export function symbolIn(text: string, isMarked = false): Found<{ owner?: string }> | undefined {
  if (text.length > LONGEST_NAME) return undefined;
  const variable = VARIABLE.exec(text)?.[1];
  if (variable) return { text: variable, name: variable };
  const [, owners = "", name, call] = SYMBOL.exec(text) ?? [];
  if (!name || !(isMarked || call || /[A-Z]|[a-z]_[a-z]/.test(name))) return undefined;
  const owner = /^\w+/.exec(owners)?.[0];
  return { text: owners + name + (call === "()" ? call : ""), name, owner };
}

/** What `read` makes of the first group of each match. The pattern needs the flags `d` and `g`. */
export function locate<T extends Mention>(
  text: string,
  pattern: RegExp,
  read: (word: string) => T | undefined,
): T[] {
  const found: T[] = [];
  // Not matchAll, which copies the pattern for each of thousands of paragraphs.
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const mention = read(match[1] ?? "");
    if (mention) found.push(Object.assign(mention, { offset: match.indices?.[1]?.[0] }));
  }
  return found;
}

const LEAD = /^[|\s•●]*(?:[-*+] +)?(?:\*\*`?|__|`|``:?|\[`?)([@\w./-]{2,60})(?::?`|\*\*|__|\]\()/dg;

/** The marked name with which a list item, a table row or a heading starts, and so what it is about. */
export function leadOf(source: string): Mention[] {
  return locate(source.slice(0, 80), LEAD, (name) => ({ text: name, name }));
}

/** A reader's answer for a piece that names one thing at most. */
export function listOf<T>(mention: T | undefined): T[] {
  return mention === undefined ? [] : [mention];
}
