import { InputError } from "../domain/errors.js";

export const MAX_BYTES = 1024 * 1024;
export const MAX_RULES = 500;
export const MAX_NESTING = 20;
/** Headings in a file, and blocks in the sections that are read. Parsing time goes by these, not by bytes. */
const MAX_BLOCKS = 20_000;
/** The Markdown parser's time grows faster than a list's length. */
const MAX_SECTION_BLOCKS = 5000;
export const MAX_COMMAND_LENGTH = 10_000;
export const MAX_GLOBS = 200;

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

export function refuseTooManyHeadings(headings: number, path: string, line: number): void {
  if (headings <= MAX_BLOCKS) return;
  throw new InputError(
    `${path}:${line}: There are more than ${MAX_BLOCKS} headings, which is the limit.`,
    "Move long notes into other files and link to them.",
  );
}

export function refuseLongSection(blocks: number, path: string, line: number): void {
  if (blocks <= MAX_SECTION_BLOCKS) return;
  throw new InputError(
    `${path}:${line}: This heading has ${blocks} list items, table cells and blank lines under it, and the limit is ${MAX_SECTION_BLOCKS}.`,
    "Move long notes under a heading of their own, or into other files.",
  );
}

/** Counts what one file hands to the Markdown parser, and refuses before it would stall. */
export class BlockBudget {
  readonly #path: string;
  #spent = 0;

  constructor(path: string) {
    this.#path = path;
  }

  spend(lines: readonly string[], headingLine: number): void {
    let [blocks, columns] = [0, 0];
    for (const line of lines) {
      const pipes = line.split("|").length - 1;
      if (line.trim() === "") columns = 0;
      else if (/^[\s|:-]+$/.test(line)) columns = pipes;
      // A short row is filled up to its table's width.
      blocks += columns > 0 ? Math.max(pipes, columns) : Number(!/^\s*\p{L}/u.test(line));
    }
    refuseLongSection(blocks, this.#path, headingLine);
    this.#spent += blocks;
    if (this.#spent <= MAX_BLOCKS) return;
    throw new InputError(
      `${this.#path}:${headingLine}: With this section, the rules, constraints and conventions have more than ${MAX_BLOCKS} list items, table cells and blank lines, which is the limit.`,
      "Move long notes under a heading of their own, or into other files.",
    );
  }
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
