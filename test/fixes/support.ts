import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { code, repoWithRule } from "../support/engine.js";
import { harnessText } from "../support/harness.js";
import { type Files, gitRepo } from "../support/repo.js";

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

export const commitsOf = (repo) => Number(repo.git("rev-list", "--count", "HEAD"));

/** Two commits, after which docs/1.md and so on each name a file that was removed. The rule is "Docs". */
export function repoWithStaleDocs(amount: number) {
  const numbers = Array.from({ length: amount }, (_, index) => index + 1);
  const files = numbers.flatMap((n) => [
    [`lib/${n}.ts`, `export const value${n} = ${n};\n`],
    [
      `docs/${n}.md`,
      `# Guide\n\nThis page tells how one part of the program works.\n\nIt is in \`lib/${n}.ts\`.\n`,
    ],
  ]);
  return gitRepo({
    "HARNESS.md": harnessText({ Docs: { Tool: "builtin:documentation-freshness" } }),
    "README.md": "# App\n",
    "lib/index.ts": "export {};\n",
    ...Object.fromEntries(files),
  }).commit(Object.fromEntries(numbers.map((n) => [`lib/${n}.ts`, null])), {
    message: "Remove the modules",
  });
}
