import { unique } from "../../domain/collections.js";
import type { Repo } from "../../repo/repo.js";
import type { ImportSite } from "../facts.js";
import { languageOf } from "../languages.js";
import { folderOf, foldersAbove, joined, nearestFirst } from "../paths.js";
import { importNames, isStandardModule } from "./python-names.js";
import { pythonProjects } from "./python-projects.js";
import { internalFile, NO_SUCH_FILE, type Resolution, type Resolver } from "./resolution.js";

const MODULE_FILES = ["/__init__.py", ".py", "/__init__.pyi", ".pyi", ".pyx"];

export async function pythonResolver(repo: Repo, files: ReadonlySet<string>): Promise<Resolver> {
  const projects = [...(await repo.shared(pythonProjects)).values()];
  const declared = new Set(projects.flatMap(({ requires }) => requires.flatMap(importNames)));
  const folders = new Set(
    [...files].filter((path) => languageOf(path) === "python").flatMap(foldersAbove),
  );
  const projectRoots = unique(["", "src", ...projects.flatMap(({ roots }) => roots)]).filter(
    (root) => folders.has(root),
  );
  const rootsByFolder = new Map<string, string[]>();

  const moduleAt = (path: string): string | undefined =>
    MODULE_FILES.map((ending) => (path + ending).replace(/^\//, "")).find((file) =>
      files.has(file),
    );

  /** Where Python may look: the folders above the file that are no package, then each project's. */
  function rootsFor(from: string): string[] {
    let roots = rootsByFolder.get(folderOf(from));
    if (!roots) {
      const above = foldersAbove(from).filter(
        (folder) => !files.has(joined(folder, "__init__.py")),
      );
      roots = unique([...above, ...nearestFirst(projectRoots, from)]);
      rootsByFolder.set(folderOf(from), roots);
    }
    return roots;
  }

  /** The files that a statement loads when its module is at `path`. Undefined when one is missing. */
  function filesAt(path: string, names: string[] = []): string[] | undefined {
    const module = moduleAt(path);
    if (names.length === 0) return module ? [module] : folders.has(path) ? [] : undefined;
    const found = names.flatMap((name) => {
      const member = joined(path, name);
      const file = moduleAt(member) ?? module;
      return file ? [file] : folders.has(member) ? [] : [undefined];
    });
    return found.every((file) => file !== undefined) ? unique(found) : undefined;
  }

  function resolveRelative(from: string, { specifier, names }: ImportSite): Resolution[] {
    const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
    const base = foldersAbove(from)[dots - 1];
    const path = specifier.slice(dots).replaceAll(".", "/");
    const found = base === undefined ? undefined : filesAt(joined(base, path), names);
    return found?.map(internalFile) ?? [{ kind: "unresolved", reason: NO_SUCH_FILE }];
  }

  return (from, site) => {
    if (site.specifier.startsWith(".")) return resolveRelative(from, site);
    const [top = ""] = site.specifier.split(".");
    if (isStandardModule(top)) return [{ kind: "external", package: top, standard: true }];
    const isDeclared = declared.has(top.toLowerCase());
    const path = site.specifier.replaceAll(".", "/");
    let isOurs = false;
    for (const root of rootsFor(from)) {
      const start = joined(root, top);
      const isPackage = files.has(`${start}/__init__.py`);
      // `clients/redis.py` does not hide the `redis` that the project depends on.
      if (isDeclared && !projectRoots.includes(root) && !isPackage) continue;
      const found = filesAt(joined(root, path), site.names);
      if (found && (found.length > 0 || !isDeclared)) return found.map(internalFile);
      isOurs ||= isPackage || (!isDeclared && folders.has(start));
    }
    if (isOurs) return [{ kind: "unresolved", reason: NO_SUCH_FILE }];
    if (isDeclared) return [{ kind: "external", package: top, standard: false }];
    return [
      {
        kind: "unresolved",
        reason: "no manifest declares it, and no package here has that name",
        package: top,
      },
    ];
  };
}
