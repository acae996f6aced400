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
import { isWithin } from "../domain/globs.js";
import { readableText } from "../domain/text.js";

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

/** The agent cannot start, so no other batch is worth a try. */
export class AgentUnusable extends FixStopped {
  constructor(cause: string) {
    super("failed", cause);
  }
}

export function textOf(state: FileState | undefined): string {
  return state ? readableText(state.content) : "";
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

/** A file is removed only once the others are written, so that one that moves is always somewhere. */
function write(
  root: string,
  changes: readonly FileChange[],
  mayWrite: (change: FileChange) => boolean,
): void {
  const added = changes.filter(({ before, after }) => after && !before);
  const removals = changes.filter(({ after }) => !after);
  const isInTheWay = ({ path }: FileChange): boolean =>
    added.some(
      (other) => isWithin(fold(path), fold(other.path)) || isWithin(fold(other.path), fold(path)),
    );
  const remove = (change: FileChange): void => {
    if (!mayWrite(change)) return;
    rmSync(join(root, change.path), { force: true });
    removeEmptyFolders(root, dirname(change.path));
  };
  removals.filter(isInTheWay).forEach(remove);
  const skipped = changes.filter(
    (change) => change.after && !replace(root, change, change.after, mayWrite),
  );
  const isNeeded = ({ before }: FileChange): boolean =>
    skipped.some(
      (other) => !other.before && before && !isSameState(readState(root, other.path), other.after),
    );
  removals.filter((change) => !isInTheWay(change) && !isNeeded(change)).forEach(remove);
}

// Where letter case is ignored, a file is in the way of its own new spelling.
function fold(path: string): string {
  return path.normalize().toLowerCase();
}

function replace(
  root: string,
  change: FileChange,
  state: FileState,
  mayWrite: (change: FileChange) => boolean,
): boolean {
  if (!mayWrite(change)) return false;
  const [draft, file] = [draftOf(root, change.path), join(root, change.path)];
  mkdirSync(dirname(draft), { recursive: true });
  rmSync(draft, { force: true });
  writeFileSync(draft, state.content, { flush: true });
  keepOwner(draft, existsSync(file) ? file : root);
  chmodSync(draft, state.mode);
  // Asked again, since the flush takes long enough for an editor to save.
  const isFree = mayWrite(change);
  if (isFree) renameSync(draft, file);
  else rmSync(draft);
  return isFree;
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

/** The changes, each by itself, but for the two halves of a move. */
export function withMovesPaired(changes: readonly FileChange[]): FileChange[][] {
  const added = new Set(changes.filter(({ before }) => !before));
  const moves = new Map<FileChange, FileChange>();
  for (const change of changes) {
    const { before, after } = change;
    const target =
      before && !after && [...added].find((each) => each.after?.content.equals(before.content));
    if (target && added.delete(target)) moves.set(change, target);
  }
  return changes
    .filter((change) => change.before ?? added.has(change))
    .map((change) => [change, moves.get(change) ?? []].flat());
}
