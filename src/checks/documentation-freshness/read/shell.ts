import { posix } from "node:path";
import type { Mention } from "../reference.js";
import { commandMentions, createdBy } from "./commands.js";
import { pathIn, symbolIn } from "./words.js";

const SHELL = /^(sh|bash|zsh|fish|shell|shellscript|powershell|pwsh|ps1|bat|cmd)$/i;
const SESSION = /^(console|terminal|(sh|shell|bash)-?session|)$/i;
const PROMPT = /^\s*(?:\([\w.-]+\) )?[$%❯] +/;
const LAUNCHER =
  /^\s*(?:[A-Z_]+=\S* +){0,9}(?:\.{1,2}\/\S|(?:scripts?|bin|tools)\/[\w./-]+ +[-\w]|(?:npm|npx|pnpm|yarn|bun|deno|node|tsx|make|cd|cp|cat|bash|sh|source|export|python3?|pytest|pip3?|uv|poetry|go|cargo|ruby|docker) )/;
const OUTPUT =
  /^\s*((error|warn(ing)?|info|ok|not ok|at|created?|modified|wrote)\s|\S+:\s)|[→│├└✓✔✖]/;
const LONGEST_LINE = 2000;

// Examples hold placeholders and prompts that a shell's grammar rejects, so words are split by pattern.
const TOKEN = /(?:"[^"]*"|'[^']*'|<[\w -]+>|[^\s;&|<>"'])+|&&|\|\||>>?|[;&|<]/g;

/** What the commands of a code block name, each with its line from 0. Their output is passed over. */
export function blockMentions(code: string, language: string): { mention: Mention; row: number }[] {
  const [isScript, isText] = [SHELL.test(language), /^(te?xt|none)$/.test(language)];
  if (!isScript && !isText && !SESSION.test(language)) return [];
  const hasPrompts = code.split("\n").some((line) => PROMPT.test(line));
  if (isText && !hasPrompts) return [];
  const start = hasPrompts ? PROMPT : isScript ? /^\s*(?:[a-z.$(]|"\$|[A-Z_]+=)/ : LAUNCHER;
  const shell = new Shell();
  return commandLines(code, start).flatMap(({ row, lines }) =>
    shell.run(lines.join(" ")).map((mention) => ({
      mention,
      row:
        row +
        Math.max(
          lines.findIndex((line) => line.includes(mention.text)),
          0,
        ),
    })),
  );
}

/** What a code span names: it may be a command, a path or an identifier. */
export function spanMentions(span: string): Mention[] {
  if (span.length > LONGEST_LINE) return [];
  const text = span.replaceAll("\n", " ").trim().replace(PROMPT, "");
  if (text.includes(" ") && LAUNCHER.test(text)) return new Shell().run(text);
  if (/^[a-z]{3,30}$/.test(text)) return [{ kind: "symbol", text, name: text, isPlainWord: true }];
  const path = /^\S*$|^[\w.-]+\/.*\.\w+$/.test(text) ? pathIn(text) : undefined;
  return [path, symbolIn(text)].filter((mention) => mention !== undefined);
}

function commandLines(code: string, start: RegExp): { row: number; lines: string[] }[] {
  const commands: { row: number; lines: string[] }[] = [];
  let continues = false;
  let hereDocumentEnd: string | undefined;
  code.split("\n").forEach((line, row) => {
    if (hereDocumentEnd !== undefined) {
      if (line.trim() === hereDocumentEnd) hereDocumentEnd = undefined;
      return;
    }
    if (line.length > LONGEST_LINE || !(continues || start.test(line))) return;
    const text = line.replace(PROMPT, "").trim();
    if (!continues && OUTPUT.test(text)) return;
    if (!continues) commands.push({ row, lines: [] });
    continues = text.endsWith("\\");
    commands.at(-1)?.lines.push(continues ? text.slice(0, -1) : text);
    hereDocumentEnd = /<<-? ?["']?(\w+)/.exec(text)?.[1];
  });
  return commands;
}

/** Follows the commands of one block: where they have gone, and what they have made. */
class Shell {
  #folder: string | undefined;
  #clone: string | undefined;
  readonly #created = new Set<string>();

  run(line: string): Mention[] {
    const before = this.#folder;
    const isSubshell = line.startsWith("(") && line.endsWith(")");
    const commands: string[][] = [[]];
    for (const token of (isSubshell ? line.slice(1, -1) : line).match(TOKEN) ?? []) {
      if (token[0] === "#") break;
      if (/^[;&|]/.test(token)) commands.push([]);
      else commands.at(-1)?.push(token.replace(/["']/g, ""));
    }
    const mentions = commands.flatMap((words) => this.#command(words));
    if (isSubshell) this.#folder = before;
    return mentions;
  }

  #command(words: readonly string[]): Mention[] {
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
    const mentions = commandMentions(words).filter(({ text }) => !this.#created.has(text));
    for (const path of createdBy(words)) this.#created.add(path);
    return mentions.map((mention) => ({
      ...mention,
      folder: mention.folder === undefined ? folder : within(folder, mention.folder),
    }));
  }
}

/** A folder that no repository has. */
const ELSEWHERE = "\0";

function within(folder: string | undefined, step: string): string {
  const isLost = /^[/~$-]/.test(step) || (folder?.length ?? 0) > LONGEST_LINE;
  return isLost ? ELSEWHERE : posix.join(folder ?? ".", step);
}
