import {
  chmodSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  type Stats,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { unique } from "../domain/collections.js";
import { isWithin } from "../domain/globs.js";

type Entry =
  | { kind: "file"; content: Buffer; mode: number; hardLinked: boolean }
  | { kind: "link"; target: string }
  | { kind: "folder" };

/** Files as they were at one moment, by absolute path, so that a change can be seen and undone. */
export class Watch {
  readonly #paths: readonly string[];
  readonly #before: Map<string, Entry>;
  readonly #sealed: readonly string[];

  /** `readOnlyRoot` is a folder that is mounted read-only as a whole, which also seals what does not exist yet. */
  constructor(paths: readonly string[], readOnlyRoot?: string) {
    this.#paths = paths;
    this.#before = entriesAt(paths);
    this.#sealed = paths.filter(
      (top) =>
        (this.#before.get(top)?.kind ?? "link") !== "link" ||
        (readOnlyRoot !== undefined && liesIn(top, readOnlyRoot)),
    );
  }

  /** The files and links that differ now. */
  changed(): string[] {
    const now = entriesAt(this.#paths);
    return unique([...this.#before.keys(), ...now.keys()])
      .filter((path) => !isSame(this.#before.get(path), now.get(path)))
      .sort();
  }

  /** Whether a read-only mount of the watched paths left no way to change this one. */
  isSealed(path: string): boolean {
    const entry = this.#before.get(path);
    if (entry?.kind === "file" && entry.hardLinked) return false;
    return this.#sealed.some((top) => isWithin(path, top));
  }

  /** Saves what stands at `path` now. The change may be a person's own work. */
  keep(path: string, as: string): void {
    put(as, entriesAt([path]).get(path));
  }

  /** Puts `path` back. `root` is where to stop in clearing away a link or file that replaced one of its folders. */
  restore(path: string, root: string): void {
    for (
      let folder = dirname(path);
      folder !== root && isWithin(folder, root);
      folder = dirname(folder)
    ) {
      const stats = statsOf(folder);
      if (stats?.isFile()) rmSync(folder);
    }
    rmSync(path, { recursive: true, force: true });
    put(path, this.#before.get(path));
  }
}

/** A new folder for changes that are undone and may be a person's own. */
export function newKeptFolder(stateFolder: string): string {
  mkdirSync(join(stateFolder, "kept"), { recursive: true });
  return mkdtempSync(join(stateFolder, "kept", "change-"));
}

/** Whether `path` is under `root` with no link on the way, which could lead out of it. */
function liesIn(path: string, root: string): boolean {
  const folder = dirname(path);
  if (folder === root) return true;
  return isWithin(folder, root) && !statsOf(folder)?.isSymbolicLink() && liesIn(folder, root);
}

function put(path: string, entry: Entry | undefined): void {
  if (!entry) return;
  mkdirSync(entry.kind === "folder" ? path : dirname(path), { recursive: true });
  if (entry.kind === "link") symlinkSync(entry.target, path);
  if (entry.kind !== "file") return;
  writeFileSync(path, entry.content);
  chmodSync(path, entry.mode);
}

function entriesAt(
  paths: readonly string[],
  entries = new Map<string, Entry>(),
): Map<string, Entry> {
  for (const path of paths) {
    const stats = statsOf(path);
    if (stats?.isSymbolicLink()) entries.set(path, { kind: "link", target: readlinkSync(path) });
    else if (stats?.isFile()) {
      const content = stats.mode & 0o400 ? readFileSync(path) : Buffer.alloc(0);
      entries.set(path, {
        kind: "file",
        content,
        mode: stats.mode & 0o7777,
        hardLinked: stats.nlink > 1,
      });
    } else if (stats?.isDirectory()) {
      entries.set(path, { kind: "folder" });
      const names = readdirSync(path).filter(
        (name) => name !== "node_modules" && name !== "__pycache__",
      );
      entriesAt(
        names.map((name) => join(path, name)),
        entries,
      );
    }
  }
  return entries;
}

function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    // The path passes through a file.
    return undefined;
  }
}

// A folder matters only by what is in it.
function isSame(a: Entry | undefined, b: Entry | undefined): boolean {
  if (a?.kind === "file")
    return b?.kind === "file" && a.mode === b.mode && a.content.equals(b.content);
  if (a?.kind === "link") return b?.kind === "link" && a.target === b.target;
  return b === undefined || b.kind === "folder";
}
