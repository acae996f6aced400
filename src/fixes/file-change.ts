import {
  chmodSync,
  chownSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";

export interface FileState {
  content: Buffer;
  mode: number;
}

/** One file before and after a fix. A missing side means that there is no such file. */
export interface FileChange {
  path: string;
  before?: FileState;
  after?: FileState;
}

/** A fix that cannot go ahead. `refused` means that it tried to cross the trust boundary. */
export class FixStopped extends Error {
  override readonly name = "FixStopped";
  readonly state: "declined" | "refused" | "rolled-back" | "failed";

  constructor(state: FixStopped["state"], cause: string) {
    super(cause);
    this.state = state;
  }
}

/** The regular file at a path, if there is one. */
export function readState(root: string, path: string): FileState | undefined {
  try {
    const stats = lstatSync(join(root, path));
    return stats.isFile()
      ? { content: readFileSync(join(root, path)), mode: stats.mode & 0o7777 }
      : undefined;
  } catch {
    return undefined;
  }
}

/** Changes whenever the file is written. A link's starts with "link". */
export function stampOf(root: string, path: string): string | undefined {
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

export function isSameState(a: FileState | undefined, b: FileState | undefined): boolean {
  return a && b ? a.mode === b.mode && a.content.equals(b.content) : a === b;
}

export function reversed(changes: readonly FileChange[]): FileChange[] {
  return changes.map(({ path, before, after }) => ({ path, before: after, after: before }));
}

/** Fixes that follow one another, as one. */
export function combined(fixes: readonly FileChange[][]): FileChange[] {
  const files = new Map<string, FileChange>();
  for (const change of fixes.flat())
    files.set(change.path, { ...(files.get(change.path) ?? change), after: change.after });
  return [...files.values()].filter(({ before, after }) => !isSameState(before, after));
}

/** Where a file's new content waits until it replaces the old in one step. */
export function draftOf(root: string, path: string): string {
  return join(root, dirname(path), ".harness-gc-draft");
}

export function writeChanges(root: string, changes: readonly FileChange[]): void {
  write(root, changes, () => true);
}

/** Writes only over a file that is as the change expects at that moment. Gives the paths that were not. */
export function writeIfUnchanged(root: string, changes: readonly FileChange[]): string[] {
  const skipped: string[] = [];
  write(root, changes, ({ path, before }) => {
    const isLink = stampOf(root, path)?.startsWith("link");
    const isExpected = !isLink && isSameState(readState(root, path), before);
    if (!isExpected) skipped.push(path);
    return isExpected;
  });
  return skipped;
}

/** Deletions go first, so that a file can take a folder's place. */
function write(
  root: string,
  changes: readonly FileChange[],
  mayWrite: (change: FileChange) => boolean,
): void {
  for (const change of changes) {
    if (change.after || !mayWrite(change)) continue;
    rmSync(join(root, change.path), { force: true });
    removeEmptyFolders(root, dirname(change.path));
  }
  for (const change of changes) {
    const { path, after } = change;
    if (!after || !mayWrite(change)) continue;
    const [draft, file] = [draftOf(root, path), join(root, path)];
    mkdirSync(dirname(draft), { recursive: true });
    rmSync(draft, { force: true });
    writeFileSync(draft, after.content, { flush: true });
    keepOwner(draft, existsSync(file) ? file : root);
    chmodSync(draft, after.mode);
    // Asked again, since the flush takes long enough for an editor to save.
    if (mayWrite(change)) renameSync(draft, file);
    else rmSync(draft);
  }
}

/** Root, as in a container, must not take a file away from the checkout's owner. */
function keepOwner(draft: string, like: string): void {
  if (process.getuid?.() !== 0) return;
  const { uid, gid } = lstatSync(like);
  try {
    chownSync(draft, uid, gid);
  } catch {
    // Some mounts allow no change of owner.
  }
}

export function removeEmptyFolders(root: string, folder: string): void {
  try {
    for (let at = folder; at !== "."; at = dirname(at)) rmdirSync(join(root, at));
  } catch {
    // The first folder that holds something ends it.
  }
}

/** The paths of a fix, with a move counted once. */
export function fileCount(changes: readonly FileChange[]): number {
  const removed = changes.flatMap(({ before, after }) =>
    before && !after ? [before.content] : [],
  );
  const moves = changes.filter(({ before, after }) => {
    const source =
      !before && after ? removed.findIndex((content) => content.equals(after.content)) : -1;
    return source !== -1 && removed.splice(source, 1);
  });
  return changes.length - moves.length;
}
