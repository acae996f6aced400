import { posix } from "node:path";
import { groupBy } from "../../domain/collections.js";
import { isWithin } from "../../domain/globs.js";
import type { Rule } from "../../domain/rule.js";
import { fileKinds, NOT_THE_PRODUCT } from "../../repo/file-kinds.js";
import type { Repo } from "../../repo/repo.js";
import { namedFolders } from "../shared/rule-text.js";

export interface PromptFile {
  prompt: string;
  /** Every command of the same name. */
  commands: string[];
}

export interface Layout {
  promptFolder: string;
  isCommand: (path: string) => boolean;
}

// Pages about commands, and samples of them, sit in folders of the same name.
const NO_COMMANDS = /(?:^|\/)docs?\//;

export function layoutOf(repo: Repo, rule: Rule): Layout {
  const named = namedFolders(repo, rule);
  const promptFolder = named.find((path) => /prompt/i.test(path)) ?? named[1] ?? ".github/prompts";
  const commands = named.find((path) => path !== promptFolder) ?? "commands";
  const isCommand = (path: string): boolean => {
    const at = `/${path}`.indexOf(`/${commands}/`);
    return (
      at !== -1 &&
      /(?<!\/readme)\.md$/i.test(path) &&
      !NO_COMMANDS.test(path.slice(0, at)) &&
      !fileKinds(repo).isAny(path.slice(0, at), NOT_THE_PRODUCT) &&
      !isWithin(path, promptFolder)
    );
  };
  return { promptFolder, isCommand };
}

export function commandName(path: string): string {
  return posix.basename(path).replace(/(?:\.prompt)?\.md$/, "");
}

export function promptFiles(
  files: readonly string[],
  { promptFolder, isCommand }: Layout,
): PromptFile[] {
  const commands = groupBy(files.filter(isCommand), commandName);
  return files
    .filter((path) => isWithin(path, promptFolder) && /(?<!\/readme)\.md$/i.test(path))
    .map((prompt) => ({ prompt, commands: commands.get(commandName(prompt)) ?? [] }));
}
