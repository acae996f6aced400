import {
  accessSync,
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readlinkSync,
  statSync,
  symlinkSync,
  utimesSync,
} from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { MAX_FILE_BYTES } from "../repo/file-bytes.js";
import type { Repo } from "../repo/repo.js";
import { type FileState, FixStopped, readState, stampOf } from "./file-change.js";

/** Brings files into a copy, and knows which of them are still as they came. */
export class FileCopier {
  readonly root: string;
  readonly #original: Repo;
  readonly #stamps = new Map<string, { here?: string; there?: string }>();

  constructor(original: Repo, root: string) {
    this.#original = original;
    this.root = root;
  }

  /**
   * Copies a file or a link. A link within the repository leads to the same place in the copy.
   * One that leaves it leads to a stand-in under `standIns`, if given, so that a write through it is seen and harmless.
   */
  copy(path: string, standIns?: string): void {
    const [from, to] = [join(this.#original.root, path), join(this.root, path)];
    const there = stampOf(this.#original.root, path);
    const stats = lstatSync(from, { throwIfNoEntry: false });
    // A watcher or a build may have removed it since it was listed.
    if (!stats) return;
    mkdirSync(dirname(to), { recursive: true });
    if (stats.isSymbolicLink()) {
      symlinkSync(
        this.#within(from) ?? (standIns ? standIn(from, join(standIns, path)) : from),
        to,
      );
    } else {
      copyFileSync(from, to, constants.COPYFILE_FICLONE);
      // Tools such as make go by these times.
      utimesSync(to, stats.atimeMs / 1000, stats.mtimeMs / 1000);
    }
    this.#stamps.set(path, { here: stampOf(this.root, path), there });
  }

  /** Links to the original in place of copying it. */
  lend(path: string): void {
    mkdirSync(dirname(join(this.root, path)), { recursive: true });
    symlinkSync(join(this.#original.root, path), join(this.root, path));
  }

  isUntouched(path: string): boolean {
    const stamps = this.#stamps.get(path);
    return stamps !== undefined && stamps.here === stampOf(this.root, path);
  }

  /** A file as the copy has it now, for later. An untouched one is read from the original, and only if asked for. */
  remember(path: string): () => FileState | undefined {
    if (!this.isUntouched(path)) {
      const state = readState(this.root, path);
      return () => state;
    }
    const { root } = this.#original;
    return () => {
      if (stampOf(root, path) === this.#stamps.get(path)?.there) return readState(root, path);
      throw new FixStopped("declined", `${path} was edited while the fix was being made.`);
    };
  }

  #within(link: string): string | undefined {
    const target = readlinkSync(link);
    const inside = this.#original.inside(resolve(dirname(link), target));
    if (inside === undefined) return undefined;
    return isAbsolute(target) ? join(this.root, inside) : target;
  }
}

function standIn(link: string, place: string): string {
  const stats = statSync(link, { throwIfNoEntry: false });
  mkdirSync(stats?.isDirectory() ? place : dirname(place), { recursive: true });
  if (stats?.isFile() && stats.size <= MAX_FILE_BYTES && isReadable(link))
    copyFileSync(link, place);
  return place;
}

export function isReadable(file: string): boolean {
  try {
    accessSync(file, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}
