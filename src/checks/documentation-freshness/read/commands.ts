import type { Mention } from "../reference.js";
import { pathIn, symbolIn } from "./words.js";

/** Their arguments are things to be made, removed or printed, or are somewhere else. */
const NAMES_NO_FILE =
  /^(mkdir|touch|rm|rmdir|echo|printf|tee|curl|wget|ssh|scp|gh|brew|apt(-get)?|git(?! (add|diff)\b)|docker (pull|push|run|exec)|go (get|install))(\s|$)/;
const OUTPUT_FLAG = /^(\d?>>?|-o|--out\w*(-\w+)?|--dest\w*)$/;

/** The paths, scripts, make targets and variables that one simple command relies on. */
export function commandMentions(allWords: readonly string[]): Mention[] {
  const start = allWords.findIndex((word) => !/^(\w+=|(sudo|env|export|time)$)/.test(word));
  const settings = start === -1 ? allWords : allWords.slice(0, start);
  const words = allWords.slice(settings.length);
  const variables = [...settings, ...words.filter((word) => word[0] === "$")]
    .filter((word) => /^\$?\{?[A-Z]/.test(word))
    .flatMap((word) => symbolIn(word) ?? []);
  return [...variables, ...tasksOf(words), ...pathsOf(words)].map((mention) => ({
    ...mention,
    inCommand: true,
  }));
}

/** The paths that a command makes, which later commands may then use. */
export function createdBy(words: readonly string[]): string[] {
  if (/^(mkdir|touch|tee)$/.test(words[0] ?? "")) return words.slice(1);
  if (/^(cp|mv|ln)$/.test(words[0] ?? "")) return words.slice(-1);
  return words.filter((_, index) => OUTPUT_FLAG.test(words[index - 1] ?? ""));
}

function pathsOf(words: readonly string[]): Mention[] {
  if (NAMES_NO_FILE.test(words.slice(0, 2).join(" "))) return [];
  const created = new Set(createdBy(words));
  const takesPattern = /^(grep|rg|sed|awk)$/.test(words[0] ?? "");
  const pattern = takesPattern ? words.slice(1).find((word) => word[0] !== "-") : undefined;
  return words
    .filter((word) => word !== pattern && !created.has(word) && !/^--out/.test(word))
    .flatMap((word) => pathIn(word.replace(/^--[\w-]+=/, "")) ?? []);
}

const FOLDER_FLAG = /^(-C|--prefix|--dir|--cwd|--directory)$/;
const WORKSPACE_FLAG = /^(--filter|-F|--workspace|workspace)$/;
const OWN_COMMANDS =
  /^(add|audit|bin|cache|config|create|dedupe|dlx|exec|global|help|import|info|init|install|licenses|link|list|outdated|pack|patch|publish|rebuild|remove|set|unlink|up|upgrade|version|why|workspaces)$/;
const PNPM_COMMANDS = /^(ci|clean-install|deploy|doctor|env|fetch|i|ls|prune|setup|store|update)$/;

function tasksOf([program = "", ...args]: readonly string[]): Mention[] {
  if (!/^(npm|pnpm|yarn|bun|g?make)$/.test(program)) return [];
  const where: Pick<Mention, "folder" | "workspace"> = {};
  const operands: string[] = [];
  const words = args.flatMap((word) => (word.startsWith("--") ? word.split("=") : word));
  for (let at = 0; at < words.length && !/^(--|\d?[<>].*)$/.test(words[at] ?? ""); at++) {
    const word = words[at] ?? "";
    if (/^(-r|--recursive|--workspaces|-ws|--if-present|-f|--file)$/.test(word)) return [];
    if (FOLDER_FLAG.test(word)) where.folder = words[++at];
    else if (WORKSPACE_FLAG.test(word) || (word === "-w" && program === "npm")) {
      where.workspace = words[++at];
    } else if (!/^-|=/.test(word)) operands.push(word);
  }
  const isMake = program.endsWith("make");
  return (isMake ? operands : scriptOf(program, operands))
    .filter((name) => /^\w[\w:./-]*$/.test(name))
    .map((name) => ({ kind: isMake ? "target" : "script", text: name, name, ...where }));
}

function scriptOf(program: string, [first = "", second = ""]: readonly string[]): string[] {
  if (first === "run" || first === "run-script") return [second];
  if (program === "npm") return first === "test" || first === "start" ? [first] : [];
  if (program === "pnpm" && PNPM_COMMANDS.test(first)) return [];
  return program === "bun" || OWN_COMMANDS.test(first) ? [] : [first];
}
