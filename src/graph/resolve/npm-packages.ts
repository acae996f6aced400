import picomatch from "picomatch";
import { isRecord } from "../../domain/json.js";
import type { Repo } from "../../repo/repo.js";
import { folderOf, joined, nameOf } from "../paths.js";
import { entriesOf, stringsIn, valueAt } from "./data.js";
import { readManifest } from "./resolution.js";

export interface NpmPackage {
  folder: string;
  name?: string;
  manifest: Record<string, unknown>;
  /** Each dependency of any kind, with its range. */
  dependencies: Map<string, string>;
  /** An npm, Yarn, pnpm or Lerna workspace lists it. */
  isMember: boolean;
}

const DEPENDENCY_FIELDS = [
  "peerDependencies",
  "optionalDependencies",
  "devDependencies",
  "dependencies",
];

/** Every package.json of the repository, by its folder. Ask for it through `repo.shared`. */
export async function npmPackages(repo: Repo): Promise<Map<string, NpmPackage>> {
  const files = (await repo.files()).filter((path) => !/(?:^|\/)node_modules\//.test(path));
  const packages = new Map<string, NpmPackage>();
  const workspaces: ((folder: string) => boolean)[] = [];
  for (const path of files) {
    const folder = folderOf(path);
    if (nameOf(path) === "package.json") {
      const manifest = readManifest<unknown>(repo, path, JSON.parse);
      if (!isRecord(manifest)) continue;
      packages.set(folder, toPackage(folder, manifest));
      const listed = valueAt(manifest, "workspaces", "packages") ?? manifest.workspaces;
      if (listed) workspaces.push(memberMatcher(folder, listed));
    } else if (["pnpm-workspace.yaml", "lerna.json"].includes(nameOf(path))) {
      const { parse } = await import("yaml");
      const settings = readManifest<unknown>(repo, path, (text) =>
        parse(text, { logLevel: "error" }),
      );
      workspaces.push(memberMatcher(folder, valueAt(settings, "packages")));
    }
  }
  for (const found of packages.values()) {
    found.isMember = workspaces.some((lists) => lists(found.folder));
  }
  return packages;
}

function toPackage(folder: string, manifest: Record<string, unknown>): NpmPackage {
  const declared = DEPENDENCY_FIELDS.flatMap((field) => entriesOf(manifest[field]));
  return {
    folder,
    name: typeof manifest.name === "string" ? manifest.name : undefined,
    manifest,
    dependencies: new Map(declared.map(([name, range]) => [name, String(range)])),
    isMember: false,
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
