import { posix } from "node:path";
import { once } from "../../domain/collections.js";
import type { Gap } from "../../domain/outcome.js";
import { parsePackageJson } from "../../repo/package-json.js";
import { definitionReader } from "./definitions.js";
import { folderOf } from "../../domain/paths.js";
import type { Tree } from "./tree.js";

const TASK_FILE = /(^|\/)(package\.json|(GNU)?[mM]akefile|[^/]+\.mk)$/;

/** A package.json or a makefile. */
export interface TaskFile {
  path: string;
  kind: "script" | "target";
  /** Reads the file when it is first needed, since a monorepo has hundreds. */
  tasks: () => Tasks;
}

interface Tasks {
  packageName?: string;
  /** True too where it cannot be told, as for a makefile with a rule for every name. */
  runs: (name: string) => boolean;
}

export function taskFilesIn(tree: Tree, gaps: Gap[]): TaskFile[] {
  return tree.files
    .filter((path) => TASK_FILE.test(path) && !tree.isForeign(path))
    .map((path) => {
      const text = (): string => tree.read(path, gaps) ?? "";
      return path.endsWith(".json")
        ? { path, kind: "script", tasks: once(() => readScripts(path, text(), gaps)) }
        : { path, kind: "target", tasks: once(() => readTargets(path, text())) };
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
  const listed = /^\$[({][^:=\n]{1,99}:(?!=)/m.test(text) ? text.match(/^\w+ *[:+?]?=.*/gm) : [];
  for (const word of listed?.join(" ").split(/[\s=]+/) ?? []) targets.add(word);
  const runs = (name: string): boolean =>
    targets.has(name) ||
    patterns.some(({ start, end }) => name.startsWith(start) && name.endsWith(end));
  return { runs };
}
