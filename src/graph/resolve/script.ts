import { isBuiltin } from "node:module";
import { isForTests } from "../../repo/path-kinds.js";
import type { Repo } from "../../repo/repo.js";
import { folderOf, joined, nearestFirst } from "../../domain/paths.js";
import { type NpmPackage, type NpmPackages, npmPackages } from "./npm-packages.js";
import { entryCandidates, mappedTargets } from "./package-entry.js";
import { internalFile, NO_SUCH_FILE, type Resolution, type Resolver } from "./resolution.js";
import { ScriptFiles } from "./script-files.js";

/** Resolves TypeScript and JavaScript imports. Call `release` to free the native resolver's cache. */
export class ScriptResolver {
  readonly #files: ScriptFiles;
  readonly #packages: NpmPackages;

  static async open(
    repo: Repo,
    files: ReadonlySet<string>,
    stateFolder?: string,
  ): Promise<ScriptResolver> {
    return new ScriptResolver(new ScriptFiles(repo, files), await npmPackages(repo, stateFolder));
  }

  private constructor(files: ScriptFiles, packages: NpmPackages) {
    this.#files = files;
    this.#packages = packages;
  }

  readonly resolve: Resolver = (from, { specifier }) => [this.#resolve(from, specifier)];

  release(): void {
    this.#files.release();
  }

  #resolve(from: string, written: string): Resolution {
    // A bundler's query, as in `./icon.svg?raw`, is no part of the name.
    const query = written.indexOf("?", 1);
    const specifier = query === -1 ? written : written.slice(0, query);
    if (specifier.startsWith("node:")) return standardModule(specifier);
    if (/^(?:\.\.?(?:\/|$)|$)/.test(specifier)) return this.#resolveRelative(from, specifier);
    const { file, error } = this.#files.throughConfig(from, specifier);
    if (file) return internalFile(file);
    if (specifier.startsWith("/")) return beyondRepository(specifier);
    if (isBuiltin(specifier)) return standardModule(specifier);
    if (specifier.startsWith("#")) return this.#resolveSubpathImport(from, specifier);
    const [, registered] = /^(?:npm|jsr):(.+)/.exec(specifier) ?? [];
    if (registered) return external(packageName(registered).replace(/(?<=.)@.*/, ""));
    if (/^[a-z][\w+-]*:|^bun$/.test(specifier)) return external(specifier);
    return this.#resolvePackage(from, specifier, error);
  }

  #resolveRelative(from: string, specifier: string): Resolution {
    // Only `rootDirs` needs the tsconfig.json, and a damaged one fails every import.
    const file =
      this.#files.at(folderOf(from), specifier, from) ??
      this.#files.throughConfig(from, specifier).file;
    return file ? internalFile(file) : beyondRepository(specifier);
  }

  #resolveSubpathImport(from: string, specifier: string): Resolution {
    const [owner] = this.#packages.above(from);
    const file = owner && this.#entryOf(owner, specifier);
    if (file) return internalFile(file);
    const other = mappedTargets(owner?.manifest.imports, specifier).find((to) => !/^[.#]/.test(to));
    if (other) return this.#resolve(from, other);
    return { kind: "unresolved", reason: "the imports of package.json lead to no file" };
  }

  #resolvePackage(from: string, specifier: string, error = ""): Resolution {
    const name = packageName(specifier);
    const above = this.#packages.above(from);
    const declarer = above.find(({ dependencies }) => dependencies.has(name));
    const types = `@types/${name.replace(/^@(.*)\//, "$1__")}`;
    const isTyped = above.some(({ dependencies }) => dependencies.has(types));
    const local = this.#localPackage(from, name, declarer, isTyped);
    if (local) {
      const file = this.#entryOf(local, `.${specifier.slice(name.length)}`);
      if (file) return internalFile(file);
      return {
        kind: "unresolved",
        reason: `no source for it was found in ${local.folder || "."}/`,
      };
    }
    if (declarer?.dependencies.get(name)?.startsWith("workspace:")) {
      return { kind: "unresolved", reason: `no workspace package is named ${name}` };
    }
    if (declarer || isTyped) return external(name);
    const reason = /tsconfig|jsconfig/i.test(error)
      ? "its tsconfig.json could not be read"
      : "no package.json declares it, and no tsconfig path leads to a file";
    return { kind: "unresolved", reason, package: name };
  }

  #localPackage(
    from: string,
    name: string,
    declarer: NpmPackage | undefined,
    isTyped: boolean,
  ): NpmPackage | undefined {
    const range = declarer?.dependencies.get(name);
    const [, linked] = /^(?:file:|link:|portal:|workspace:(?=\.))(.+)/.exec(range ?? "") ?? [];
    if (declarer && linked) return this.#packages.at(joined(declarer.folder, linked));
    if (range?.startsWith("npm:")) return undefined;
    const isNamed = (found: NpmPackage): boolean => found.name === name;
    const itself = range === undefined ? this.#packages.above(from).find(isNamed) : undefined;
    const member = itself ?? this.#packages.membersAround(from).find(isNamed);
    // A fixture that happens to be named `react` must not stand in for the real one.
    const isFromRegistry = range === undefined ? isTyped : !/^(?:\*?$|workspace:)/.test(range);
    if (member || isFromRegistry) return member;
    const fixtures = range !== undefined || isForTests(from);
    const [folder] = nearestFirst(
      this.#packages.named(name, { fixtures }).map((found) => found.folder),
      from,
    );
    return folder === undefined ? undefined : this.#packages.at(folder);
  }

  #entryOf(owner: NpmPackage, subpath: string): string | undefined {
    for (const candidate of entryCandidates(owner, subpath)) {
      const file = this.#files.at(owner.folder, `./${candidate}`);
      if (file) return file;
    }
    return undefined;
  }
}

function beyondRepository(path: string): Resolution {
  const installed = /(?:^|\/)node_modules\/(.+)/.exec(path)?.[1];
  return installed
    ? external(packageName(installed))
    : { kind: "unresolved", reason: NO_SUCH_FILE };
}

function packageName(specifier: string): string {
  return specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
}

function external(name: string): Resolution {
  return { kind: "external", package: name, standard: false };
}

function standardModule(specifier: string): Resolution {
  return {
    kind: "external",
    package: packageName(specifier.replace(/^node:/, "")),
    standard: true,
  };
}
