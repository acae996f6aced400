import { type Located, located, locatedLine } from "./located.js";

const STYLISH_ROW = /^ +(\d{1,9}):\d{1,9} +(error|warning|✖|⚠) +(\S.*)/;
const ARROW = /^ *--> (.{1,500}?):(\d{1,9}):\d{1,9}$/;
const SHELLCHECK_PLACE = /^In (.{1,500}) line (\d{1,9}):$/;
const SHELLCHECK_NOTE = /^\s*\^[-^]* (SC\d+)(?: \((\w+)\))?: (.+)/;
const ANNOTATION = /^::(error|warning|notice) (.{1,1000}?)::(.+)/;

/**
 * The places in a linter's text: one to a line, or spread over several as ESLint, stylelint,
 * ShellCheck, rustc and Ruff print them by default.
 */
export function* placesInText(output: string): Generator<Located> {
  let previous = "";
  let file = "";
  let fileLine: string | undefined;
  for (const [text] of output.matchAll(/.+/g)) {
    const [, row, level, said = ""] = STYLISH_ROW.exec(text) ?? [];
    const [, pointed, pointedLine] = ARROW.exec(text) ?? [];
    const [, script, scriptLine] = SHELLCHECK_PLACE.exec(text) ?? [];
    const [, code, noteLevel = "warning", note] = SHELLCHECK_NOTE.exec(text) ?? [];
    if (row) {
      const isError = level === "error" || level === "✖";
      yield located(file, row, `${isError ? "error" : "warning"}: ${withRuleId(said)}`);
    } else if (pointed) {
      // rustc points at further places under "note:" and "help:", for the same finding.
      if (!/^(?:note|help):/.test(previous)) yield located(pointed, pointedLine, previous);
    } else if (script) [file, fileLine] = [script, scriptLine];
    else if (code && fileLine) yield located(file, fileLine, `${noteLevel}: ${note} [${code}]`);
    else if (!fileLine) {
      if (/^\S/.test(text)) file = text.trim();
      const found = annotation(text) ?? locatedLine(text.trim());
      if (found) yield found;
    } else if (text === "For more information:") fileLine = undefined;
    previous = text.trim();
  }
}

function withRuleId(row: string): string {
  const columns = row.trim().split(/ {2,}/);
  const id = columns.length > 1 ? ` [${columns.pop()}]` : "";
  return columns.join(" ") + id;
}

/** What a tool prints when it sees that it is in GitHub Actions. */
function annotation(text: string): Located | undefined {
  const [, level, properties = "", message = ""] = ANNOTATION.exec(text) ?? [];
  const property = (name: string): string | undefined =>
    new RegExp(`(?:^|,)${name}=([^,]+)`).exec(properties)?.[1];
  const path = level && property("file");
  if (!path) return undefined;
  const said = unescaped(message);
  const label = level === "notice" ? "note" : level;
  return located(
    unescaped(path),
    property("line"),
    `${label}: ${locatedLine(said)?.message ?? said}`,
  );
}

function unescaped(text: string): string {
  return text.replace(/%0[AD]/g, " ").replace(/%(?:25|2C|3A)/g, decodeURIComponent);
}
