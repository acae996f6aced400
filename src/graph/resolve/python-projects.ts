import { parse } from "smol-toml";
import type { Repo } from "../../repo/repo.js";
import { folderOf, joined, nameOf } from "../../domain/paths.js";
import { entriesOf, stringsIn, valueAt } from "./data.js";
import { memberMatcher } from "./npm-packages.js";
import { readManifest } from "./resolution.js";

export interface PythonProject {
  folder: string;
  name?: string;
  /** The folders from which its packages are imported. */
  roots: string[];
  /** The distributions that it declares or locks. */
  requires: string[];
  /** A uv workspace lists it. */
  isMember: boolean;
}

const MANIFEST =
  /(?:^|\/)(?:pyproject\.toml|setup\.(?:py|cfg)|Pipfile|(?:poetry|uv|pdm)\.lock|(?:[\w-]{0,30}requirements[^/]*|requirements\/[^/]+)\.(?:txt|in))$/;

/** Every folder with a Python manifest. Ask for it through `repo.shared`. */
export async function pythonProjects(repo: Repo): Promise<Map<string, PythonProject>> {
  const projects = new Map<string, PythonProject>();
  const workspaces: ((folder: string) => boolean)[] = [];
  for (const path of (await repo.files()).filter((file) => MANIFEST.test(file))) {
    const folder = folderOf(path).replace(/(?:^|\/)requirements$/, "");
    const roots = [folder, joined(folder, "src"), joined(folder, "lib")];
    const project = projects.get(folder) ?? { folder, roots, requires: [], isMember: false };
    projects.set(folder, project);
    if (nameOf(path) !== "pyproject.toml") {
      project.requires.push(...(readManifest(repo, path, (text) => namesIn(path, text)) ?? []));
      continue;
    }
    const settings = readManifest(repo, path, parse);
    [project.name] = stringsIn([
      valueAt(settings, "project", "name"),
      valueAt(settings, "tool", "poetry", "name"),
    ]);
    project.roots.push(...declaredRoots(settings).map((root) => joined(folder, root)));
    project.requires.push(...declaredRequirements(settings));
    workspaces.push(memberMatcher(folder, valueAt(settings, "tool", "uv", "workspace", "members")));
  }
  for (const project of projects.values()) {
    project.isMember = workspaces.some((lists) => lists(project.folder));
  }
  return projects;
}

function declaredRoots(settings: unknown): string[] {
  const tool = (...keys: string[]): unknown => valueAt(settings, "tool", ...keys);
  const poetry = tool("poetry", "packages");
  return stringsIn([
    tool("setuptools", "package-dir", ""),
    tool("setuptools", "packages", "find", "where"),
    tool("pytest", "ini_options", "pythonpath"),
    tool("maturin", "python-source"),
    Array.isArray(poetry) && poetry.map((entry) => valueAt(entry, "from")),
    stringsIn(tool("hatch", "build", "targets", "wheel", "packages")).map(folderOf),
  ]);
}

function declaredRequirements(settings: unknown): string[] {
  const listed = stringsIn([
    valueAt(settings, "project", "dependencies"),
    valueAt(settings, "project", "optional-dependencies"),
    valueAt(settings, "dependency-groups"),
    valueAt(settings, "build-system", "requires"),
    valueAt(settings, "tool", "uv", "dev-dependencies"),
    valueAt(settings, "tool", "pdm", "dev-dependencies"),
  ]);
  const poetry = valueAt(settings, "tool", "poetry");
  const tables = [
    valueAt(poetry, "dependencies"),
    valueAt(poetry, "dev-dependencies"),
    ...entriesOf(valueAt(poetry, "group")).map(([, group]) => valueAt(group, "dependencies")),
  ];
  return [
    ...listed.flatMap((requirement) => /^[\w.-]+/.exec(requirement)?.[0] ?? []),
    ...tables.flatMap(entriesOf).map(([name]) => name),
  ];
}

// Only names are wanted, and setup.py is code that must not be run.
function namesIn(path: string, text: string): string[] {
  let pattern = /^[ \t]*"?(\w[\w.-]*)/gm;
  if (path.endsWith(".lock")) pattern = /^name = "([^"\n]+)"/gm;
  if (path.endsWith(".py")) pattern = /["'](\w[\w.-]*)(?=["'[<>=~!; ])/g;
  return [...text.matchAll(pattern)].map(([, name = ""]) => name);
}
