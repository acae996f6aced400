import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ignore, { type Ignore } from "ignore";

const NEVER_SOURCE = new Set([".git", "node_modules", ".venv", "__pycache__"]);

interface IgnoreFile {
  folder: string;
  rules: Ignore;
}

/** The ignore files that bear on what is in `folder`, which is empty or ends in a slash. */
function ignoreFilesFor(root: string, folder: string, inherited: IgnoreFile[]): IgnoreFile[] {
  const file = join(root, folder, ".gitignore");
  if (!existsSync(file)) return inherited;
  return [...inherited, { folder, rules: ignore().add(readFileSync(file, "utf8")) }];
}

function isIgnored(path: string, ignoreFiles: IgnoreFile[]): boolean {
  return ignoreFiles.reduce((verdict, { folder, rules }) => {
    const below = path.slice(folder.length);
    if (!ignore.isPathValid(below)) return verdict;
    const { ignored, unignored } = rules.test(below);
    return ignored || (verdict && !unignored);
  }, false);
}

/** The files of a folder that is no git repository, by the rules that git would use. */
export function walkFiles(root: string, folder = "", inherited: IgnoreFile[] = []): string[] {
  const ignoreFiles = ignoreFilesFor(root, folder, inherited);
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    if (NEVER_SOURCE.has(entry.name)) return [];
    const path = folder + entry.name + (entry.isDirectory() ? "/" : "");
    if (isIgnored(path, ignoreFiles)) return [];
    if (entry.isDirectory()) return walkFiles(root, path, ignoreFiles);
    return entry.isFile() || entry.isSymbolicLink() ? [path] : [];
  });
}

/** Whether `walkFiles` would pass over a path, which need not exist. */
export function walkIgnores(root: string, path: string): boolean {
  let folder = "";
  let ignoreFiles: IgnoreFile[] = [];
  for (const name of path.split("/").filter(Boolean)) {
    if (NEVER_SOURCE.has(name)) return true;
    ignoreFiles = ignoreFilesFor(root, folder, ignoreFiles);
    folder += `${name}/`;
  }
  return isIgnored(path, ignoreFiles);
}
