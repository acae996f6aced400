import { nameOf } from "../../../domain/paths.js";
import type { Evidence } from "../claim-kind.js";
import { isManifest, manifestOf, type Manifest } from "../manifests.js";
import type { Tree } from "../tree.js";

export interface Project {
  /** By path, without those of tests and samples. */
  manifests: ReadonlyMap<string, Manifest>;
  /** The names under which its packages are published. */
  packages: ReadonlySet<string>;
  /** The names of the programs that it installs. */
  programs: ReadonlySet<string>;
  /** What any of its manifests depends on, its own packages included. */
  dependencies: readonly string[];
}

const PROGRAM = /^(?:[\w-]+\/)?cmd\/([\w-]+)\/[^/]+\.go$|^exe\/([\w-]+)$/;
const projects = new WeakMap<Tree, Project>();

/** What the repository calls itself. */
export function projectOf({ tree, cache }: Evidence): Project {
  const known = projects.get(tree);
  if (known) return known;
  const manifests = new Map<string, Manifest>();
  const programs = new Set<string>();
  for (const path of tree.files) {
    const program = PROGRAM.exec(path)?.slice(1).join("");
    if (program) programs.add(program);
    const manifest =
      isManifest(path) && cache.get("manifest", path, (text) => manifestOf(path, text));
    if (manifest) manifests.set(path, manifest);
  }
  const packages = new Set([...manifests.values()].flatMap(({ name }) => name ?? []));
  for (const [path, manifest] of manifests) {
    for (const program of manifest.programs) programs.add(program);
    // Go and Cargo name the program after the module.
    if (manifest.name && /go\.mod$|Cargo\.toml$|\.gemspec$/.test(path))
      programs.add(nameOf(manifest.name.replace(/\/v\d+$/, "")));
  }
  const dependencies = [...manifests.values()].flatMap((manifest) => manifest.dependencies);
  const project = { manifests, packages, programs, dependencies };
  projects.set(tree, project);
  return project;
}
