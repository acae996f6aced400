import { codeOnly } from "../../repo/comments/code.js";
import type { Definition } from "./definitions.js";

const LIST_BEFORE = /(?:^|\n)(?:export (?:type )?|module\.exports = )\{(?:[^{}()]*,)?\s*$/;
const LIST_AFTER = /^\s*(?:,[^{}]*)?\}(?!\s*from\b)/;
const OWN_PROPERTY = /(\w+)\.(?:displayName|propTypes|defaultProps|__doc__) =\s/y;
const IN_IMPORT = /(?:^|\n)(?:import (?:type |\w+, )?\{[^{}]*|from [\w.]+ import (?:\([^()]*|.*))$/;
const COMMENT = /^\s*(?:\/[/*]|[#*])/;
const NEXT_STATEMENT = /\n(?=[^\s)\]}])/g;
/** In any other value, a string of its name may register it, as with a table of a database. */
const HAS_BODY =
  /^(?:export )?(?:async )?(?:function|class|def|func)\b|^[^=]*= (?:async )?(?:\(|function\b)/;

/**
 * What a file does with a name that it defines. Its own comment, a string in its own body, a line
 * that describes it, a list of exports and the import of a namesake are no uses of it.
 */
export function useAtHome(
  text: string,
  { name, path, offset }: Definition,
): "used" | "exported" | undefined {
  const own = text.indexOf(
    name,
    offset + (/^(?:module\.)?exports\./.exec(text.slice(offset, offset + 15))?.[0].length ?? 0),
  );
  NEXT_STATEMENT.lastIndex = offset;
  const [start, end] = [
    commentStart(text, offset),
    NEXT_STATEMENT.exec(text)?.index ?? text.length,
  ];
  const inBody: number[] = [];
  let isListed = false;
  for (let at = text.indexOf(name); at !== -1; at = text.indexOf(name, at + name.length)) {
    if (/\w/.test((text[at - 1] ?? "") + (text[at + name.length] ?? ""))) continue;
    if (at >= start && at <= own) continue;
    OWN_PROPERTY.lastIndex = text.lastIndexOf("\n", at) + 1;
    if (OWN_PROPERTY.exec(text)?.[1] === name) continue;
    const isRenamed = text.startsWith(" as ", at + name.length);
    if (isRenamed && IN_IMPORT.test(text.slice(Math.max(0, at - 3000), at))) continue;
    // The key of `name: name`, whose value tells what it is.
    const isKey = text.startsWith(`: ${name}`, at + name.length);
    if (isKey && !/[\w$]/.test(text[at + 2 * name.length + 2] ?? "")) continue;
    if (at > own && at < end) inBody.push(at - offset);
    else if (isExportAt(text, at, name)) isListed = true;
    else return "used";
  }
  if (inBody.length > 0) {
    const body = text.slice(offset, end);
    const code = codeOnly(path, body);
    if (!HAS_BODY.test(body) || inBody.some((at) => code[at] !== " ")) return "used";
  }
  return isListed ? "exported" : undefined;
}

function commentStart(text: string, offset: number): number {
  let start = offset;
  while (start > 1) {
    const above = text.lastIndexOf("\n", start - 2) + 1;
    if (!COMMENT.test(text.slice(above, start))) break;
    start = above;
  }
  return start;
}

/** `export { name }`, `module.exports = { name }` or `exports.name = name`. */
function isExportAt(text: string, at: number, name: string): boolean {
  const line = text.slice(text.lastIndexOf("\n", at) + 1, at + 2 * name.length + 6);
  if (/^(?:module\.)?exports\.(\w+) = \1(?![\w.(])/.exec(line)?.[1] === name) return true;
  // Most uses are ruled out by the next character.
  if (!/^[\s,}]/.test(text.slice(at + name.length, at + name.length + 1))) return false;
  const code = (from: number, to: number): string =>
    text.slice(Math.max(0, from), to).replace(/\/\/.*/g, "");
  return (
    LIST_AFTER.test(code(at + name.length, at + 3000)) &&
    LIST_BEFORE.test(code(at - 3000, at).replace(new RegExp(`\\b${name}: $`), ""))
  );
}
