import { lstatSync, realpathSync, type Stats, statSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { once } from "../domain/collections.js";
import { codeOf, InputError, messageOf } from "../domain/errors.js";
import { folderOf } from "../domain/paths.js";
import { readableText } from "../domain/text.js";
import { MAX_FILE_BYTES, readBytes, textLimit, UnreadableFile } from "./file-bytes.js";
import { git, type GitOptions } from "./git.js";
import { OWN_REPLACEMENTS } from "./git-settings.js";
import { type Listing, listFiles } from "./listing.js";

/** `none`: no git repository, or one with no commit yet. */
export type History = "full" | "shallow" | "none";

/** One read-only, cached view of a working tree. Paths are from the root, with forward slashes. */
export class Repo {
  readonly root: string;
  readonly isGit: boolean;
  /** For a throwaway copy, the repository that it was made from. */
  readonly original: Repo | undefined;
  readonly #shared = new Map<unknown, unknown>();
  /** The folders that were seen to pass through no link, in this turn of the event loop. */
  readonly #realFolders = new Set<string>();

  /** `root` is a real, absolute path. */
  constructor(root: string, isGit: boolean, original?: Repo) {
    this.root = root;
    this.isGit = isGit;
    this.original = original;
  }

  /** A new view of the same tree, for after it has changed. */
  fresh(): Repo {
    return new Repo(this.root, this.isGit, this.original);
  }

  git(args: readonly string[], options?: GitOptions): Promise<string> {
    return git(this.root, args, options);
  }

  /** Runs `compute` once for this view, however many checks ask for it. */
  shared<T>(compute: (repo: Repo) => T): T {
    if (!this.#shared.has(compute)) this.#shared.set(compute, compute(this));
    return this.#shared.get(compute) as T;
  }

  readonly listing = once(async (): Promise<Listing> => {
    if (this.isGit) return listFiles(this.root);
    return {
      tracked: new Map(),
      hidden: new Set(),
      untracked: (await import("./walk.js")).walkFiles(this.root),
      unchanged: new Map(),
    };
  });

  /** The index: each tracked path and its git mode. */
  async tracked(): Promise<ReadonlyMap<string, string>> {
    return this.isGit ? (await this.listing()).tracked : new Map();
  }

  async hiddenFromStatus(): Promise<ReadonlySet<string>> {
    return (await this.listing()).hidden;
  }

  /** The paths that are tracked, on disk or not, and those that are new and not ignored. */
  readonly listed = once(async (): Promise<readonly string[]> => {
    const { tracked, untracked } = await this.listing();
    return [...tracked.keys(), ...untracked];
  });

  /** Those of `listed` that are files or links on disk. Sorted. */
  readonly files = once(async (): Promise<readonly string[]> => {
    const { unchanged } = await this.listing();
    const isThere = (path: string): boolean =>
      unchanged.has(path) || (this.kindOf(path) ?? "folder") !== "folder";
    return (await this.listed()).filter(isThere).sort();
  });

  /** Every folder that holds one of `files`, at any depth. */
  readonly folders = once(async (): Promise<ReadonlySet<string>> => {
    const folders = new Set<string>();
    for (const path of await this.files()) {
      let end = path.lastIndexOf("/");
      while (end > 0 && !folders.has(path.slice(0, end))) {
        folders.add(path.slice(0, end));
        end = path.lastIndexOf("/", end - 1);
      }
    }
    return folders;
  });

  /** HEAD's commit, and those that we put in place of others, which change what a hash stands for. */
  readonly tip = once(
    async (): Promise<{ head: string; isShallow: boolean; replacements: string }> => {
      const ask = [
        "rev-parse",
        "--is-shallow-repository",
        "--revs-only",
        "HEAD",
        `--glob=${OWN_REPLACEMENTS}*`,
      ];
      const [shallow, head = "", ...others] = (this.isGit ? await this.git(ask) : "").split("\n");
      return { head, isShallow: shallow === "true", replacements: others.join() };
    },
  );

  async history(): Promise<History> {
    const { head, isShallow } = await this.tip();
    return head === "" ? "none" : isShallow ? "shallow" : "full";
  }

  /** What is on disk at a path, ignored or not, without following a last link. */
  kindOf(path: string): "file" | "folder" | "link" | undefined {
    const stats = this.#stats(path);
    if (stats?.isFile()) return "file";
    if (stats?.isSymbolicLink()) return "link";
    return stats?.isDirectory() ? "folder" : undefined;
  }

  /** Whether the path is, or leads to, a file that its owner may execute. */
  isExecutable(path: string): boolean {
    const real = this.realPath(path);
    if (real === undefined || this.kindOf(real) !== "file") return false;
    return (statSync(this.#absolute(real)).mode & 0o100) !== 0;
  }

  /** Where a path leads once links are followed. Undefined when that is nowhere, or outside the repository. */
  realPath(path: string): string | undefined {
    try {
      const real = realpathSync.native(this.#absolute(path));
      return real === `${this.root}/${path}` ? path : this.inside(real);
    } catch {
      return undefined;
    }
  }

  /** An absolute or root-relative path as a path from the root, if it is inside. The root itself is `""`. */
  inside(path: string): string | undefined {
    const fromRoot = relative(this.root, resolve(this.root, path)).split(sep).join("/");
    return fromRoot === ".." || fromRoot.startsWith("../") ? undefined : fromRoot;
  }

  /** Undefined when there is no such file inside the repository. Throws `UnreadableFile` when there is one that cannot be read. */
  bytes(path: string, limit = MAX_FILE_BYTES): Buffer | undefined {
    const own = this.#isReal(folderOf(path)) ? this.#stats(path) : undefined;
    const real = own?.isFile() ? path : this.realPath(path);
    if (real === undefined) return undefined;
    const file = this.#absolute(real);
    try {
      const stats = own?.isFile() ? own : statSync(file);
      if (!stats.isFile()) return undefined;
      if (stats.size > limit) throw new Error(`it is over ${limit / 2 ** 20} MiB`);
      return readBytes(file, stats.size);
    } catch (error) {
      throw new UnreadableFile(path, codeOf(error) ?? messageOf(error));
    }
  }

  /** As `bytes`, but decoded and with `\n` line endings. A document has a lower size limit. */
  text(path: string): string | undefined {
    const bytes = this.bytes(path, textLimit(path));
    return bytes && readableText(bytes);
  }

  /**
   * Those of `paths` that git ignores, whether they exist or not. End a folder with a slash.
   * A verdict asks for `project`, which leaves out what only this machine ignores.
   */
  async ignored(
    paths: readonly string[],
    by: "project" | "machine" = "machine",
  ): Promise<Set<string>> {
    const asked = paths.filter((path) => this.inside(path) && !path.startsWith(":"));
    if (asked.length === 0) return new Set();
    if (!this.isGit) {
      const { walkIgnores } = await import("./walk.js");
      return new Set(asked.filter((path) => walkIgnores(this.root, path)));
    }
    const tracked = await this.tracked();
    // One path beyond a link would make git refuse them all.
    const input = asked.filter((path) => !tracked.has(path) && !this.#passesLink(path)).join("\0");
    const ask = ["check-ignore", "-z", "--verbose", "--stdin", "--no-index"];
    const output = await this.git(ask, { input, ok: [0, 1] });
    // Git matches `folder/` with the empty pattern that a blank line leaves in a file with CRLF endings.
    const matches = [...output.matchAll(/([^\0]*)\0\d+\0([^\0]*)\0([^\0]*)\0/g)].filter(
      ([, source = "", pattern = ""]) =>
        /^[^!]/.test(pattern) && (by === "machine" || /^(?!\/)(.*\/)?\.gitignore$/.test(source)),
    );
    return new Set(matches.map(([, , , path = ""]) => path));
  }

  /** Most paths need no normalising, which would cost more than the system call that follows. */
  #absolute(path: string): string {
    return /^$|(^|\/)\.\.(\/|$)/.test(path) ? join(this.root, path) : `${this.root}/${path}`;
  }

  #stats(path: string): Stats | undefined {
    try {
      return lstatSync(this.#absolute(path), { throwIfNoEntry: false });
    } catch {
      // No file can have this name: it is too long, or passes through a file.
      return undefined;
    }
  }

  /** To follow a whole path costs more than to read a small file, so each folder is looked at once. */
  #isReal(folder: string): boolean {
    const known = this.#realFolders;
    if (folder === "" || known.has(folder)) return true;
    if (folder.endsWith("..") || this.kindOf(folder) !== "folder") return false;
    if (!this.#isReal(folderOf(folder))) return false;
    // By the next turn, a command may have put a link in its place.
    if (known.size === 0) setImmediate(() => known.clear());
    known.add(folder);
    return true;
  }

  #passesLink(path: string): boolean {
    const steps = path.split("/");
    return steps.some((_, end) => end > 0 && this.kindOf(steps.slice(0, end).join("/")) === "link");
  }
}

/** The git repository that holds `folder`, or else the folder itself. */
export async function openRepo(folder: string): Promise<Repo> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError(`${folder} is not a folder.`, "Name the folder of a repository.");
  }
  const start = realpathSync.native(folder);
  try {
    const root = (await git(start, ["rev-parse", "--show-toplevel"])).replace(/\n$/, "");
    // An ignored folder is no part of the repository around it.
    const isApart = root !== start && (await git(start, ["check-ignore", "."], { ok: [0, 1] }));
    return isApart ? new Repo(start, false) : new Repo(root, true);
  } catch (error) {
    const noGit = codeOf(error) === "ENOENT" || /not a git repository/i.test(messageOf(error));
    if (noGit) return new Repo(start, false);
    throw new InputError(`${folder}: ${messageOf(error)}`, "Make `git status` work there first.");
  }
}
