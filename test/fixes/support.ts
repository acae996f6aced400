import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { code, repoWithRule } from "../support/engine.js";
import type { Files } from "../support/repo.js";

export const FIX = { fix: { apply: true } };

/** A rule that finds OLD under src/, with this command for its Fix. */
export function repoWithFix(fix: string, files: Files = {}) {
  const fields = { Tool: code("grep -rn OLD src | grep ."), "Auto-fix": "true", Fix: code(fix) };
  return repoWithRule(fields, { "src/a.txt": "OLD\n", "notes.md": "notes\n", ...files });
}

export const FIX_COMMAND = "sed -i s/OLD/NEW/ src/a.txt";

/** Every byte and mode outside .git. */
export function treeOf({ root }: { root: string }) {
  const paths = readdirSync(root, { recursive: true, encoding: "utf8" }).filter(
    (path) => !/^\.git(\/|$)/.test(path),
  );
  return paths.sort().map((path) => {
    const stats = lstatSync(join(root, path));
    return stats.isFile()
      ? `${path} ${stats.mode.toString(8)} ${readFileSync(join(root, path), "hex")}`
      : path;
  });
}
