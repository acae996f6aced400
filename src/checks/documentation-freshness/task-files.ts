import { posix } from "node:path";
import { once } from "../../domain/collections.js";
import type { Gap } from "../../domain/outcome.js";
import { parsePackageJson } from "../../repo/package-json.js";
import type { TaskKind } from "./declarations.js";
import { definitionReader, kindsIn } from "./definitions.js";
import { folderOf } from "../../domain/paths.js";
import type { Tree } from "./tree.js";

const TASK_FILE =
  /(^|\/)(package\.json|(GNU)?[mM]akefile|[^/]+\.(mk|just|rake)|\.?[jJ]ustfile|[tT]askfile[\w.-]*\.ya?ml|Rakefile)$/;

export const NOUNS = {
  script: "script",
  target: "make target",
  recipe: "just recipe",
  task: "task",
  rake: "rake task",
};

/** Names that any project may give a task. */
export const COMMON = /^(dev|build|start|test|lint|serve|preview|install|clean|all)$/;

/** How a document calls a task. */
export interface TaskCall {
  runs: TaskKind;
  /** The workspace package that the command selects, by name or folder. */
  workspace?: string;
  /** The package manager would run a dependency's program of that name too. */
  mayBeProgram?: boolean;
}

/** A package.json, makefile, justfile, Taskfile or Rakefile. */
export interface TaskFile {
  path: string;
  kind: TaskKind;
  /** Reads the file when it is first needed, since a monorepo has hundreds. */
  tasks: () => Tasks;
}

interface Tasks {
  packageName?: string;
  /** It takes in other files, or makes names as it runs, so it may run more than can be seen. */
  isOpen?: boolean;
  /** True too where it cannot be told, as for a makefile with a rule for every name. */
  runs: (name: string) => boolean;
}

export function taskFilesIn(tree: Tree, gaps: Gap[]): TaskFile[] {
  return tree.files
    .filter((path) => TASK_FILE.test(path) && !tree.isForeign(path))
    .map((path) => {
      const text = (): string => tree.read(path, gaps) ?? "";
      const kind = kindsIn(path)[0] as TaskKind;
      const read = (): Tasks => {
        if (kind === "script") return readScripts(path, text(), gaps);
        return kind === "target" ? readTargets(path, text()) : readRecipes(path, text());
      };
      return { path, kind, tasks: once(read) };
    });
}

/** The folders of the packages that a command selects, by name or folder. */
export function selected(files: readonly TaskFile[], workspace: string): string[] {
  const wanted = posix.normalize(workspace);
  return files
    .filter(({ path, tasks }) => folderOf(path) === wanted || tasks().packageName === wanted)
    .map(({ path }) => folderOf(path));
}

export function hasScript(manifest: string, name: string): boolean {
  return Object.hasOwn(parseManifest(manifest)?.scripts ?? {}, name);
}

export function scriptsIn(manifest: string): string[] {
  return Object.keys(parseManifest(manifest)?.scripts ?? {});
}

interface Manifest {
  name?: string;
  scripts?: object;
  dependencies?: object;
  devDependencies?: object;
}

function parseManifest(text: string): Manifest | undefined {
  return parsePackageJson(text);
}

function readScripts(path: string, text: string, gaps: Gap[]): Tasks {
  const manifest = parseManifest(text);
  if (!manifest) {
    gaps.push({ message: `${path} is not valid JSON, so its scripts were not checked.` });
    return { runs: () => true };
  }
  // pnpm and yarn also run a dependency's program by its name.
  const names = { ...manifest.scripts, ...manifest.dependencies, ...manifest.devDependencies };
  return { packageName: manifest.name, runs: (name) => Object.hasOwn(names, name) };
}

function readTargets(path: string, text: string): Tasks {
  const lines = text.split("\n");
  const targets = new Set(lines.flatMap(definitionReader(path)).map(({ name }) => name));
  const patterns = lines.flatMap((line) => {
    const [, start, end] = /^([\w./-]*)(?:%|(?<=.)\$[({]\w+[)}])([\w./-]*) ?:/.exec(line) ?? [];
    return start === undefined || end === undefined ? [] : { start, end };
  });
  // A rule such as `$(TOOLS):` defines names that stand in a variable.
  const listed = /^\$[({][^:=\n]{1,99}:(?!=)/m.test(text)
    ? text.replaceAll("\\\n", " ").match(/^[\w-]+ *[:+?]?=.*/gm)
    : [];
  for (const word of listed?.join(" ").split(/[\s=]+/) ?? []) targets.add(word);
  // Sphinx's rule for every name hands it to a builder, and those are called by one word.
  const isForSphinx = text.includes("$(SPHINXBUILD) -M $@");
  const runs = (name: string): boolean =>
    targets.has(name) ||
    patterns
      .filter(({ start, end }) => start || end || !isForSphinx || /^[a-z\d]+$/.test(name))
      .some(({ start, end }) => name.startsWith(start) && name.endsWith(end));
  return { runs, isOpen: /^-?s?include |\$\(eval |^\$[({]|^\.DEFAULT ?:/m.test(text) };
}

/** For just, Task and rake. A name that stands as a symbol, a string or an entry of a list may be an alias, or made in a loop. */
function readRecipes(path: string, text: string): Tasks {
  const declared = text
    .split("\n")
    .flatMap(definitionReader(path))
    .map(({ name }) => name);
  const listed = text.match(/(?<=^ +- |[ (]:|["'])[\w:-]+(?=["',)]|$)/gm) ?? [];
  const names = new Set([...declared, ...(/just/i.test(path) ? [] : listed)]);
  return {
    runs: (name) => names.has(name),
    isOpen: /^(import|mod|includes:|set fallback)|Rakefile|\.rake$/m.test(`${text}\n${path}`),
  };
}
