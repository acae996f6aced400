import { groupBy, memoize, once, unique } from "../../../domain/collections.js";
import { folderOf } from "../../../domain/paths.js";
import type { Evidence } from "../claim-kind.js";
import { isSample, mayDefine } from "../definitions.js";

/** How a language whose files state their namespace writes that, and what they declare in it. */
interface Syntax {
  files: RegExp;
  namespace?: RegExp;
  declaration?: RegExp;
}

const SYNTAX = {
  jvm: {
    files: /\.(java|kt|scala|groovy)$/,
    namespace: /^package ([\w.]+)/gm,
    declaration:
      /^(?:@?[\w-]+ +)*?(?:(?:enum class|fun interface|class|@?interface|enum|record|object|trait|typealias) +|(?:fun|va[lr]) +(?:<[^(]*?> )?(?:[^(=\n]*\.)?(?=\w+ ?[(:=]))(\w+)/gm,
  },
  php: {
    files: /\.php$/,
    namespace: /^(?:<\?php.* )?namespace ([\w\\]+)/gm,
    declaration: /^(?:[a-z]+ )*?(?:class|interface|trait|enum|function|const) (\w+)/gm,
  },
  elixir: { files: /\.ex$/, declaration: /^def(?:module|protocol) ([\w.]+)/gm },
  // A sample names only the namespace.
  csharp: { files: /\.cs$/, declaration: /^\W?namespace ([\w.]+)/gm },
} satisfies Record<string, Syntax>;

export type Language = keyof typeof SYNTAX;

export function isWrittenIn(language: Language, path: string): boolean {
  return SYNTAX[language].files.test(path) && mayDefine(path);
}

/** The full names that a file declares, with dots between their steps. */
export function declaredIn(language: Language, text: string): string[] {
  const { namespace, declaration }: Syntax = SYNTAX[language];
  const all = (pattern?: RegExp): string[] =>
    pattern ? [...text.matchAll(pattern)].map(([, name = ""]) => name.replaceAll("\\", ".")) : [];
  const names = unique(all(declaration));
  return namespace ? all(namespace).flatMap((one) => names.map((name) => `${one}.${name}`)) : names;
}

export function lastStep(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1);
}

/** The namespaces around a name, innermost first. */
export function namespacesOf(name: string): string[] {
  return [...name.matchAll(/\./g)].map(({ index }) => name.slice(0, index)).reverse();
}

/** What the project declares in one language. */
export class Namespaces {
  constructor(
    readonly language: Language,
    readonly evidence: Evidence,
  ) {}

  readonly #files = once(() =>
    this.evidence.tree.files.filter((path) => SYNTAX[this.language].files.test(path)),
  );
  readonly #own = once(() => this.#files().filter((path) => mayDefine(path) && !isSample(path)));
  readonly #byFileName = once(() => groupBy(this.#files(), fileNameOf));
  readonly #namesIn = memoize(
    (path: string) =>
      this.evidence.cache.get("full names", path, (text) => declaredIn(this.language, text)) ?? [],
  );
  /** One file stands for its folder, so that another project's name costs no reading of all the code. */
  readonly #roots = once(() => {
    const names = [...groupBy(this.#own(), folderOf).values()].flatMap(([path = ""]) =>
      this.#namesIn(path),
    );
    const hasNamespace = "namespace" in SYNTAX[this.language];
    return new Set(hasNamespace ? names.map((name) => namespacesOf(name)[0]) : names);
  });
  readonly #all = once(() => new Set(this.#files().flatMap((path) => this.#namesIn(path))));
  readonly #namespaces = once(() => new Set([...this.#all()].flatMap(namespacesOf)));
  readonly #byLastStep = once(() =>
    groupBy(unique(this.#own().flatMap((path) => this.#namesIn(path))), lastStep),
  );

  /** The outermost of the project's namespaces that a name lies in. */
  rootOf(name: string): string | undefined {
    return namespacesOf(name).findLast((one) => this.#roots().has(one));
  }

  /** Whether the namespace of a name is one that the project fills. */
  hasNamespaceOf(name: string): boolean {
    return this.#roots().has(namespacesOf(name)[0]);
  }

  /** As a declaration or a namespace, in the product, a test or a sample. */
  has(name: string, isClass = false): boolean {
    const likely = this.#byFileName().get(fileNameOf(lastStep(name))) ?? [];
    if (likely.some((path) => this.#namesIn(path).includes(name))) return true;
    return this.#all().has(name) || (!isClass && this.#namespaces().has(name));
  }

  /** The product's names that end in the same step. */
  namesakesOf(name: string): string[] {
    return this.#byLastStep().get(lastStep(name)) ?? [];
  }
}

/** The same for `Kiln/TopShelf.php`, `kiln/top_shelf.ex` and `TopShelf`. */
export function fileNameOf(path: string): string {
  return path.replace(/.*\/|\..*|_/g, "").toLowerCase();
}
