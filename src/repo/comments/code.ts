import { grammarIdOf, rulesOf } from "./grammars.js";
import { scan } from "./scan.js";

// What a template or an f-string evaluates is code.
const INTERPOLATION = /(\$?\{[^{}\n]*\})|[^\n]/g;

/** The text with its comments and strings blanked, so that offsets and lines still hold. */
export function codeOnly(path: string, text: string): string {
  let [code, at] = ["", 0];
  for (const { rule, start, end } of scan(text, rulesOf(grammarIdOf(path, text)))) {
    if (rule.type === "script") continue;
    const token = text.slice(start, end);
    const mark =
      rule.type === "template-string" ? "${" : rule.type === "string-interpolation" && "{";
    code += text.slice(at, start);
    code += mark
      ? token.replace(INTERPOLATION, (whole) =>
          whole.length > 1 && whole.startsWith(mark) ? whole : " ".repeat(whole.length),
        )
      : token.replace(/.+/g, (run) => " ".repeat(run.length));
    at = end;
  }
  return code + text.slice(at);
}
