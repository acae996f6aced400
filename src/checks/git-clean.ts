import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Observation } from "../domain/finding.js";
import { ruleScope } from "../domain/globs.js";
import { ran, skipped } from "../domain/outcome.js";
import { splitNul } from "../repo/git.js";
import type { Repo } from "../repo/repo.js";
import type { Check } from "./check.js";
import { noSubjects } from "./shared/coverage.js";

/** What git keeps in its own folder while an operation waits for a person. */
const OPERATIONS = {
  MERGE_HEAD: "merge",
  "rebase-merge": "rebase",
  "rebase-apply/rebasing": "rebase",
  "rebase-apply/applying": "am",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
};

export const check: Check = async ({ repo, rule, signal }) => {
  if (!repo.isGit) return skipped("not-applicable", "This folder is no git repository.");
  const inScope = ruleScope(rule);
  // A new folder is one finding, unless a pattern has to see the files in it.
  const untracked = rule.paths.length + rule.exclude.length > 0 ? "all" : "normal";
  const status = ["status", "--porcelain", "-z", "--no-renames", `--untracked-files=${untracked}`];
  const changes = splitNul(await repo.git(status, { signal }))
    .map((entry) => change(entry.slice(0, 2), entry.slice(3).replace(/\/$/, "")))
    .filter(({ path }) => inScope(path));
  if (changes.length === 0 && rule.paths.length > 0 && !(await repo.files()).some(inScope)) {
    return noSubjects(rule, "files");
  }
  return ran([...(await unfinished(repo)), ...changes]);
};

function change(code: string, path: string): Observation & { path: string } {
  const found = (kind: string, state: string, remedy: string): Observation & { path: string } => ({
    subject: kind,
    kind,
    path,
    message: `${path} ${state}.`,
    evidence: `git status: ${code} ${path}`,
    remedy,
  });
  if (code === "??") {
    return found(
      "untracked",
      "is neither tracked nor ignored",
      "Commit it, delete it or add it to .gitignore.",
    );
  }
  if (/U|AA|DD/.test(code)) {
    return {
      ...found("conflict", "has an unresolved conflict", "Resolve it, then `git add` it."),
      severity: "error",
    };
  }
  const what = code.includes("D")
    ? "was deleted"
    : code.includes("A")
      ? "was added"
      : "was changed";
  return found(
    "uncommitted",
    `${what}, and that is not committed`,
    "Commit the change, or restore the file.",
  );
}

async function unfinished(repo: Repo): Promise<Observation[]> {
  const folder = (await repo.git(["rev-parse", "--absolute-git-dir"])).replace(/\n$/, "");
  return Object.entries(OPERATIONS)
    .filter(([marker]) => existsSync(resolve(folder, marker)))
    .map(([, operation]) => ({
      subject: operation,
      kind: "unfinished-operation",
      severity: "error",
      message: `A \`git ${operation}\` was started and not finished.`,
      remedy: `Run \`git ${operation} --continue\` or \`git ${operation} --abort\`.`,
    }));
}
