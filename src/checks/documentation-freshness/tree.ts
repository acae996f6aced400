import { posix } from "node:path";
import { groupBy, memoize, once } from "../../domain/collections.js";
import type { Gap } from "../../domain/outcome.js";
import { folderOf, foldersAbove } from "../../domain/paths.js";
import { asUtf8, readableText } from "../../domain/text.js";
import { fileKinds, NOT_MAINTAINED } from "../../repo/file-kinds.js";
import { textLimit } from "../../repo/file-bytes.js";
import type { Repo } from "../../repo/repo.js";
import { bytesOrNote } from "../../repo/unread.js";
import { isSource } from "./documents.js";
import { foldersOf, type Site, sitesIn } from "./site/sites.js";

const NOT_NORMAL = /(?:^|\/)\.{0,2}\/|(?:^|\/)\.\.?$|\/$/;

/** `name` as seen from `folder`. Undefined when that is outside the repository. */
export function resolveFrom(folder: string, name: string): string | undefined {
  if (name !== "" && !NOT_NORMAL.test(name) && !NOT_NORMAL.test(folder))
    return folder === "" ? name : `${folder}/${name}`;
  const path = posix.join(folder || ".", name).replace(/\/$/, "");
  if (path === ".." || path.startsWith("../")) return undefined;
  return path === "." ? "" : path;
}

export function isUnder(path: string, folder: string): boolean {
  return folder === "" || path.startsWith(`${folder}/`);
}

/** Finds paths by how they end, in a time that does not grow with their number. */
export function indexByEnding(paths: Iterable<string>): (ending: string) => string[] {
  const byName = once(() => groupBy(paths, (path) => lastSteps(path, 1)));
  const indexes = new Map<string, Map<string, string[]>>();
  return (ending) => {
    const name = lastSteps(ending, 1);
    const namesakes = byName().get(name) ?? [];
    if (name === ending || namesakes.length === 0) return namesakes;
    const steps = ending.split("/").length;
    const key = `${steps} ${name}`;
    const index = indexes.get(key) ?? groupBy(namesakes, (path) => lastSteps(path, steps));
    indexes.set(key, index);
    return index.get(ending) ?? [];
  };
}

function lastSteps(path: string, steps: number): string {
  let start = path.length;
  for (let step = 0; step < steps && start > 0; step++) start = path.lastIndexOf("/", start - 1);
  return path.slice(start + 1);
}

const MANIFEST =
  /(^|\/)(package\.json|pyproject\.toml|setup\.py|go\.mod|Cargo\.toml|SKILL\.md|pom\.xml|composer\.json|\.claude-plugin\/plugin\.json)$/;

const NOT_THE_PRODUCT = [...NOT_MAINTAINED, "test"] as const;

