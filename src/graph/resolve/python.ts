import { unique } from "../../domain/collections.js";
import { BY_PATH, OTHER_KINDS } from "../../repo/path-kinds.js";
import type { Repo } from "../../repo/repo.js";
import type { ImportSite } from "../facts.js";
import { parsedLanguageOf } from "../languages.js";
import { folderOf, foldersAbove, joined, nearestFirst } from "../../domain/paths.js";
import { importNames, isStandardModule } from "./python-names.js";
import { type PythonProject, pythonProjects } from "./python-projects.js";
import { internalFile, NO_SUCH_FILE, type Resolution, type Resolver } from "./resolution.js";

const MODULE_FILES = ["/__init__.py", ".py", "/__init__.pyi", ".pyi", ".pyx"];
const UNDECLARED = "no manifest declares it, and no package here has that name";

/** A folder in which Python may look. What is on `sys.path` cannot be read from the code, so each is a guess. */
interface Root {
  folder: string;
  /** Of the file's own project; merely above the file, as for a script; or of another project. */
  tie: "own" | "above" | "other";
}

export async function pythonResolver(repo: Repo, files: ReadonlySet<string>): Promise<Resolver> {
  const resolver = new PythonResolver(files, [...(await repo.shared(pythonProjects)).values()]);
  return (from, site) => resolver.resolve(from, site);
}

class PythonResolver {
  readonly #files: ReadonlySet<string>;
  readonly #projects: PythonProject[];
  readonly #folders: Set<string>;
  readonly #declared: Set<string>;
  readonly #rootsByFolder = new Map<string, Root[]>();

  constructor(files: ReadonlySet<string>, projects: PythonProject[]) {
    this.#files = files;
    this.#projects = projects;
    this.#folders = new Set(
      [...files].filter((path) => parsedLanguageOf(path) === "python").flatMap(foldersAbove),
    );
    this.#declared = new Set(projects.flatMap(({ requires }) => requires.flatMap(importNames)));
  }

  resolve(from: string, site: ImportSite): Resolution[] {
    if (site.specifier.startsWith(".")) return this.#resolveRelative(from, site);
    const steps = site.specifier.split(".");
    const [top = ""] = steps;
    const standard = isStandardModule(top);
    const isKnown = standard || this.#declared.has(top.toLowerCase());
    let isOurs = false;
    for (const root of this.#rootsFor(from)) {
      if (isKnown && !this.#mayHide(root, top, standard)) continue;
      const found = this.#filesAt(joined(root.folder, ...steps), site.names);
      if (found && (found.length > 0 || !isKnown)) return found.map(internalFile);
      const start = joined(root.folder, top);
      isOurs ||= isKnown ? this.#isPackage(start) : this.#folders.has(start);
    }
    if (isOurs) return [{ kind: "unresolved", reason: NO_SUCH_FILE }];
    if (isKnown) return [{ kind: "external", package: top, standard }];
    return [{ kind: "unresolved", reason: UNDECLARED, package: top }];
  }

  /** A project's top-level `parser` hides the standard one, but `clients/redis.py` does not hide `redis`. */
  #mayHide({ folder, tie }: Root, top: string, standard: boolean): boolean {
    if (tie === "own") return !(standard && this.#isPackage(folder));
    if (standard) return false;
    const start = joined(folder, top);
    return tie === "other" ? this.#folders.has(start) : this.#isPackage(start);
  }

  #resolveRelative(from: string, { specifier, names }: ImportSite): Resolution[] {
    const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
    const base = foldersAbove(from)[dots - 1];
    const steps = specifier.slice(dots).split(".");
    const found = base === undefined ? undefined : this.#filesAt(joined(base, ...steps), names);
    return found?.map(internalFile) ?? [{ kind: "unresolved", reason: NO_SUCH_FILE }];
  }

  #rootsFor(from: string): Root[] {
    let roots = this.#rootsByFolder.get(folderOf(from));
    if (!roots) {
      const around = foldersAbove(from);
      const rootsOf = (wanted: (folder: string) => boolean): string[] =>
        this.#projects.flatMap((project) => (wanted(project.folder) ? project.roots : []));
      const own = ["", "src", ...rootsOf((folder) => around.includes(folder))];
      const others = rootsOf(
        (folder) => !OTHER_KINDS.some((kind) => kind !== "example" && BY_PATH[kind](`${folder}/`)),
      );
      const above = around.filter((folder) => !this.#isPackage(folder));
      roots = unique([...above, ...nearestFirst(own, from), ...nearestFirst(others, from)])
        .filter((folder) => this.#folders.has(folder))
        .map((folder) => ({
          folder,
          tie: own.includes(folder) ? "own" : above.includes(folder) ? "above" : "other",
        }));
      this.#rootsByFolder.set(folderOf(from), roots);
    }
    return roots;
  }

  /** The files that a statement loads when its module is at `path`. Undefined when one is missing. */
  #filesAt(path: string, names: string[] = []): string[] | undefined {
    const module = this.#moduleAt(path);
    const wanted = names.length > 0 ? names.map((name) => joined(path, name)) : [path];
    const found = wanted.flatMap((member) => {
      const file = this.#moduleAt(member) ?? module;
      // A namespace package is a folder with no file to load.
      return file === undefined && this.#folders.has(member) ? [] : [file];
    });
    return found.every((file) => file !== undefined) ? unique(found) : undefined;
  }

  #moduleAt(path: string): string | undefined {
    const candidates = MODULE_FILES.map((ending) => (path + ending).replace(/^\//, ""));
    return candidates.find((file) => this.#files.has(file));
  }

  #isPackage(folder: string): boolean {
    return this.#files.has(joined(folder, "__init__.py"));
  }
}
