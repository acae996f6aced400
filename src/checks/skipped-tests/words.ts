import type { SkipWords } from "./reasons.js";

export const MARK_LINE = /^\s*(?:@[\w.]+(?:\(.*\))?|\[\w+(?:\(.*\))?\]|#\[.*\])\s*$/;
const HEADER = /^\s*(?:"""[^]*?"""|\/\*[^]*?\*\/|(?:(?:\/\/|#(?!\[)).*\n)+)/;
const STRING = /(["'`])((?:\\.|(?!\1).)*)\1/g;
const COMMENT = /^\s*(?:\/[/*]|#(?!\[)|\*)/;
const OPTION = /\bskip: (["'])(.*?)\1/;

/** What is written at the skip on line `at`. `code` is the same lines without strings and comments. */
export function wordsAt(
  lines: readonly string[],
  code: readonly string[],
  at: number,
  hasTitle: boolean,
): Pick<SkipWords, "reason" | "nearby" | "body"> {
  const isComment = (index: number): boolean => COMMENT.test(lines[index] ?? "");
  const commentsFrom = (index: number, step: number): string[] => {
    const found = [];
    for (; isComment(index); index += step) found.push(lines[index] ?? "");
    return found;
  };
  let start = at;
  while (isComment(start - 1) || MARK_LINE.test(lines[start - 1] ?? "")) start--;
  const above = lines.slice(start, at).filter((line) => !MARK_LINE.test(line));
  // The skips of a file may be explained once, at its top.
  const header = HEADER.exec(lines.slice(0, start).join("\n") + "\n")?.[0] ?? "";
  if (/\bskip(?:ped|ping)\b|\b(?:are|is) disabled\b/i.test(header) && !above.length)
    above.push(header);
  const end = hasTitle ? at + (code[at]?.trimEnd().endsWith("(") ? 2 : 1) : endOfCall(code, at);
  const own = lines.slice(at, end).join("\n");
  const block = /"""([^]*?)"""/.exec(own);
  const strings = block ? block.slice(1) : [...own.matchAll(STRING)].map((match) => match[2] ?? "");
  const trailing = /(?:\/\/|#(?!\[)).*/.exec(own.replace(STRING, ""))?.[0] ?? "";
  const indent = lines[at]?.search(/\S/) ?? 0;
  const opening = commentsFrom(end, 1).filter((line) => !hasTitle || line.search(/\S/) > indent);
  // A comment that opens the body is as often about the test as about the skip.
  const notes = opening
    .slice(0, 2)
    .filter((line) => /skip|todo|fixme|this test (?:requires|needs)/i.test(line));
  const argument = hasTitle
    ? [OPTION.exec(own)?.[2] ?? ""]
    : strings.length > 0
      ? strings
      : [/(?:skip|ignore|disabled)\w*\((?!True\))(.*)\)/is.exec(own)?.[1] ?? ""];
  const rest = lines.slice(end, end + 60);
  const last = rest.findIndex((line) => line.trim() && line.search(/\S/) <= indent);
  return {
    reason: [...above, ...argument, trailing, ...notes].join("\n"),
    nearby: [
      ...(lines[start - 1]?.trim() ? [] : commentsFrom(start - 2, -1).reverse()),
      ...opening.filter((line) => !notes.includes(line)),
    ],
    body: rest.slice(0, last === -1 ? undefined : last).join("\n"),
  };
}

/** The line after the one that closes the brackets that line `at` opens. */
function endOfCall(code: readonly string[], at: number): number {
  let depth = 0;
  const last = code.slice(at, at + 40).findIndex((line) => {
    depth += line.split("(").length - line.split(")").length;
    return depth <= 0;
  });
  return at + Math.max(0, last) + 1;
}
