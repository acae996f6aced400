/** An escape, a set in brackets, or one character. */
const TOKEN = /\\.|\[(?:\\.|[^\]\\])*\]|./g;
/** A line break that is optional, ruled out, or offered beside `^` or `$`. */
const HARMLESS = /^(?:[?*]|\{0|\|[$^])/;
const HARMLESS_AFTER = /(?:[$^]\||\(\?<?!)(?:\\r\??)?$/;

/** Whether all of an expression, or only a part, needs a line break and so matches no single line. */
export function needsLineBreak(source: string): "all" | "part" | undefined {
  let [depth, hasAlternatives] = [0, false];
  const depths: number[] = [];
  for (const { 0: token, index } of source.matchAll(TOKEN)) {
    if (token === "(") depth++;
    else if (token === ")") depth--;
    else if (token === "|" && depth === 0) hasAlternatives = true;
    else if (
      token === "\\n" &&
      !HARMLESS.test(source.slice(index + token.length)) &&
      !HARMLESS_AFTER.test(source.slice(0, index))
    )
      depths.push(depth);
  }
  if (depths.length === 0) return undefined;
  return depths.includes(0) && !hasAlternatives ? "all" : "part";
}
