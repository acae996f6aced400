import { posix } from "node:path";
import type { SyntaxNode } from "unbash";
import { groupBy } from "../../domain/collections.js";
import { folderOf, nameOf } from "../../domain/paths.js";
import { nodesUnder, wordsOf } from "../../domain/shell.js";
import type { Repo } from "../../repo/repo.js";
import { readOrNote } from "../../repo/unread.js";
import type { Script } from "../shared/shell/scripts.js";

// The argument may hold a substitution with spaces and quotes, as `"$(dirname "$0")/lib.sh"` does.
const SOURCE_COMMAND =
  /(?:^|[;&|`{(:]|\bthen|\bRUN|[$-] |["'](?=source))[ \t]*(?:source|\\?\.)[ \t]+((?:\$\([^\n]{0,200}\)|[^\s;&|`]){1,300})/gm;
const RUNS_COMMANDS =
  /\.(?:ya?ml|md|rst|toml|mk|bats|fish|envrc)$|(?:^|\/)(?:\w*(?:make|docker|just|jenkins)file[^/]*|package\.json|\.\w+(?:rc|profile))$/i;
const SAYS_IT_IS_SOURCED =
  /^#.*\b(?:(?:be|is|are|gets?) sourced|sourced (?:by|from|in|into)|source (?:this|it|me)\b)/im;

/** Finds the scripts that a text sources. A path is matched by its literal end, as its start is often computed. */
export function sourceResolver(
  scripts: readonly Script[],
): (from: string, text: string) => Script[] {
  const byName = groupBy(scripts, ({ path }) => nameOf(path));
  return (from, text) =>
    [...text.matchAll(SOURCE_COMMAND)].flatMap(([, argument = ""]) => {
      const literal = argument
        .replace(/["',]/g, "")
        .replace(/^.*(?:\$\w+|[)}~])/, "")
        .replace(/^\/+/, "");
      const namesakes = (byName.get(nameOf(literal)) ?? []).filter(({ path }) => path !== from);
      const beside = namesakes.filter(({ path }) => path === posix.join(folderOf(from), literal));
      const end = `/${literal.replace(/^(?:\.\.?\/)+/, "")}`;
      const byEnd = namesakes.filter(({ path }) => `/${path}`.endsWith(end));
      return (
        [beside, byEnd].find((found) => found.length > 0) ?? (end.includes(".") ? namesakes : [])
      );
    });
}

/** The paths of the scripts that a script, a workflow, a task file or the documentation sources. */
export async function sourcedPaths(repo: Repo, scripts: readonly Script[]): Promise<Set<string>> {
  const sourcesOf = sourceResolver(scripts);
  const sourced = scripts.flatMap(({ path, text }) => sourcesOf(path, text));
  for (const path of await repo.files()) {
    if (!RUNS_COMMANDS.test(path) || repo.kindOf(path) !== "file") continue;
    sourced.push(...sourcesOf(path, readOrNote(repo, path, []) ?? ""));
  }
  return new Set(sourced.map(({ path }) => path));
}

/** Whether the script itself shows that it is loaded into another shell. `nodes[0]` is the script. */
export function isWrittenToBeSourced(
  { path, shebang, text }: Script,
  nodes: readonly SyntaxNode[],
): boolean {
  if (path.endsWith(".plugin.zsh") || text.startsWith("#compdef")) return true;
  if (shebang === "" && !/\.sh$/i.test(path)) return true;
  const inFunctions = new Set(
    nodes.flatMap((node) => (node.type === "Function" ? nodesUnder(node) : [])),
  );
  const outside = nodes.filter((node) => node.type === "Command" && !inFunctions.has(node));
  const programs = outside.flatMap((node) =>
    node.type === "Command" ? wordsOf(node).slice(0, 1) : [],
  );
  return (
    programs.some((name) => /^(?:return|complete|compdef|alias|bindkey)$/.test(name)) ||
    // ShellSpec runs a file of these blocks in a shell of its own.
    (programs.includes("Describe") && programs.includes("End")) ||
    (inFunctions.size > 0 &&
      programs.every((name) => /^(?:export|declare|readonly|source|\.)$/.test(name))) ||
    SAYS_IT_IS_SOURCED.test(text.slice(0, 1500))
  );
}
