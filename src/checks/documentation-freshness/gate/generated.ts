import { memoize, once } from "../../../domain/collections.js";
import { foldersAbove, joined } from "../../../domain/paths.js";
import type { Tree } from "../tree.js";

/** Where a generator of API clients lists the files that it wrote. */
const OUTPUT_LISTS = [".openapi-generator/FILES", ".speakeasy/gen.lock"];
/** A generator leaves a README off its list, and fills the sections that are marked so. */
const FILLED_SECTION = /^<!-- Start .* \[[\w-]+\] -->/m;
/** What a workflow commits: the rest of the line, and any lines below that hold one path each. */
const COMMITTED = /(?:\bgit add|\badd-paths:|\bfile_pattern:)(.*(?:\n +[\w./*-]+$)*)/gm;

/** The folder in which a tool writes a file, going by the list that it leaves there or the workflow that runs it. */
export function generatedFolders(tree: Tree): (path: string) => string | undefined {
  const listedIn = memoize((folder: string) => {
    const lists = OUTPUT_LISTS.map((list) => joined(folder, list)).filter((list) => tree.has(list));
    return new Set(lists.flatMap((list) => tree.read(list, [])?.match(/[^\s:]+/g) ?? []));
  });
  const scheduled = once(() => committedOnSchedule(tree));
  return (path) =>
    foldersAbove(path).find((folder) => {
      const [listed, name] = [listedIn(folder), folder ? path.slice(folder.length + 1) : path];
      if (name === "README.md" && listed.size > 0 && FILLED_SECTION.test(tree.read(path, []) ?? ""))
        return true;
      // A workflow that adds a whole manual or package changes only a part of it.
      const isWhole =
        /^(docs?|documentation|(web)?site|src)?$/.test(folder) || tree.packages.has(folder);
      return listed.has(name) || (!isWhole && path.endsWith(".md") && scheduled().has(folder));
    });
}

function committedOnSchedule(tree: Tree): Set<string> {
  return new Set(
    tree
      .filesIn(".github/workflows")
      .map((file) => tree.read(file, []) ?? "")
      .filter((workflow) => /^\s*schedule:/m.test(workflow))
      .flatMap((workflow) => [...workflow.matchAll(COMMITTED)])
      .flatMap(([, paths = ""]) => paths.split(/[\s,"']+/))
      .map((path) => path.replace(/^\.\/|\/\**$/g, "")),
  );
}
