import { folderOf } from "../../../domain/paths.js";
import { languageOf } from "../../../repo/languages.js";
import type { Claim } from "../claim.js";
import { isSource } from "../documents.js";
import { isUnder, resolveFrom, type Tree } from "../tree.js";
import { basesOf } from "./bases.js";

/** A file whose flags can be read. */
export function isScript(path: string): boolean {
  return isSource(path) || languageOf(path) === "shell";
}

/** What a command runs from the repository: the file in `node cli.js`, the module in `python -m kiln`, the folder in `go run .`. */
export function runFrom(
  claim: Claim,
  program: string,
  runner: string,
  tree: Tree,
): string | undefined {
  const module = program.replaceAll(".", "/");
  const names = runner.endsWith("-m")
    ? [module, `src/${module}`].flatMap((one) => [`${one}.py`, `${one}/__main__.py`])
    : /[./]/.test(program)
      ? [program]
      : [];
  const isRun = (path: string): boolean =>
    tree.has(path) && (isScript(path) || /^(go|cargo) /.test(runner));
  return names
    .flatMap((name) => basesOf(claim, tree).flatMap((base) => resolveFrom(base, name) ?? []))
    .find(isRun);
}

/** Whether the file `path` belongs to the program that starts in `start`. Scripts share a folder, and are programs of their own. */
export function isPartOf(path: string, start: string): boolean {
  if (!isScript(start)) return isUnder(path, start);
  return (
    path === start || (/(^|\/)(__)?main(__)?\.\w+$/.test(start) && isUnder(path, folderOf(start)))
  );
}
