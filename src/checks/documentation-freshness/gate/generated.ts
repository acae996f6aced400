import { memoize, once } from "../../../domain/collections.js";
import { foldersAbove, joined } from "../../../domain/paths.js";
import { isPage } from "../../../repo/document-kinds.js";
import type { Tree } from "../tree.js";

/** Where a generator of API clients lists the files that it wrote. */
const OUTPUT_LISTS = [".openapi-generator/FILES", ".speakeasy/gen.lock"];
/** A generator leaves a README off its list, and fills the sections that are marked so. */
const FILLED_SECTION = /^<!-- Start .* \[[\w-]+\] -->/m;
/** What a workflow commits: the rest of the line, and any lines below that hold one path each. */
const COMMITTED = /(?:\bgit add|\badd-paths:|\bfile_pattern:)(.*(?:\n +[\w./*-]+$)*)/gm;
const HANDS_OFF = /\b(?:do not|don't|never) (?:hand-|manually )?(?:edit|modify)\b/i;
const PART_OF_PAGE = /\b(?:block|section|region|marker|table|part)s?\b/i;
/** What follows these words is the generator or its input. */
const NAMES_SOURCE = /\b(?:from|by|via|with|using|instead|sources?)\b|[;:(—]/i;

/** The folder in which a tool writes a file, going by the list that it leaves there, the workflow that runs it or the project's own word. */
export function generatedFolders(tree: Tree): (path: string) => string | undefined {
  const listedIn = memoize((folder: string) => {
    const lists = OUTPUT_LISTS.map((list) => joined(folder, list)).filter((list) => tree.has(list));
    return new Set(lists.flatMap((list) => tree.read(list, [])?.match(/[^\s:]+/g) ?? []));
  });
  const scheduled = once(() => committedOnSchedule(tree));
  const declared = once(() => declaredGenerated(tree));
  return (path) =>
    foldersAbove(path).find((folder) => {
      const [listed, name] = [listedIn(folder), folder ? path.slice(folder.length + 1) : path];
      if (name === "README.md" && listed.size > 0 && FILLED_SECTION.test(tree.read(path, []) ?? ""))
        return true;
      // A workflow that adds a whole manual or package changes only a part of it.
      const isWhole =
        /^(docs?|documentation|(web)?site|src)?$/.test(folder) || tree.packages.has(folder);
      if (listed.has(name) || /(^|\/)generated[-_]docs?$/.test(folder)) return true;
      if (isWhole) return false;
      return (
        (path.endsWith(".md") && scheduled().has(folder)) ||
        (isPage(path) && declared().has(folder))
      );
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

/** The paths that contributors are told not to edit because they are generated. */
function declaredGenerated(tree: Tree): Set<string> {
  return new Set(
    ["AGENTS.md", "CLAUDE.md", "CONTRIBUTING.md"]
      .flatMap((file) => tree.read(file, [])?.split(/\n|\.\s/) ?? [])
      .filter((one) => HANDS_OFF.test(one) && /generated\b/i.test(one) && !PART_OF_PAGE.test(one))
      .filter((one) => !/\b(?:edit|change|update) `/i.test(one.split(HANDS_OFF)[0] ?? ""))
      .flatMap((one) => one.split(NAMES_SOURCE)[0]?.match(/(?<=`)[\w./*-]+(?=`)/g) ?? [])
      .map((path) => path.replace(/^\.\/|\/\**$/g, "")),
  );
}
