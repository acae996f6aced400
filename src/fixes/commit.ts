import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../domain/errors.js";
import { clip, listSome, printable } from "../domain/text.js";
import { splitNul } from "../repo/git.js";
import type { Repo } from "../repo/repo.js";
import { takeLock } from "../state/lock.js";
import { type FileChange, FixStopped, writeChanges } from "./file-change.js";
import { type Entry, noteStart } from "./journal.js";
import { fixLockFile } from "./places.js";
import { assertCommittable, assertIdentity } from "./readiness.js";
import { recover, settle, TRAILER } from "./recover.js";

export interface Commit extends Pick<Entry, "run" | "title" | "undoes"> {
  /** Why the files change, a line for each reason. */
  reasons: string[];
  changes: FileChange[];
}

const LOCK_WAIT_MS = 120_000;

/** Runs `act` while no other process is fixing this repository. */
export async function whileFixing<T>(
  repo: Repo,
  stateFolder: string,
  act: () => Promise<T>,
): Promise<T> {
  const free = await takeLock(fixLockFile(stateFolder), LOCK_WAIT_MS);
  if (!free)
    throw new FixStopped("declined", "Another harness-gc process is fixing this repository.");
  try {
    await recover(repo, stateFolder);
    return await act();
  } finally {
    free();
  }
}

/**
 * Writes the changes and commits them alone, or leaves everything as it was. Call it inside
 * `whileFixing`. The journal comes first, so that the next command can finish or undo any step.
 */
export async function commitChanges(
  repo: Repo,
  stateFolder: string,
  commit: Commit,
): Promise<string> {
  const { reasons, ...rest } = commit;
  await assertCommittable(repo, commit.changes);
  await assertIdentity(repo);
  const entry: Entry = {
    ...rest,
    id: randomUUID(),
    parent: (await repo.git(["rev-parse", "HEAD"])).trim(),
  };
  noteStart(stateFolder, entry);
  let cause = "Git made no commit.";
  try {
    writeChanges(repo.root, entry.changes);
    await commitAlone(repo, stateFolder, entry, reasons);
  } catch (error) {
    cause = clip(messageOf(error), 1000);
  }
  const { hash, edited } = await settle(repo, stateFolder, entry);
  if (hash) return hash;
  const left =
    edited.length > 0
      ? ` Left as they now are, since something else changed them: ${listSome(edited)}.`
      : "";
  throw new FixStopped("failed", `The commit failed, so the files were put back. ${cause}${left}`);
}

// An index of its own keeps what the user has staged out of the commit, and out of a hook's reach.
async function commitAlone(
  repo: Repo,
  stateFolder: string,
  entry: Entry,
  reasons: string[],
): Promise<void> {
  const index = join(stateFolder, `index-${entry.id}`);
  const env = { GIT_INDEX_FILE: index };
  const paths = entry.changes.map(({ path }) => path);
  try {
    await repo.git(["read-tree", "HEAD"], { env });
    await repo.git(["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], {
      env,
      input: `${paths.join("\0")}\0`,
    });
    await repo.git(["commit", "--quiet", "--cleanup=whitespace", "--file=-"], {
      env,
      input: message(entry, reasons),
    });
  } finally {
    rmSync(index, { force: true });
  }
  const committed = splitNul(
    await repo.git(["diff-tree", "-r", "-z", "--name-only", "--no-renames", "HEAD^", "HEAD"]),
  );
  const extra = committed.filter((path) => !paths.includes(path));
  if (extra.length === 0) return;
  await repo.git(["update-ref", "-m", "harness-gc: take back a commit", "HEAD", "HEAD^"]);
  throw new Error(`A commit hook added other files to it: ${listSome(extra)}.`);
}

function message({ title, id, changes }: Entry, reasons: string[]): string {
  const verb = ({ before, after }: FileChange): string =>
    !before ? "add" : after ? "edit" : "remove";
  const list = (lines: string[]): string => lines.map((line) => `- ${printable(line)}`).join("\n");
  const files = changes.map((change) => `${verb(change)} ${change.path}`);
  return `${printable(title)}\n\nWhy:\n${list(reasons)}\n\nWhat changed:\n${list(files)}\n\n${TRAILER}: ${id}\n`;
}
