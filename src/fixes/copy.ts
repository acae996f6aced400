import {
  constants,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { unique } from "../domain/collections.js";
import { listSome } from "../domain/text.js";
import { git, splitNul } from "../repo/git.js";
import { Repo } from "../repo/repo.js";
import { type Boundary, gitSettings } from "../trust/boundary.js";
import { Watch } from "../trust/watch.js";
import { type FileChange, FixStopped, isSameState, readState } from "./file-change.js";

const INSTALLED_TOOLS =
  /(?:^|\/)(?:node_modules|\.?venv|vendor|\.yarn|\.bundle|\.tox|\.?bin|\.?tools|\.pnp\.[\w.]+)\/?$/;

/** A throwaway copy of a work tree, with a .git of its own, in which fixes are made and tried. */
export class Copy {
  readonly #original: Repo;
  readonly #folder: string;
  readonly #root: string;

  private constructor(original: Repo) {
    this.#original = original;
    this.#folder = realpathSync(mkdtempSync(join(tmpdir(), "harness-gc-copy-")));
    this.#root = join(this.#folder, "in", basename(original.root) || "root");
  }

  /** Gives `use` a copy of the tree as it is now, and removes it afterwards. */
  static async of<T>(repo: Repo, use: (copy: Copy) => Promise<T>): Promise<T> {
    const copy = new Copy(repo.fresh());
    try {
      await copy.#fill();
      return await use(copy);
    } finally {
      rmSync(copy.#folder, { recursive: true, force: true, maxRetries: 3 });
    }
  }

  /** A view of the copy as it is now. */
  view(): Repo {
    return new Repo(this.#root, true);
  }

  /** A folder for the state of checks that run on the copy. */
  get stateFolder(): string {
    return join(this.#folder, "state");
  }

  /** Does something in the copy and tells which files it changed. Throws if it reached past the boundary. */
  async observe<T>(
    boundary: Boundary,
    act: (view: Repo) => Promise<T>,
  ): Promise<{ value: T; changes: FileChange[] }> {
    const start = this.view();
    const guarded = [
      ...boundary.paths.map((path) => join(this.#root, path)),
      ...(await gitSettings(start)),
    ];
    const [inside, outside] = [new Watch(guarded), new Watch([join(this.#folder, "outside")])];
    const before = new Map((await start.files()).map((path) => [path, stampOf(this.#root, path)]));
    const saved = new Map([...before.keys()].map((path) => [path, this.#stateBefore(path)]));
    const value = await act(start);

    const strays = [dirname(this.#root), this.#folder].flatMap((folder) => readdirSync(folder));
    if (
      outside.changed().length > 0 ||
      strays.some((name) => !["in", "outside", "state", basename(this.#root)].includes(name))
    ) {
      throw new FixStopped("refused", "It writes outside the repository.");
    }
    const touched = inside.changed().map((path) => start.inside(path) ?? path);
    if (touched.length > 0)
      throw new FixStopped("refused", `It changes protected files: ${listSome(touched)}.`);

    const end = this.view();
    const paths = unique([...before.keys(), ...(await end.files())]).filter(
      (path) => before.get(path) !== stampOf(this.#root, path),
    );
    const link = paths.find((path) =>
      [before.get(path), stampOf(this.#root, path)].some((stamp) => stamp?.startsWith("link")),
    );
    if (link) throw new FixStopped("refused", `It makes or changes a symbolic link, ${link}.`);
    const changes = paths
      .sort()
      .map((path) => ({ path, before: saved.get(path)?.(), after: readState(this.#root, path) }));
    return {
      value,
      changes: changes.filter((change) => !isSameState(change.before, change.after)),
    };
  }

  /** A file as the copy has it now, for later. One that is untouched since it was copied is read from the original. */
  #stateBefore(path: string): () => FileChange["before"] {
    const [here, there] = [stampOf(this.#root, path), stampOf(this.#original.root, path)];
    if (this.#copied.get(path) !== `${here} ${there}`) {
      const state = readState(this.#root, path);
      return () => state;
    }
    return () => {
      if (stampOf(this.#original.root, path) === there) return readState(this.#original.root, path);
      throw new FixStopped("declined", `${path} was edited while the fix was being made.`);
    };
  }

  readonly #copied = new Map<string, string>();

  async #fill(): Promise<void> {
    const original = this.#original;
    mkdirSync(this.#root, { recursive: true });
    if (original.isGit) await this.#cloneGit();
    else await git(this.#root, ["init", "--quiet"]);
    for (const path of await original.files()) this.#copyFile(path);
    // An empty folder stands for each submodule, as in a fresh clone.
    for (const [path, mode] of await original.tracked()) {
      if (mode === "160000") mkdirSync(join(this.#root, path), { recursive: true });
    }
    const ignored = original.isGit
      ? splitNul(
          await original.git([
            "ls-files",
            "-z",
            "--others",
            "--ignored",
            "--exclude-standard",
            "--directory",
          ]),
        )
      : readdirSync(original.root);
    const tools = ignored.filter(
      (path) => INSTALLED_TOOLS.test(path) && !existsSync(join(this.#root, path)),
    );
    for (const path of tools) this.#lendTools(path.replace(/\/$/, ""));
    const ownExcludes = original.isGit
      ? (await original.git(["rev-parse", "--git-path", "info/exclude"])).trim()
      : "";
    const exclude = join(this.#root, ".git/info/exclude");
    mkdirSync(dirname(exclude), { recursive: true });
    if (ownExcludes && existsSync(resolve(original.root, ownExcludes)))
      copyFileSync(resolve(original.root, ownExcludes), exclude);
    writeFileSync(exclude, tools.map((path) => `\n/${path.replace(/\/$/, "")}`).join(""), {
      flag: "a",
    });
  }

  async #cloneGit(): Promise<void> {
    const original = this.#original;
    await git(this.#root, [
      "clone",
      "--quiet",
      "--shared",
      "--no-checkout",
      "--origin=origin",
      "--template=",
      original.root,
      ".",
    ]);
    // With no remote, nothing in the copy can push to the original.
    await git(this.#root, ["config", "--remove-section", "remote.origin"]);
    const input = await original.git(["ls-files", "-z", "--stage"]);
    await git(this.#root, ["update-index", "-z", "--index-info"], { input });
  }

  #copyFile(path: string): void {
    const [from, to] = [join(this.#original.root, path), join(this.#root, path)];
    mkdirSync(dirname(to), { recursive: true });
    if (this.#original.kindOf(path) === "link") return symlinkSync(this.#linkTarget(path), to);
    const there = stampOf(this.#original.root, path);
    copyFileSync(from, to, constants.COPYFILE_FICLONE);
    this.#copied.set(path, `${stampOf(this.#root, path)} ${there}`);
  }

  /** A link that leaves the repository gets a stand-in to lead to, so that a write through it is seen and harmless. */
  #linkTarget(path: string): string {
    const link = join(this.#original.root, path);
    const target = readlinkSync(link);
    const inside = this.#original.inside(resolve(dirname(link), target));
    if (inside !== undefined) return isAbsolute(target) ? join(this.#root, inside) : target;
    const standIn = join(this.#folder, "outside", path);
    const isFolder = statSync(link, { throwIfNoEntry: false })?.isDirectory();
    mkdirSync(isFolder ? standIn : dirname(standIn), { recursive: true });
    if (!isFolder) writeFileSync(standIn, "");
    return standIn;
  }

  /** Links each installed package, not their folder, so that a tool's cache lands in the copy. */
  #lendTools(path: string): void {
    const [from, to] = [join(this.#original.root, path), join(this.#root, path)];
    const isFolder = statSync(from, { throwIfNoEntry: false })?.isDirectory();
    mkdirSync(isFolder ? to : dirname(to), { recursive: true });
    if (!isFolder) return symlinkSync(from, to);
    for (const name of readdirSync(from))
      if (name !== ".cache") symlinkSync(join(from, name), join(to, name));
  }
}

/** Changes whenever the file is written. */
function stampOf(root: string, path: string): string | undefined {
  try {
    const stats = lstatSync(join(root, path), { bigint: true });
    if (stats.isSymbolicLink()) return `link ${readlinkSync(join(root, path))}`;
    return stats.isFile()
      ? `${stats.ino} ${stats.size} ${stats.mtimeNs} ${stats.ctimeNs}`
      : undefined;
  } catch {
    return undefined;
  }
}
