import { closeSync, openSync, readSync } from "node:fs";
import { join, posix } from "node:path";
import type { Gap } from "../../../domain/outcome.js";
import type { Rule } from "../../../domain/rule.js";
import { readableText } from "../../../domain/text.js";
import { checkScope, NOT_MAINTAINED } from "../../../repo/file-kinds.js";
import type { Repo } from "../../../repo/repo.js";
import { bytesOrNote } from "../../../repo/unread.js";

export interface Script {
  path: string;
  /** The shell that it is written for, such as `sh`, `bash` or `zsh`. */
  shell: string;
  /** Its `#!` line, or empty. */
  shebang: string;
  bytes: Buffer;
  text: string;
}

interface Scripts {
  scripts: Script[];
  gaps: Required<Pick<Gap, "path" | "message">>[];
}

const ZSH_ONLY = /^#compdef|^[ \t]*(?:zstyle|zmodload|setopt|unsetopt|emulate|autoload -\w+) /m;
const SHELL = /^(?:ba|da|a|z|k|mk)?sh$/;

/** The shell scripts in a rule's scope, and those that could not be read. */
export async function scriptsFor(
  repo: Repo,
  rule: Pick<Rule, "paths" | "exclude">,
): Promise<Scripts> {
  const { scripts, gaps } = await repo.shared(findScripts);
  const inScope = checkScope(repo, rule, NOT_MAINTAINED);
  return {
    scripts: scripts.filter(({ path, text }) => inScope(path, text)),
    gaps: gaps.filter(({ path }) => inScope(path)),
  };
}

/** Every shell script, vendored ones included, since any may be sourced. */
export async function allScripts(repo: Repo): Promise<Script[]> {
  return (await repo.shared(findScripts)).scripts;
}

async function findScripts(repo: Repo): Promise<Scripts> {
  const found: Scripts = { scripts: [], gaps: [] };
  for (const path of await repo.files()) {
    const extension = posix.extname(path).slice(1).toLowerCase();
    if (extension !== "" && !SHELL.test(extension)) continue;
    // A link's target is checked under its own name.
    if (repo.kindOf(path) !== "file") continue;
    if (extension === "" && !hasShebang(join(repo.root, path))) continue;
    const bytes = bytesOrNote(repo, path, found.gaps);
    const script = bytes && toScript(path, extension, bytes);
    if (script && SHELL.test(script.shell)) found.scripts.push(script);
  }
  return found;
}

function hasShebang(file: string): boolean {
  const start = Buffer.alloc(5);
  try {
    const descriptor = openSync(file, "r");
    readSync(descriptor, start);
    closeSync(descriptor);
  } catch {
    // It may be a script, so let the full read say why it is not checked.
    return true;
  }
  return /^\ufeff?#!/.test(start.toString());
}

function toScript(path: string, extension: string, bytes: Buffer): Script {
  const text = readableText(bytes);
  const shebang = /^#!.*/.exec(text)?.[0] ?? "";
  const interpreter = shebang
    .slice(2)
    .split(/\s+/)
    .map((word) => posix.basename(word))
    .find((word) => !/^(?:|env|busybox|with-contenv|-.*|\w+=.*)$/.test(word));
  const isZsh = ZSH_ONLY.test(text) || /(?:^|[/._-])zsh[/._-]/.test(path);
  const shell = interpreter ?? (isZsh && extension !== "bash" ? "zsh" : extension);
  return { path, shell, shebang, bytes, text };
}
