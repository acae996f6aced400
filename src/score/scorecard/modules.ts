import { folderOf, nameOf } from "../../domain/paths.js";
import { findModules, type Modules } from "../../graph/modules.js";
import type { Tree } from "../tree.js";
import { settingsFiles } from "./text-search.js";

const OTHER_MANIFEST =
  /\/(?:Cargo\.toml|mix\.exs|pom\.xml|build\.gradle(?:\.kts)?|composer\.json|[^/]+\.(?:csproj|gemspec))$/;

/** The graph's modules or, where it knows of no manifests, the packages of a language that it cannot parse. */
export async function modulesOf(tree: Tree): Promise<Modules> {
  const parsed = await findModules(tree.repo, tree.inScope);
  if (parsed.basis !== "folders") return parsed;
  const packages = settingsFiles(tree, OTHER_MANIFEST)
    .filter(({ path }) => tree.inScope(path))
    .map(({ path, text }) => ({ folder: folderOf(path), words: new Set(text.match(/[\w.-]+/g)) }));
  const folders = [...new Set(packages.map(({ folder }) => folder))].sort();
  if (folders.length < 2 || folders.length < parsed.folders.length) return parsed;
  // Every such format names a sibling by its folder, as a path, a module or an application.
  const declares = packages.map(
    ({ folder, words }) =>
      [folder, new Set(folders.filter((other) => words.has(nameOf(other))))] as const,
  );
  return { basis: "manifests", folders, others: [], declares: new Map(declares) };
}
