import { InputError } from "../domain/errors.js";

export const MAX_BYTES = 1024 * 1024;
export const MAX_RULES = 500;
export const MAX_NESTING = 20;
/** Lines under one heading that is read. The Markdown parser's time grows faster than a list's length. */
export const MAX_SECTION_LINES = 5000;

export function refuseOversize(bytes: number, path: string): void {
  if (bytes <= MAX_BYTES) return;
  throw new InputError(
    `${path}: The file has ${bytes} bytes, and the limit is 1 MiB (${MAX_BYTES}).`,
    "Move long notes into other files and link to them.",
  );
}

export function refuseTooManyRules(rules: number, path: string, line: number): void {
  if (rules <= MAX_RULES) return;
  throw new InputError(
    `${path}:${line}: There are more than ${MAX_RULES} rules, which is the limit.`,
    "Merge rules that check the same thing, or split them over files and pass --harness.",
  );
}

export function refuseLongSection(lines: number, path: string, line: number): void {
  if (lines <= MAX_SECTION_LINES) return;
  throw new InputError(
    `${path}:${line}: This heading has ${lines} lines under it, and the limit is ${MAX_SECTION_LINES}.`,
    "Move long notes into other files, or break them up with headings.",
  );
}

const MARKER = /[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)])(?=[ \t]))/y;
const RULE_LINE = /^[ \t]*[-*][-* \t]*$/;

/** Refuses lists and quotes nested so deep that parsing them would stall or overflow the stack. */
export function refuseDeepNesting(lines: readonly string[], path: string): void {
  const indents: number[] = [];
  for (const [index, line] of lines.entries()) {
    if (line.length < 200 && RULE_LINE.test(line)) continue;
    let markers = 0;
    MARKER.lastIndex = 0;
    while (markers <= MAX_NESTING && MARKER.test(line)) markers++;
    if (markers === 0) continue;
    const indent = line.length - line.trimStart().length;
    while ((indents.at(-1) ?? -1) >= indent) indents.pop();
    if (indents.push(indent) + markers - 1 <= MAX_NESTING) continue;
    throw new InputError(
      `${path}:${index + 1}: Lists or quotes are nested more than ${MAX_NESTING} deep, which is the limit.`,
      "Flatten them.",
    );
  }
}
