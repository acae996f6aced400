import { mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { Repo } from "../repo/repo.js";
import { inScratchFolder } from "../state/scratch.js";
import { copyExtras } from "./copy-extras.js";
import { FileCopier } from "./copy-files.js";
import { commitInCopy, copyGit } from "./copy-git.js";
import { type FileChange, writeChanges } from "./file-change.js";

/** A throwaway copy of a work tree, with a .git of its own, in which fixes are made and tried. */
export class Copy {
  /** Holds the copy two levels down, so that a write to `..` lands where it can be seen. */
  readonly folder: string;
  readonly root: string;
  /** Where links that leave the repository lead. */
  readonly outside: string;
  /** For the state of checks that run on the copy. */
  readonly stateFolder: string;
  readonly files: FileCopier;
  /** Ignored folders and submodules that were too large to bring. */
  leftOut: string[] = [];
  readonly #original: Repo;

  private constructor(original: Repo, folder: string) {
    this.#original = original;
    this.folder = folder;
    this.root = join(this.folder, "in", basename(original.root) || "root");
    this.outside = join(this.folder, "outside");
    this.stateFolder = join(this.folder, "state");
    this.files = new FileCopier(original, this.root);
  }

  /** Gives `use` a copy of the tree as it is now, and removes it afterwards. */
  static of<T>(repo: Repo, use: (copy: Copy) => Promise<T>): Promise<T> {
    const original = repo.fresh();
    return inScratchFolder("copy", async (folder) => {
      const copy = new Copy(original, folder);
      mkdirSync(copy.root, { recursive: true });
      for (const path of await original.files()) copy.files.copy(path, copy.outside);
      const { lent, leftOut } = await copyExtras(original, copy.files);
      await copyGit(original, copy.root, lent);
      copy.leftOut = leftOut;
      return use(copy);
    });
  }

  /** A view of the copy as it is now. */
  view(): Repo {
    return new Repo(this.root, true, this.#original);
  }

  /** Makes the changes as the real fix would, with a commit, for the sake of rules that ask git. */
  async commit(changes: readonly FileChange[]): Promise<void> {
    if (changes.length === 0) return;
    writeChanges(this.root, changes);
    await commitInCopy(
      this.root,
      changes.map(({ path }) => path),
    );
  }

  /** Moves HEAD on, as a fix would, and changes no file. */
  commitNothing(): Promise<void> {
    return commitInCopy(this.root, []);
  }
}
