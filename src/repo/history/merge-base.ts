import { InputError } from "../../domain/errors.js";
import type { Repo } from "../repo.js";

const DEEPEN = "Run `git fetch --unshallow`; in GitHub Actions, check out with `fetch-depth: 0`.";

/** The last commit that HEAD shares with `ref`. Nothing is fetched. */
export async function mergeBaseWith(repo: Repo, ref: string): Promise<string> {
  const history = await repo.history();
  if (history === "none") {
    throw new InputError(
      "--since compares with a commit, and this folder has none.",
      "Run it in a git repository that has a commit, or leave --since out.",
    );
  }
  const commit = await commitOf(repo, ref);
  if (!commit) {
    const remote = `origin/${ref}`;
    const fetch = "Check its spelling, or fetch it with `git fetch`.";
    throw new InputError(
      `--since: There is no branch, tag or commit "${ref}" in this ${history === "shallow" ? "shallow " : ""}clone.`,
      (await commitOf(repo, remote))
        ? `Did you mean ${remote}?`
        : `${fetch}${history === "shallow" ? ` The history must be here too. ${DEEPEN}` : ""}`,
    );
  }
  const base = (await repo.git(["merge-base", commit, "HEAD"], { ok: [0, 1] })).trim();
  if (base) return base;
  throw history === "shallow"
    ? new InputError(`--since: This shallow clone ends before HEAD and "${ref}" meet.`, DEEPEN)
    : new InputError(
        `--since: HEAD and "${ref}" share no commit.`,
        "Name the branch that this work started from.",
      );
}

async function commitOf(repo: Repo, ref: string): Promise<string> {
  const ask = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`];
  const commit = (await repo.git(ask, { ok: [0, 1, 128] })).trim();
  return /^[0-9a-f]+$/.test(commit) ? commit : "";
}