/** The working tree, as references are resolved against it. */
export class Tree {
  readonly endingIn: (ending: string) => string[];
  /** The folders of packages, without the root. */
  readonly packages: ReadonlySet<string>;
  readonly sites: readonly Site[];
  /** The source files that are neither tests nor other people's. */
  readonly product = once(
    (): ReadonlySet<string> =>
      new Set(
        this.files.filter(
          (path) => isSource(path) && !fileKinds(this.repo).isAny(path, NOT_THE_PRODUCT),
        ),
      ),
  );
  /** The tracked files that are not on disk. */
  readonly offDisk = once(() => [...this.modes.keys()].filter((path) => !this.has(path)));
  readonly #paths: ReadonlySet<string>;
  readonly #stems = once(() => new Set(this.files.map((path) => path.replace(/(\.d)?\.\w+$/, ""))));
  readonly #byFolder = once(() => groupBy(this.files, folderOf));
  readonly #byLowerCase = once(() => groupBy(this.#paths, (path) => path.toLowerCase()));
  readonly #trackedByEnding = once(() => indexByEnding(this.modes.keys()));
  readonly #links = once(() =>
    groupBy(
      this.files.filter((file) => this.modes.get(file) === "120000"),
      (file) => this.repo.realPath(file),
    ),
  );
  readonly #sites: ReadonlyMap<string, Site>;
  /** The submodules and symbolic links. */
  readonly #openings = once(() => {
    const paths: string[] = [];
    this.modes.forEach(
      (mode, path) => (mode === "160000" || mode === "120000") && paths.push(path),
    );
    return new Set(paths);
  });
  /** A folder that holds only a submodule has no file to show for it. */
  readonly #aboveOpenings = once(
    () =>
      new Set(
        [...this.#openings()]
          .filter((path) => this.modes.get(path) === "160000")
          .flatMap((path) => foldersAbove(path)),
      ),
  );
  readonly #bytes = new Map<string, Buffer>();
  /** How many more bytes may be kept for a second reading. */
  #room = 16_000_000;
  readonly #textOf = memoize(readableText, 20);

  constructor(
    readonly repo: Repo,
    readonly files: readonly string[],
    readonly folders: ReadonlySet<string>,
    readonly modes: ReadonlyMap<string, string>,
  ) {
    const foldersWith = (pattern: RegExp): string[] =>
      files
        .filter((path) => pattern.test(path) && !this.isForeign(path))
        .map((path) => path.replace(pattern, ""));
    this.#paths = new Set([""].concat(files, [...folders]));
    this.endingIn = indexByEnding(this.#paths);
    this.packages = new Set(foldersWith(MANIFEST).filter(Boolean));
    const has = (path: string): boolean => this.#paths.has(path);
    const text = (path: string): string => this.read(path, []) ?? "";
    this.sites = sitesIn(files, (path) => !this.isForeign(path), { has, text });
    this.#sites = new Map(
      this.sites.flatMap((site) => foldersOf(site, { has }).map((folder) => [folder, site])),
    );
  }

  static async of(repo: Repo): Promise<Tree> {
    const [files, folders, modes] = await Promise.all([
      repo.files(),
      repo.folders(),
      repo.tracked(),
    ]);
    return new Tree(repo, files, folders, modes);
  }

  /** A file's text. One that cannot be read is added to `gaps`. */
  read(path: string, gaps: Gap[]): string | undefined {
    const bytes = this.bytes(path, gaps);
    return bytes && this.#textOf(bytes);
  }

  /** The same in UTF-8, with its own line endings. */
  bytes(path: string, gaps: Gap[]): Buffer | undefined {
    const kept = this.#bytes.get(path);
    if (kept) return kept;
    const stored = bytesOrNote(this.repo, path, gaps, textLimit(path));
    const bytes = stored && asUtf8(stored);
    if (bytes && bytes.length <= this.#room) {
      this.#room -= bytes.length;
      this.#bytes.set(path, bytes);
    }
    return bytes;
  }

  /** Vendored, generated or test data: nobody here keeps it true. */
  isForeign(path: string): boolean {
    return fileKinds(this.repo).isAny(path, NOT_MAINTAINED);
  }

  /** Letter case counts on every system. What lies in a submodule is taken on trust. */
  has(path: string): boolean {
    if (this.#paths.has(path)) return true;
    const openings = this.#openings();
    if (openings.size > 0 && this.#aboveOpenings().has(path)) return true;
    for (let step = path; step !== "" && openings.size > 0; step = folderOf(step)) {
      if (!openings.has(step)) continue;
      if (this.modes.get(step) === "160000" || this.repo.kindOf(path) !== undefined) return true;
    }
    return false;
  }

  /** The files and folders whose paths differ from this one in letter case alone. */
  inOtherCase(path: string): string[] {
    return (this.#byLowerCase().get(path.toLowerCase()) ?? []).filter((one) => one !== path);
  }

  /** As `endingIn`, among the tracked files, whether or not they are checked out. */
  trackedEndingIn(ending: string): string[] {
    return this.#trackedByEnding()(ending);
  }

  /** The files directly in a folder. */
  filesIn(folder: string): readonly string[] {
    return this.#byFolder().get(folder) ?? [];
  }

  /** The symbolic links to a file. */
  linksTo(path: string): readonly string[] {
    return this.#links().get(path) ?? [];
  }

  /** As `has`, but the extension may be left off, as in an import. */
  hasModule(path: string): boolean {
    return this.has(path) || this.#stems().has(path);
  }

  /** The innermost package that holds a path, or the root. */
  packageOf(path: string): string {
    return foldersAbove(path).find((folder) => this.packages.has(folder)) ?? "";
  }

  /** The innermost folder above a path, other than the root, that is an agent's skill. */
  skillOf(path: string): string | undefined {
    return foldersAbove(path).find((folder) => folder !== "" && this.has(`${folder}/SKILL.md`));
  }

  /** The site whose settings show that it publishes a file. */
  publisherOf(path: string): Site | undefined {
    for (const folder of foldersAbove(path)) {
      const site = this.sites.find(({ roots }) => roots.includes(folder));
      if (site) return folder !== "" || this.siteOf(path) !== undefined ? site : undefined;
    }
    return undefined;
  }

  /** The site that publishes a page, or that it lies in or beside. */
  siteAround(path: string): Site | undefined {
    return this.publisherOf(path) ?? this.#sites.get(this.siteOf(path) ?? "\0");
  }

  /** The folder of the documentation site that may publish a page. */
  siteOf(path: string): string | undefined {
    const site = foldersAbove(path).find((folder) => this.#sites.has(folder));
    return site ?? (path.endsWith(".mdx") ? "" : undefined);
  }
}
