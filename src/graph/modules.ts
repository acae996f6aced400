import { groupBy, unique } from "../domain/collections.js";
import { isWithin } from "../domain/globs.js";
import { fileKinds, NOT_MAINTAINED } from "../repo/file-kinds.js";
import type { Repo } from "../repo/repo.js";
import { parsedLanguageOf } from "./languages.js";
import { folderOf, foldersAbove, nameOf } from "../domain/paths.js";
import { goModules } from "./resolve/go.js";
import { npmPackages } from "./resolve/npm-packages.js";
import { normalised } from "./resolve/python-names.js";
import { pythonProjects } from "./resolve/python-projects.js";

export interface Modules {
  /** How they were found. With `folders` they have no manifests. */
  basis: "workspace" | "manifests" | "folders";
  /** Their folders, sorted. There may be fewer than two. */
  folders: string[];
  /** The folders of the product's source that lie in none of them. */
  others: string[];
  /** The modules that each one's manifest depends on. */
  declares: Map<string, Set<string>>;
}

type Found = Omit<Modules, "others">;

interface Manifest {
  folder: string;
  name?: string;
  requires: string[];
  isMember: boolean;
}

/**
 * The parts into which a repository falls, by the first way that gives two or more: the members of
 * a workspace, sibling folders with manifests, or the folders of its source.
 */
export async function findModules(
  repo: Repo,
  include: (path: string) => boolean = () => true,
): Promise<Modules> {
  const sources = (await repo.files()).filter(
    (path) =>
      parsedLanguageOf(path) &&
      !fileKinds(repo).isAny(path, [...NOT_MAINTAINED, "test"]) &&
      include(path),
  );
  const modules = modulesAmong(sources, await readManifests(repo));
  return { ...modules, others: otherFolders(sources, modules.folders) };
}

function modulesAmong(sources: readonly string[], all: readonly Manifest[]): Found {
  const withSource = new Set(sources.flatMap(foldersAbove));
  const manifests = all.filter(
    ({ folder }) => folder !== "" && withSource.has(folder) && !ASIDE.test(folder),
  );
  const members = manifests.filter(({ isMember }) => isMember);
  if (foldersOf(members).length >= 2) return declared("workspace", members);
  const siblings = [...groupBy(manifests, ({ folder }) => folderOf(folder)).values()]
    .filter((group) => foldersOf(group).length >= 2)
    .flat();
  if (foldersOf(siblings).length >= 2) return declared("manifests", siblings);
  return { basis: "folders", folders: sourceFolders(sources), declares: new Map() };
}

/** Makes a function that gives the innermost module around a path. */
export function moduleFinder(folders: readonly string[]): (path: string) => string | undefined {
  const known = new Set(folders);
  return (path) => foldersAbove(path).find((folder) => known.has(folder));
}

async function readManifests(repo: Repo): Promise<Manifest[]> {
  const [npm, python, go] = await Promise.all([
    repo.shared(npmPackages),
    repo.shared(pythonProjects),
    repo.shared(goModules),
  ]);
  return [
    ...npm.all().map((found) => ({
      ...found,
      requires: [...found.dependencies.keys()],
      isMember: npm.membersAround(found.folder).includes(found),
    })),
    ...[...python.values()].map((found) => ({
      ...found,
      name: found.name && normalised(found.name),
      requires: found.requires.map(normalised),
    })),
    ...[...go.values()].map((found) => ({ ...found, isMember: false })),
  ];
}

function foldersOf(manifests: Manifest[]): string[] {
  return unique(manifests.map(({ folder }) => folder)).sort();
}

function declared(basis: Modules["basis"], manifests: Manifest[]): Found {
  const byName = new Map(manifests.map(({ name, folder }) => [name, folder]));
  const declares = [...groupBy(manifests, ({ folder }) => folder)].map(([folder, own]) => {
    const names = own.flatMap(({ requires }) => requires);
    return [folder, new Set(names.flatMap((name) => byName.get(name) ?? []))] as const;
  });
  return { basis, folders: foldersOf(manifests), declares: new Map(declares) };
}

// What stands beside the product is no module of it.
const ASIDE =
  /^(?:\.[^/]+|docs?|examples?|samples?|templates?|playground|bench(?:marks?)?|scripts?)(?:\/|$)/;

function sourceFolders(sources: readonly string[]): string[] {
  const conventional = ["lib", "src", "app"]
    .map((folder) => partsOf(folder, sources))
    .find((found) => found.length >= 2);
  if (conventional) return conventional;
  return partsOf("", sources).flatMap((folder) => {
    const isGoHome = ["cmd", "internal", "pkg"].includes(nameOf(folder));
    const inner = isGoHome ? childrenOf(folder, sources) : [];
    return inner.length > 0 ? inner : [folder];
  });
}

/** Such as an app's `src/` beside the packages of its website and tools. */
function otherFolders(sources: readonly string[], modules: readonly string[]): string[] {
  if (modules.length === 0) return [];
  const moduleOf = moduleFinder(modules);
  const rest = sources.filter((path) => moduleOf(path) === undefined);
  const aboveModules = new Set(modules.flatMap(foldersAbove));
  const within = (folder: string): string[] =>
    childrenOf(folder, rest).flatMap((child) => {
      if (aboveModules.has(child)) return within(child);
      const parts = partsOf(child, rest);
      return parts.length >= 2 ? parts : [child];
    });
  return within("");
}

/** `src/shop/` alone is a wrapper: the modules are inside it. */
function partsOf(folder: string, sources: readonly string[]): string[] {
  const found = childrenOf(folder, sources);
  return found.length === 1 && found[0] ? partsOf(found[0], sources) : found;
}

function childrenOf(folder: string, sources: readonly string[]): string[] {
  const inside = sources.filter((path) => folder === "" || isWithin(path, folder));
  return unique(inside.flatMap(foldersAbove))
    .filter((child) => child !== "" && folderOf(child) === folder && !ASIDE.test(child))
    .sort();
}
