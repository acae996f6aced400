import picomatch from "picomatch";
import { groupBy, once } from "../../domain/collections.js";
import { isObject } from "../../domain/json.js";
import { readPackageJson } from "../../repo/package-json.js";
import { isForTests } from "../../repo/path-kinds.js";
import type { Repo } from "../../repo/repo.js";
import { readCache, writeCache } from "../../state/cache.js";
import { digest } from "../../state/home.js";
import { folderOf, foldersAbove, joined, nameOf } from "../../domain/paths.js";
import { entriesOf, stringsIn, valueAt } from "./data.js";
import { readManifest } from "./resolution.js";

export interface NpmPackage {
  folder: string;
  name?: string;
  manifest: Record<string, unknown>;
  /** Each dependency of any kind, with its range. */
  dependencies: Map<string, string>;
}

const DEPENDENCY_FIELDS = [
  "peerDependencies",
  "optionalDependencies",
  "devDependencies",
  "dependencies",
];

/** The package.json files of a repository. */
export async function npmPackages(repo: Repo, stateFolder?: string): Promise<NpmPackages> {
  const files = (await repo.files()).filter(
    (path) => MANIFEST.test(path) && !path.includes("node_modules/"),
  );
  const pnpm = files.filter((path) => path.endsWith(".yaml"));
  return new NpmPackages(repo, files, new Map(await pnpmGlobs(repo, pnpm, stateFolder)));
}

const MANIFEST = /(?:^|\/)(?:package\.json|lerna\.json|pnpm-workspace\.yaml)$/;

type GlobsByFolder = [folder: string, globs: string[]][];

/** Cached by content, since loading the YAML parser is a good part of a warm check. */
async function pnpmGlobs(
  repo: Repo,
  paths: string[],
  stateFolder?: string,
): Promise<GlobsByFolder> {
  if (paths.length === 0) return [];
  const key = digest(JSON.stringify(paths.map((path) => [path, readManifest(repo, path, String)])));
  const cached = stateFolder && readCache<GlobsByFolder>(stateFolder, "pnpm", key);
  if (cached) return cached;
  const { parse } = await import("yaml");
  const globsIn = (text: string): string[] =>
    stringsIn(valueAt(parse(text, { logLevel: "error" }), "packages"));
  const globs: GlobsByFolder = paths.map((path) => [
    folderOf(path),
    readManifest(repo, path, globsIn) ?? [],
  ]);
  if (stateFolder) writeCache(stateFolder, "pnpm", key, globs);
  return globs;
}

/** Each is read when it is first needed, as a repository's fixtures may hold thousands. */
export class NpmPackages {
  readonly #read: (folder: string, name: string) => unknown;
  readonly #pnpm: ReadonlyMap<string, string[]>;
  readonly #above = new Map<string, NpmPackage[]>();
  readonly #folders: string[];
  readonly #packages = new Map<string, NpmPackage | undefined>();
  readonly #members = new Map<string, NpmPackage[]>();
  readonly #byName = once(() => groupBy(this.all(), ({ name }) => name));
  readonly #productsByName = once(() => {
    const folders = this.#folders.filter((folder) => !isForTests(`${folder}/`));
    return groupBy(
      folders.flatMap((folder) => this.at(folder) ?? []),
      ({ name }) => name,
    );
  });

  constructor(repo: Repo, files: string[], pnpm: ReadonlyMap<string, string[]>) {
    this.#pnpm = pnpm;
    const present = new Set(files);
    this.#folders = files.filter((path) => nameOf(path) === "package.json").map(folderOf);
    this.#read = (folder, name) => {
      const path = joined(folder, name);
      return present.has(path) ? readPackageJson(repo, path) : undefined;
    };
  }

  at(folder: string): NpmPackage | undefined {
    if (!this.#packages.has(folder)) {
      const manifest = this.#read(folder, "package.json");
      this.#packages.set(folder, isObject(manifest) ? toPackage(folder, manifest) : undefined);
    }
    return this.#packages.get(folder);
  }

  all(): NpmPackage[] {
    return this.#folders.flatMap((folder) => this.at(folder) ?? []);
  }

  named(name: string, { fixtures }: { fixtures: boolean }): NpmPackage[] {
    return (fixtures ? this.#byName() : this.#productsByName()).get(name) ?? [];
  }

  /** The packages around a path, the nearest first. */
  above(path: string): NpmPackage[] {
    const folder = folderOf(path);
    let above = this.#above.get(folder);
    if (!above) {
      const [own, outer] = [this.at(folder), folder === "" ? [] : this.above(folder)];
      above = own ? [own, ...outer] : outer;
      this.#above.set(folder, above);
    }
    return above;
  }

  /** The members of each npm, Yarn, pnpm or Lerna workspace around a path. */
  membersAround(path: string): NpmPackage[] {
    return foldersAbove(path).flatMap((root) => this.#membersAt(root));
  }

  #membersAt(root: string): NpmPackage[] {
    let members = this.#members.get(root);
    if (!members) {
      const own = this.at(root)?.manifest.workspaces;
      const globs = stringsIn([
        valueAt(own, "packages") ?? own,
        this.#pnpm.get(root),
        valueAt(this.#read(root, "lerna.json"), "packages"),
      ]);
      const folders = globs.length > 0 ? this.#folders.filter(memberMatcher(root, globs)) : [];
      members = folders.flatMap((folder) => this.at(folder) ?? []);
      this.#members.set(root, members);
    }
    return members;
  }
}

function toPackage(folder: string, manifest: Record<string, unknown>): NpmPackage {
  const declared = DEPENDENCY_FIELDS.flatMap((field) => entriesOf(manifest[field]));
  return {
    folder,
    name: typeof manifest.name === "string" ? manifest.name : undefined,
    manifest,
    dependencies: new Map(declared.map(([name, range]) => [name, String(range)])),
  };
}

/** Tests folders against a workspace's globs, of which those that start with `!` leave out. */
export function memberMatcher(root: string, listed: unknown): (folder: string) => boolean {
  const globs = (negated: boolean): string[] =>
    stringsIn(listed)
      .filter((glob) => glob.startsWith("!") === negated)
      .map((glob) => joined(root, glob.replace(/^!/, "")))
      .filter(Boolean);
  const [included, excluded] = [picomatch(globs(false)), picomatch(globs(true))];
  return (folder) => folder !== "" && included(folder) && !excluded(folder);
}
