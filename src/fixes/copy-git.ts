import { appendFileSync, copyFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { git, splitNul } from "../repo/git.js";
import type { Repo } from "../repo/repo.js";

/** The settings that decide how git reads the files. */
const CARRIED_OVER =
  "^(core\\.(autocrlf|eol|filemode|symlinks|excludesfile|attributesfile)|user\\.(name|email))$";

/** Gives a copy a .git that answers as the original's does, but has no remote and no hooks. It ignores `lent`. */
export async function copyGit(original: Repo, root: string, lent: string[]): Promise<void> {
  if (original.isGit) await mirror(original, root);
  else await git(root, ["init", "--quiet", "--template="]);
  mkdirSync(join(root, ".git/info"), { recursive: true });
  appendFileSync(join(root, ".git/info/exclude"), lent.map((path) => `\n/${path}`).join(""));
}

async function mirror(original: Repo, root: string): Promise<void> {
  const [settings, entries, filtered, common] = await Promise.all([
    original.git(["config", "-z", "--get-regexp", CARRIED_OVER], { ok: [0, 1] }),
    original.git(["ls-files", "-z", "--stage", "-t"]).then(splitNul),
    original.git(["ls-files", "-z", "--", ".", ":(exclude,attr:!filter)"]).then(splitNul),
    original.git(["rev-parse", "--git-common-dir"]),
  ]);
  await borrowHistory(original, root, resolve(original.root, common.trim()));
  for (const setting of splitNul(settings)) {
    const [name = "", ...value] = setting.split("\n");
    await git(root, ["config", name, value.length > 0 ? value.join("\n") : "true"]);
  }

  const input = entries.map((entry) => `${entry.slice(2)}\0`).join("");
  await git(root, ["update-index", "-z", "--index-info"], { input });
  const sparse = entries
    .filter((entry) => entry.startsWith("S "))
    .map((entry) => entry.slice(entry.indexOf("\t") + 1));
  // Filters such as git-crypt and LFS need the original's .git, so git is not to read their files.
  const unread = [...sparse, ...filtered].map((path) => `${path}\0`).join("");
  if (unread)
    await git(root, ["update-index", "--skip-worktree", "-z", "--stdin"], { input: unread });
  // Without this, `git diff-index` would take every file for changed.
  await git(root, ["update-index", "-q", "--unmerged", "--refresh"]);
}

/** Does what `git clone --mirror --shared` does. That command refuses a checkout of another user's, even a safe one. */
async function borrowHistory(original: Repo, root: string, common: string): Promise<void> {
  const [refs, branch, head, format, objects] = await Promise.all(
    [
      ["for-each-ref", "--format=%(objectname) %(refname)"],
      ["symbolic-ref", "--quiet", "HEAD"],
      ["rev-parse", "--verify", "--quiet", "HEAD"],
      ["config", "extensions.objectFormat"],
      ["rev-parse", "--git-path", "objects"],
    ].map((ask) => original.git(ask, { ok: [0, 1] })),
  );
  const env = { GIT_DEFAULT_REF_FORMAT: "files", GIT_DEFAULT_HASH: format?.trim() || "sha1" };
  await git(root, ["init", "--quiet", "--template="], { env });
  const put = (name: string, content = ""): void =>
    writeFileSync(join(root, ".git", name), content);
  put("objects/info/alternates", `${resolve(original.root, objects?.trim() ?? "")}\n`);
  put("packed-refs", refs);
  put("HEAD", branch ? `ref: ${branch}` : head);
  mkdirSync(join(root, ".git/info"), { recursive: true });
  for (const name of ["info/exclude", "info/attributes", "shallow"])
    if (existsSync(join(common, name))) copyFileSync(join(common, name), join(root, ".git", name));
}

export async function commitInCopy(root: string, paths: readonly string[]): Promise<void> {
  await git(root, ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], {
    input: paths.map((path) => `${path}\0`).join(""),
  });
  const settings = [
    "user.name=harness-gc",
    "user.email=harness-gc@localhost",
    "core.hooksPath=/dev/null",
    "commit.gpgSign=false",
    "maintenance.auto=false",
  ].flatMap((setting) => ["-c", setting]);
  // Amid conflicts git makes no commit, and the files are all that a rule can go by.
  await git(root, [...settings, "commit", "--quiet", "--allow-empty", "--message=Try a fix"], {
    ok: [0, 1, 128],
  });
}
