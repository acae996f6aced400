import { createRequire } from "node:module";
import { join, posix } from "node:path";
import type * as Oxc from "oxc-resolver";
import type { Repo } from "../../repo/repo.js";

// An `import` would first have Node scan the package's source for its exports.
const { ResolverFactory } = createRequire(import.meta.url)("oxc-resolver") as typeof Oxc;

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

interface Order {
  plain: Oxc.ResolverFactory;
  configured: Oxc.ResolverFactory;
  /** What each path from the root was found to mean. */
  known: Map<string, string | undefined>;
}

/** Finds the repository's file that a specifier means, with its extension or its folder's index. */
export class ScriptFiles {
  readonly #repo: Repo;
  readonly #files: ReadonlySet<string>;
  /** Its clones share its cache. */
  readonly #native = new ResolverFactory(TYPESCRIPT_FIRST);
  readonly #typeScript = this.#order(TYPESCRIPT_FIRST);
  readonly #javaScript = this.#order(JAVASCRIPT_FIRST);

  constructor(repo: Repo, files: ReadonlySet<string>) {
    this.#repo = repo;
    this.#files = files;
  }

  /** By a relative path alone. The language of `importer` settles a tie between `a.js` and `a.ts`. */
  at(folder: string, request: string, importer = ""): string | undefined {
    const { plain, known } = this.#orderFor(importer);
    // `..` means the folder, even beside a file of the folder's name.
    const path = posix.join(
      ".",
      folder,
      /(?:^|\/)\.{0,2}$/.test(request) ? `${request}/` : request,
    );
    if (!known.has(path)) known.set(path, this.#inRepo(plain.sync(this.#repo.root, `./${path}`)));
    return known.get(path);
  }

  /** By the tsconfig.json and package.json of the importing file. */
  throughConfig(from: string, specifier: string): { file?: string; error?: string } {
    const { configured } = this.#orderFor(from);
    const found = configured.resolveFileSync(join(this.#repo.root, from), specifier);
    return { file: this.#inRepo(found), error: found.error };
  }

  release(): void {
    this.#native.clearCache();
  }

  #order(options: Oxc.NapiResolveOptions): Order {
    return {
      plain: this.#native.cloneWithOptions(options),
      configured: this.#native.cloneWithOptions({ ...options, tsconfig: "auto" }),
      known: new Map(),
    };
  }

  #orderFor(importer: string): Order {
    return /\.[cm]?jsx?$/.test(importer) ? this.#javaScript : this.#typeScript;
  }

  #inRepo({ path: absolute }: Oxc.ResolveResult): string | undefined {
    // The resolver gives real paths, so most need only the root cut off.
    const root = `${this.#repo.root}/`;
    const path = absolute?.startsWith(root)
      ? absolute.slice(root.length)
      : absolute && this.#repo.inside(absolute);
    return path && this.#files.has(path) && !path.includes("node_modules/") ? path : undefined;
  }
}
