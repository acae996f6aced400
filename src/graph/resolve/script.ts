import { isBuiltin } from "node:module";
import { join } from "node:path";
import { ResolverFactory } from "oxc-resolver";
import type { Repo } from "../../repo/repo.js";
import { folderOf, joined, nearestFirst } from "../paths.js";
import { type NpmPackage, type NpmPackages, npmPackages } from "./npm-packages.js";
import { entryCandidates, mappedTargets } from "./package-entry.js";
import { internalFile, NO_SUCH_FILE, type Resolution, type Resolver } from "./resolution.js";

const TYPESCRIPT_FIRST = {
  extensions: [".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts", ".json"],
  extensionAlias: {
    ".js": [".ts", ".tsx", ".js", ".jsx", ".d.ts"],
    ".jsx": [".tsx", ".jsx"],
    ".mjs": [".mts", ".mjs", ".d.mts"],
    ".cjs": [".cts", ".cjs", ".d.cts"],
  },
  conditionNames: ["source", "development", "import", "require", "node", "types"],
  mainFields: ["module", "main", "types"],
  // What is installed differs from one machine to the next, and the graph must not.
  modules: [],
  nodePath: false,
};

// Where `a.js` and `a.ts` both exist, the compiler takes the second and Node the first.
const JAVASCRIPT_FIRST = {
  ...TYPESCRIPT_FIRST,
  extensions: [".js", ".jsx", ...TYPESCRIPT_FIRST.extensions],
  extensionAlias: Object.fromEntries(
    Object.entries(TYPESCRIPT_FIRST.extensionAlias).map(([own, all]) => [own, [own, ...all]]),
  ),
};

/** Resolves TypeScript and JavaScript imports. Call `release` to free the native resolver's cache. */
export class ScriptResolver {
  readonly #repo: Repo;
  readonly #files: ReadonlySet<string>;
  readonly #packages: NpmPackages;
  readonly #configured = new ResolverFactory({ ...TYPESCRIPT_FIRST, tsconfig: "auto" });
  readonly #forJavaScript = this.#configured.cloneWithOptions({
    ...JAVASCRIPT_FIRST,
    tsconfig: "auto",
  });
  readonly #plain = new ResolverFactory(TYPESCRIPT_FIRST);

  static async open(repo: Repo, files: ReadonlySet<string>): Promise<ScriptResolver> {
    return new ScriptResolver(repo, files, await repo.shared(npmPackages));
  }

  private constructor(repo: Repo, files: ReadonlySet<string>, packages: NpmPackages) {
    this.#repo = repo;
    this.#files = files;
    this.#packages = packages;
  }

  readonly resolve: Resolver = (from, { specifier }) => [this.#resolve(from, specifier)];

  release(): void {
    for (const resolver of [this.#configured, this.#forJavaScript, this.#plain])
      resolver.clearCache();
  }

  #resolve(from: string, written: string): Resolution {
    // A bundler's query, as in `./icon.svg?raw`, is no part of the name.
    const specifier = written.replace(/(?<=.)\?.*/s, "");
    if (specifier.startsWith("node:")) return standardModule(specifier);
    const resolver = /\.[cm]?jsx?$/.test(from) ? this.#forJavaScript : this.#configured;
    const found = resolver.resolveFileSync(join(this.#repo.root, from), specifier);
    const file = this.#inRepo(found.path);
    if (file) return internalFile(file);
    if (/^(?:\.\.?(?:\/|$)|\/|$)/.test(specifier)) return this.#resolveRelative(from, specifier);
    if (isBuiltin(specifier)) return standardModule(specifier);
    if (specifier.startsWith("#")) return this.#resolveSubpathImport(from, specifier);
    const [, registered] = /^(?:npm|jsr):(.+)/.exec(specifier) ?? [];
    if (registered) return external(packageName(registered).replace(/(?<=.)@.*/, ""));
    if (/^[a-z][\w+-]*:|^bun$/.test(specifier)) return external(specifier);
    return this.#resolvePackage(from, specifier, found.error);
  }

  #resolveRelative(from: string, specifier: string): Resolution {
    const installed = /(?:^|\/)node_modules\/(.+)/.exec(specifier)?.[1];
    if (installed) return external(packageName(installed));
    // A damaged tsconfig.json fails every import, even one that does not need it.
    const file = this.#fileAt(folderOf(from), specifier);
    return file ? internalFile(file) : { kind: "unresolved", reason: NO_SUCH_FILE };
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
    const local = this.#localPackage(from, name, declarer);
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
    const types = `@types/${name.replace(/^@(.*)\//, "$1__")}`;
    if (declarer || above.some(({ dependencies }) => dependencies.has(types)))
      return external(name);
    const reason = /tsconfig|jsconfig/i.test(error)
      ? "its tsconfig.json could not be read"
      : "no package.json declares it, and no tsconfig path leads to a file";
    return { kind: "unresolved", reason, package: name };
  }

  #localPackage(
    from: string,
    name: string,
    declarer: NpmPackage | undefined,
  ): NpmPackage | undefined {
    const range = declarer?.dependencies.get(name);
    const [, linked] = /^(?:file:|link:|portal:|workspace:(?=\.))(.+)/.exec(range ?? "") ?? [];
    if (declarer && linked) return this.#packages.at(joined(declarer.folder, linked));
    if (range?.startsWith("npm:")) return undefined;
    const isNamed = (found: NpmPackage): boolean => found.name === name;
    const itself = range === undefined ? this.#packages.above(from).find(isNamed) : undefined;
    const member = itself ?? this.#packages.membersAround(from).find(isNamed);
    // A fixture that happens to be named `react` must not stand in for the real one.
    if (member || !/^(?:\*?$|workspace:)/.test(range ?? "")) return member;
    const [folder] = nearestFirst(
      this.#packages.named(name).map((found) => found.folder),
      from,
    );
    return folder === undefined ? undefined : this.#packages.at(folder);
  }

  #entryOf(owner: NpmPackage, subpath: string): string | undefined {
    for (const candidate of entryCandidates(owner, subpath)) {
      const file = this.#fileAt(owner.folder, `./${candidate}`);
      if (file) return file;
    }
    return undefined;
  }

  #fileAt(folder: string, request: string): string | undefined {
    return this.#inRepo(this.#plain.sync(join(this.#repo.root, folder), request).path);
  }

  #inRepo(absolute: string | undefined): string | undefined {
    const path = absolute && this.#repo.inside(absolute);
    return path && this.#files.has(path) && !path.includes("node_modules/") ? path : undefined;
  }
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
