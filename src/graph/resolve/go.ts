import { groupBy } from "../../domain/collections.js";
import { isWithin } from "../../domain/globs.js";
import type { Repo } from "../../repo/repo.js";
import { folderOf, foldersAbove, joined, nameOf, nearestFirst } from "../../domain/paths.js";
import { readManifest, type Resolution, type Resolver } from "./resolution.js";

interface GoModule {
  folder: string;
  name: string;
  requires: string[];
  /** Modules that `replace` points at a folder, with that folder from the root. */
  replaced: [name: string, folder: string][];
}

/** Every go.mod of the repository, by its folder. Ask for it through `repo.shared`. */
export async function goModules(repo: Repo): Promise<Map<string, GoModule>> {
  const paths = (await repo.files()).filter((path) => nameOf(path) === "go.mod");
  const modules = paths.flatMap(
    (path) => readManifest(repo, path, (text) => parseGoMod(folderOf(path), text)) ?? [],
  );
  return new Map(modules.filter(({ name }) => name).map((module) => [module.folder, module]));
}

function parseGoMod(folder: string, text: string): GoModule {
  const module: GoModule = { folder, name: "", requires: [], replaced: [] };
  let block: string[] = [];
  for (const line of text.split("\n")) {
    const words = line.replace(/\/\/.*/, "").match(/[()]|[^\s"`()]+/g) ?? [];
    const [verb, name, ...rest] = [...block, ...words];
    if (name === "(") block = [verb ?? ""];
    else if (name === ")") block = [];
    else if (name && verb === "module") module.name = name;
    else if (name && verb === "require") module.requires.push(name);
    else if (name && verb === "replace" && rest.at(-1)?.startsWith(".")) {
      module.replaced.push([name, joined(folder, rest.at(-1) ?? "")]);
    }
  }
  return module;
}

export async function goResolver(repo: Repo, files: ReadonlySet<string>): Promise<Resolver> {
  const modules = await repo.shared(goModules);
  const sources = [...files].filter((path) => path.endsWith(".go") && !path.endsWith("_test.go"));
  const packages = groupBy(sources, folderOf);

  function resolve(from: string, specifier: string): Resolution {
    const [own] = foldersAbove(from).flatMap((folder) => modules.get(folder) ?? []);
    const nearby = nearestFirst([...modules.keys()], from).map(
      (folder) => [modules.get(folder)?.name ?? "", folder] as const,
    );
    const local = longestMatch([...(own?.replaced ?? []), ...nearby], specifier);
    const [required] =
      longestMatch(own?.requires.map((name) => [name, ""] as const) ?? [], specifier) ?? [];
    if (specifier.startsWith(".")) return packageAt(joined(folderOf(from), specifier));
    if (local && local[0].length >= (required?.length ?? 0) && !local[1].startsWith("..")) {
      return packageAt(joined(local[1], specifier.slice(local[0].length)));
    }
    if (required) return { kind: "external", package: required, standard: false };
    const [host = ""] = specifier.split("/");
    // Without a go.mod, `shop/db` could be this repository's own package.
    if (!host.includes(".") && (own || !packages.has(specifier.slice(host.length + 1) || "/"))) {
      return { kind: "external", package: specifier, standard: true };
    }
    return { kind: "unresolved", reason: "no go.mod provides or requires it", package: specifier };
  }

  function packageAt(folder: string): Resolution {
    const found = packages.get(folder);
    if (found) return { kind: "internal", target: folder || ".", files: found };
    return { kind: "unresolved", reason: `${folder || "."}/ holds no Go package` };
  }

  return (from, { specifier }) => [resolve(from, specifier)];
}

function longestMatch<T extends readonly [string, string]>(
  entries: T[],
  specifier: string,
): T | undefined {
  return entries
    .filter(([name]) => isWithin(specifier, name))
    .sort((a, b) => b[0].length - a[0].length)[0];
}
