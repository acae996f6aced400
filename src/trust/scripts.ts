import { posix } from "node:path";
import { isLiteral, simpleCommands } from "../domain/shell.js";
import { sectionOf } from "../repo/package-json.js";
import type { Repo } from "../repo/repo.js";

export interface NamedScript {
  /** From the root. It may not exist. */
  path: string;
  /** The command surely runs it from there, so it cannot work without it. */
  runs: boolean;
  /** For a script of package.json, the entry itself: the rest of that file is no part of it. */
  entry?: string;
  /** The command only reads or edits it, as grep and sed do. */
  isData?: boolean;
}

const INTERPRETER =
  /^(?:(?:ba|z|da|k)?sh|source|node|tsx|ts-node|bun|deno|python[\d.]*|ruby|perl|php|pwsh|Rscript)$/;
const WRAPPER = /^(?:env|exec|time|timeout|nice|nohup|xargs|sudo|run|-exec|-execdir)$/;
const PACKAGE_MANAGER = /^(?:npm|pnpm|yarn|bun)$/;
const RECIPE_FILES = new Map([
  ["make", ["GNUmakefile", "makefile", "Makefile"]],
  ["just", ["justfile", "Justfile"]],
  ["rake", ["Rakefile"]],
]);
const SCRIPT_FILE = /\.(?:sh|bash|zsh|py|rb|pl|php|go|awk|sed|jq|mk|ps1|R|[cm]?[jt]s)$/;
/** Programs that take the files named to them as text, and run none. */
const TEXT_TOOL =
  /^(?:[ef]?grep|rg|ag|sed|[gm]?awk|cat|head|tail|wc|cut|sort|diff|cmp|file|stat|ls|test|\[|chmod|dos2unix|\w+sum|shellcheck|shfmt|checkbashisms|prettier|codespell)$/;
const MAX_DEPTH = 5;

/** The repository's scripts that a command may run, directly or through package.json and make. */
export function namedScripts(command: string, repo: Repo): NamedScript[] {
  return mentionedScripts(command, repo).filter(({ isData }) => !isData);
}

/** Those, and the ones that it only takes as text. */
export function mentionedScripts(command: string, repo: Repo, from = "", depth = 0): NamedScript[] {
  if (depth > MAX_DEPTH) return [];
  const runsText = simpleCommands(command).some(mayRunText);
  let folder = from;
  let moves = 0;
  return simpleCommands(command).flatMap((words) => {
    const [program = "", first = ""] = words;
    if (program === "cd" || program === "pushd") {
      folder = posix.join(folder, first);
      moves++;
      return [];
    }
    const direct = words.flatMap((word, index) => {
      const role = roleOf(words, index);
      if (role === "inline") return mentionedScripts(word, repo, folder, depth + 1);
      if (!role) return [];
      // A `cd` may have been in a subshell, so after one the script is looked for in both places.
      const places = [folder, ...(moves > 0 ? [from] : [])].map((base) =>
        placeOf(word, base, repo),
      );
      const runs = role === "run" && moves === 0 && depth === 0 && isLiteral(word);
      const isData = !runsText && isTextArgument(words, index);
      return places.flatMap((path) =>
        path && (runs || repo.realPath(path))
          ? [{ path, runs: runs && !isData, ...(isData && { isData }) }]
          : [],
      );
    });
    const recipes = (RECIPE_FILES.get(program) ?? []).map((file) =>
      posix.join(recipeFolder(words, folder), file),
    );
    return [
      ...direct.filter(
        ({ path }) =>
          repo.kindOf(path) !== "folder" && !/(^|\/)(node_modules|\.?venv)\//.test(path),
      ),
      ...recipes.filter((path) => repo.kindOf(path)).map((path) => ({ path, runs: false })),
      ...(PACKAGE_MANAGER.test(program) ? packageScripts(words, repo, folder, depth) : []),
    ];
  });
}

/** Whether a command may run what another prints, as in `cat a.sh | bash`. */
function mayRunText([program = "", ...args]: readonly string[]): boolean {
  const runsAnything = INTERPRETER.test(posix.basename(program)) || program === ".";
  return program === "eval" || (runsAnything && args.every((arg) => /^-|[$`(]/.test(arg)));
}

function isTextArgument(words: readonly string[], index: number): boolean {
  const at = words.findIndex((word) => !WRAPPER.test(word) && !/^(?:-|\d|npx$|git$)|=/.test(word));
  const program = posix.basename(words[at] ?? "");
  const onlyParses = /sh$/.test(program) && INTERPRETER.test(program) && words[at + 1] === "-n";
  return at < index && (onlyParses || (TEXT_TOOL.test(program) && words[index - 1] !== "-f"));
}

/** What a word is to its command: a script it runs, one it may run, shell text, or none of these. */
function roleOf(words: readonly string[], index: number): "run" | "named" | "inline" | undefined {
  const word = words[index] ?? "";
  if (index === 0) return word.includes("/") ? "run" : undefined;
  if (word.startsWith("-")) return undefined;
  const previous = words[index - 1] ?? "";
  const before = words.slice(0, index).map((each) => posix.basename(each));
  const caller = before.findLast((each) => !/^-(?!exec)|^\d|=/.test(each)) ?? "";
  if (/sh$/.test(caller) && /^-\w*c$/.test(previous)) return "inline";
  if (INTERPRETER.test(caller) || (index === 1 && caller === ".")) {
    if (/^-[cemp]$|^--eval$/.test(previous)) return undefined;
    return index === 1 && (word.includes("/") || SCRIPT_FILE.test(word)) ? "run" : "named";
  }
  const isRecipe = previous === "-f" && /^(?:[gm]?awk|sed|jq|make)$/.test(before[0] ?? "");
  const followsOption = previous.startsWith("-") || (words[index - 2] ?? "").startsWith("-");
  const mayBeProgram = SCRIPT_FILE.test(word) && followsOption && INTERPRETER.test(before[0] ?? "");
  return WRAPPER.test(caller) || isRecipe || mayBeProgram || /\.(?:ba)?sh$/.test(word)
    ? "named"
    : undefined;
}

function placeOf(word: string, folder: string, repo: Repo): string | undefined {
  const fromRoot = word.replace(/^\$(?:\{\w+\}|\w+|\([^)]*\))\//, "");
  return repo.inside(
    fromRoot === word && !word.startsWith("/") ? posix.join(folder, word) : fromRoot,
  );
}

function recipeFolder(words: readonly string[], folder: string): string {
  return words.includes("-C") ? posix.join(folder, words[words.indexOf("-C") + 1] ?? "") : folder;
}

function packageScripts(
  words: readonly string[],
  repo: Repo,
  folder: string,
  depth: number,
): NamedScript[] {
  const path = posix.join(folder, "package.json");
  const names = words.slice(1).flatMap((name) => [`pre${name}`, name, `post${name}`]);
  return Object.entries(sectionOf(repo, path, "scripts")).flatMap(([name, text]) =>
    names.includes(name) && typeof text === "string"
      ? [
          { path, runs: false, entry: `${name}: ${text}` },
          ...mentionedScripts(text, repo, folder, depth + 1),
        ]
      : [],
  );
}
