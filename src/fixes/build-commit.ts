import { copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { listSome } from "../domain/text.js";
import { splitNul } from "../repo/git.js";
import type { Repo } from "../repo/repo.js";
import { inScratchFolder } from "../state/scratch.js";
import { type FileState, readState } from "./file-change.js";
import { runHook } from "./hooks.js";
import type { Entry } from "./journal.js";
import { gitFolderOf } from "./readiness.js";

/** Makes the commit of an entry's files as `git commit` would, hooks and signature included, but moves no ref. */
export function buildCommit(repo: Repo, entry: Entry, message: string): Promise<string> {
  return inScratchFolder("commit", async (folder) => {
    // An index of its own keeps what the user has staged out of the commit, and out of a hook's reach.
    const env = { GIT_INDEX_FILE: join(folder, "index") };
    const messageFile = join(folder, "COMMIT_EDITMSG");
    await stage(repo, entry, env);
    writeFileSync(messageFile, message);
    // As with `git revert`, no hook may reformat or refuse what is only being put back.
    if (!entry.undoes) await runHook(repo, "pre-commit", [], env);
    await runHook(repo, "prepare-commit-msg", [messageFile, "message"], env);
    if (!entry.undoes) await runHook(repo, "commit-msg", [messageFile], env);
    const tree = (await repo.git(["write-tree"], { env })).trim();
    await assertOnlyTheFix(repo, entry, tree);
    const signs = await repo.git(["config", "--bool", "commit.gpgSign"], { ok: [0, 1] });
    const input = await repo.git(["stripspace"], { input: readFileSync(messageFile) });
    const make = ["commit-tree", ...(signs.trim() === "true" ? ["-S"] : []), "-p", entry.parent];
    return (await repo.git([...make, tree], { input })).trim();
  });
}

async function stage(
  repo: Repo,
  { parent, changes }: Entry,
  env: { GIT_INDEX_FILE: string },
): Promise<void> {
  // Starting from the real one keeps a sparse checkout sparse, and spares git reading every file.
  const real = join(await gitFolderOf(repo), "index");
  if (existsSync(real)) copyFileSync(real, env.GIT_INDEX_FILE);
  await repo.git(["read-tree", "--reset", parent], { env });
  await repo.git(["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], {
    env,
    input: changes.map(({ path }) => `${path}\0`).join(""),
  });
  // A file that was edited since we wrote it would bring a person's work into the commit.
  const edited = changes.filter(
    ({ path, after }) => !isSameContent(readState(repo.root, path), after),
  );
  if (edited.length > 0)
    throw new Error(`${listSome(edited.map(({ path }) => path))} changed meanwhile.`);
}

// Some file systems do not keep a mode.
function isSameContent(a?: FileState, b?: FileState): boolean {
  return a && b ? a.content.equals(b.content) : a === b;
}

async function assertOnlyTheFix(
  repo: Repo,
  { parent, changes }: Entry,
  tree: string,
): Promise<void> {
  const compare = ["diff-tree", "-r", "-z", "--name-only", "--no-renames", parent, tree];
  const committed = splitNul(await repo.git(compare));
  if (committed.length === 0)
    throw new Error(
      "Git sees no change in the files, as when it converts line endings or ignores modes.",
    );
  const extra = committed.filter((path) => !changes.some((change) => change.path === path));
  if (extra.length > 0)
    throw new Error(`A commit hook added other files to it: ${listSome(extra)}.`);
}
