import { printable } from "../domain/text.js";
import type { Repo } from "../repo/repo.js";
import type { FileChange } from "./file-change.js";
import type { Entry } from "./journal.js";

/** The line by which a commit is known as a journal entry's. */
export const TRAILER = "Harness-GC-Fix";

const CONVENTIONAL =
  /^(?:feat|fix|chore|docs|refactor|test|build|ci|perf|style|revert)(?:\([^)]*\))?!?: /;

/** Says what changed and why, in a form that commitlint takes where the history uses Conventional Commits. */
export async function commitMessage(
  repo: Repo,
  { title, id, changes }: Entry,
  { reasons, proof }: { reasons: readonly string[]; proof?: readonly string[] },
): Promise<string> {
  const subject = (await usesConventionalCommits(repo))
    ? `chore: ${title.charAt(0).toLowerCase()}${title.slice(1)}`
    : title;
  const files = changes.map((change) => `${verbOf(change)} ${change.path}`);
  const parts = [
    printable(subject),
    `Why:\n${list(reasons)}`,
    `What changed:\n${list(files)}`,
    ...(proof ? [`How it was made and verified:\n${list(proof)}`] : []),
    `${TRAILER}: ${id}\n`,
  ];
  return parts.join("\n\n");
}

async function usesConventionalCommits(repo: Repo): Promise<boolean> {
  const subjects = (await repo.git(["log", "-20", "--no-merges", "--format=%s"]))
    .trim()
    .split("\n");
  return subjects.filter((subject) => CONVENTIONAL.test(subject)).length * 2 > subjects.length;
}

function verbOf({ before, after }: FileChange): string {
  return !before ? "add" : after ? "edit" : "remove";
}

// No line passes 100 characters, which is commitlint's limit.
function list(items: readonly string[]): string {
  const wrap = (item: string): string[] => printable(item).match(/.{1,97}(?: |$)|.{1,97}/gu) ?? [];
  return items.map((item) => `- ${wrap(item).join("\n  ")}`).join("\n");
}
