import { isTemplate } from "../../../repo/document-kinds.js";
import type { Claim } from "../claim.js";
import { foldersAbove } from "../../../domain/paths.js";
import { resolveFrom, type Tree } from "../tree.js";

/** The folders that a path or command may be meant from, nearest first. */
export function basesOf({ document, folder }: Claim, tree: Tree): string[] {
  const above = foldersAbove(document.path);
  if (folder === undefined) return above;
  const entered = above.flatMap((base) => resolveFrom(base, folder) ?? []);
  return entered.filter((base) => tree.has(base));
}

/** The instructions that an agent reads before any work in this repository, as opposed to a skill or a command for some task. */
export function isAgentFile(path: string): boolean {
  return (
    /(^|\/)((AGENTS|CLAUDE|GEMINI)\.md|copilot-instructions\.md|\.\w+rules)$|^\.(cursor|windsurf|claude)\/rules\/|^\.github\/instructions\//.test(
      path,
    ) && !isTemplate(path)
  );
}
