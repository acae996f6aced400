import { posix } from "node:path";
import type { Mention } from "../claim.js";
import { createdBy } from "./commands.js";
import type { Piece } from "./inline.js";

const SHELL = /^(sh|bash|zsh|fish|shell|shellscript|powershell|pwsh|ps1|bat|cmd)$/i;
const SESSION = /^(console|terminal|(sh|shell|bash)-?session|)$/i;
const TEXT = /^(te?xt|none)$/;
const POSSIBLE_COMMAND = /^\s*[a-z][\w-]* [a-z-]/;
const PROMPT = /^\s*(?:\([\w.-]+\) )?(?:[$%❯]|(?:PS )?C:\\[\w\\.-]*>) +/;
const LAUNCHER = new RegExp(
  String.raw`^\s*(?:[A-Z_]+=\S* +){0,9}(?:\.{1,2}\/\S|(?:scripts?|bin|tools)\/[\w./-]+ +[-\w]` +
    "|(?:npm|npx|pnpm|yarn|bun|deno|node|tsx|make|cd|cp|cat|bash|sh|source|export" +
    "|python3?|pytest|pip3?|uv|poetry|go|cargo|ruby|docker|just|task|rake|bundle|composer (?:global )?require) )",
);
const OUTPUT =
  /^\s*((error|warn(ing)?|info|ok|not ok|at|created?|modified|wrote)\s|\S+:\s)|[→│├└✓✔✖]/;
/** It is a prompt only where the block starts with it. */
const ANGLE_PROMPT = /^\s*> +(?=[a-z.])/;
const LONGEST_LINE = 2000;

// Examples hold placeholders and prompts that a shell's grammar rejects, so words are split by pattern.
const TOKEN = /(?:"[^"]*"|'[^']*'|<[\w -]+>|[^\s;&|<>"'])+|&&|\|\||>>?|[;&|<]/g;

/** One simple command. */
export interface Command {
  words: readonly string[];
  assignments: readonly string[];
  /** Drops what earlier commands made, and adds the folder that they went to. */
  context: (mentions: Mention[]) => Mention[];
}

/** The commands of a code block, each with the lines that hold it. Their output is skipped. */
export function blockCommands(
  code: string,
  language: string,
): { piece: Piece; command: Command }[] {
  const [isScript, isText] = [SHELL.test(language), TEXT.test(language)];
  if (!isScript && !isText && !SESSION.test(language)) return [];
  const prompt = isScript && ANGLE_PROMPT.test(code) ? ANGLE_PROMPT : PROMPT;
  const hasPrompts = code.split("\n").some((line) => prompt.test(line));
  if (isText && !hasPrompts) return [];
  const start = hasPrompts ? prompt : isScript ? /^\s*(?:[a-z.$(]|"\$|[A-Z_]+=)/ : LAUNCHER;
  const shell = new Shell();
  return commandLines(code, start, prompt).flatMap(({ offset, end, lines }) => {
    const piece = { text: code.slice(offset, end), offset };
    return shell.run(lines.join(" ")).map((command) => ({ piece, command }));
  });
}

/** The lines of a block with no language and no prompts that may start a program that is not well known. */
export function possibleCommands(
  code: string,
  language: string,
): { offset: number; words: readonly string[] }[] {
  if (!SESSION.test(language) && !TEXT.test(language)) return [];
  if (code.split("\n").some((line) => PROMPT.test(line))) return [];
  return commandLines(code, POSSIBLE_COMMAND, PROMPT)
    .filter(({ lines: [first = ""] }) => TEXT.test(language) || !LAUNCHER.test(first))
    .map(({ offset, lines }) => ({
      offset,
      words: new Shell().run(lines.join(" "))[0]?.words ?? [],
    }));
}

/** The text of a code span on one line. Empty if it is too long to name anything. */
export function spanText(span: string): string {
  return span.length > LONGEST_LINE ? "" : span.replaceAll("\n", " ").trim().replace(PROMPT, "");
}

/** The commands of a code span, if it starts a well-known program. */
export function spanCommands(span: string): Command[] | undefined {
  const text = span.includes(" ") ? spanText(span) : "";
  return text.includes(" ") && LAUNCHER.test(text) ? new Shell().run(text) : undefined;
}

interface CommandLines {
  offset: number;
  end: number;
  lines: string[];
}

function commandLines(code: string, start: RegExp, prompt: RegExp): CommandLines[] {
  const commands: CommandLines[] = [];
  let next = 0;
  let continues = false;
  let hereDocumentEnd: string | undefined;
  code.split("\n").forEach((line) => {
    const offset = next;
    next += line.length + 1;
    if (hereDocumentEnd !== undefined) {
      if (line.trim() === hereDocumentEnd) hereDocumentEnd = undefined;
      return;
    }
    if (line.length > LONGEST_LINE || !(continues || start.test(line))) return;
    const text = line.replace(prompt, "").trim();
    if (!continues && OUTPUT.test(text)) return;
    if (!continues) commands.push({ offset, end: next, lines: [] });
    continues = text.endsWith("\\");
    const command = commands.at(-1) as CommandLines;
    command.lines.push(continues ? text.slice(0, -1) : text);
    command.end = next;
    hereDocumentEnd = /<<-? ?["']?(\w+)/.exec(text)?.[1];
  });
  return commands;
}

/** Follows the commands of one block: where they have gone, and what they have made. */
class Shell {
  #folder: string | undefined;
  #clone: string | undefined;
  /** Each path that was made, and by which command. */
  readonly #created = new Map<string, number>();
  #count = 0;

  run(line: string): Command[] {
    const before = this.#folder;
    const isSubshell = line.startsWith("(") && line.endsWith(")");
    const commands: string[][] = [[]];
    for (const token of (isSubshell ? line.slice(1, -1) : line).match(TOKEN) ?? []) {
      if (token[0] === "#") break;
      if (/^[;&|]/.test(token)) commands.push([]);
      else commands.at(-1)?.push(token.replace(/["']/g, ""));
    }
    const run = commands.flatMap((words) => this.#command(words));
    if (isSubshell) this.#folder = before;
    return run;
  }

  #command(words: readonly string[]): Command[] {
    const [program, argument = "~"] = words;
    const folder = this.#folder;
    if (program === "git" && argument === "clone") {
      this.#clone = posix.basename(words.at(-1) ?? "", ".git");
    }
    if (program === "cd" || program === "pushd") {
      const entersClone = posix.basename(argument) === this.#clone;
      this.#folder = entersClone ? "." : within(folder, argument);
      this.#clone = undefined;
      if (entersClone) return [];
    }
    const start = words.findIndex((word) => !/^(\w+=|(sudo|env|export|time)$)/.test(word));
    const assignments = start === -1 ? words : words.slice(0, start);
    const position = this.#count++;
    for (const path of createdBy(words)) {
      if (!this.#created.has(path)) this.#created.set(path, position);
    }
    const context = (mentions: Mention[]): Mention[] =>
      mentions
        .filter(({ text }) => (this.#created.get(text) ?? position) >= position)
        .map((mention) => ({
          ...mention,
          inCommand: true,
          folder: mention.folder === undefined ? folder : within(folder, mention.folder),
        }));
    return [{ words: words.slice(assignments.length), assignments, context }];
  }
}

/** A folder that no repository has. */
const ELSEWHERE = "\0";

function within(folder: string | undefined, step: string): string {
  const isLost = /^[/~$-]/.test(step) || (folder?.length ?? 0) > LONGEST_LINE;
  return isLost ? ELSEWHERE : posix.join(folder ?? ".", step);
}
