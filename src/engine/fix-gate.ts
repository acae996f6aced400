import { randomUUID } from "node:crypto";
import type { FixRecord } from "../domain/result.js";
import { commitChanges, whileFixing } from "../fixes/commit.js";
import { patchOf } from "../fixes/diff.js";
import { type FileChange, fileCount, FixStopped } from "../fixes/file-change.js";
import { assertCommittable } from "../fixes/readiness.js";
import type { Repo } from "../repo/repo.js";
import { commandsOf } from "../trust/approvals.js";
import type { Boundary } from "../trust/boundary.js";
import { MAX_FIX_FILES, whyOutOfBounds } from "../trust/fix-limits.js";
import type { Workspace } from "./workspace.js";

export interface Proposal {
  title: string;
  reasons: string[];
  changes: FileChange[];
}

/** Shows a person the diff and asks. */
export type Confirm = (title: string, diff: string) => Promise<boolean>;

/** The one way by which a fix, from whatever source, reaches the user's files. */
export class FixGate {
  readonly #workspace: Workspace;
  readonly #boundary: Boundary;
  readonly #run = randomUUID();

  constructor(workspace: Workspace, boundary: Boundary) {
    this.#workspace = workspace;
    this.#boundary = boundary;
  }

  /** Refuses paths that no fix may touch, before any of them is read. */
  async checkPaths(paths: readonly string[]): Promise<void> {
    const cause = await whyOutOfBounds(this.#workspace.repo.fresh(), this.#boundary, paths);
    if (cause) throw new FixStopped("refused", cause);
  }

  /** Refuses a fix that crosses the boundary. `fixed` is a copy of the repository that has the fix. */
  async check(changes: readonly FileChange[], fixed: Repo): Promise<void> {
    const files = fileCount(changes.slice(0, MAX_FIX_FILES * 2 + 1));
    if (files > MAX_FIX_FILES) {
      throw new FixStopped(
        "refused",
        `It touches ${changes.length} files, and the limit is ${MAX_FIX_FILES}.`,
      );
    }
    await this.checkPaths(changes.map(({ path }) => path));
    const { rules, repo } = this.#workspace;
    const entries = (tree: Repo, index: number): string =>
      JSON.stringify(
        rules[index] && commandsOf(rules[index], tree)?.scripts.flatMap(({ entry }) => entry ?? []),
      );
    const altered = rules.find((_, index) => entries(repo, index) !== entries(fixed, index));
    if (altered)
      throw new FixStopped(
        "refused",
        `It changes a package script that the rule "${altered.rule.name}" runs.`,
      );
  }

  /** Commits a fix that has passed `check`. On a dry run, and on a person's no, it only says what it would do. */
  async apply(
    proposal: Proposal,
    { dryRun, confirm }: { dryRun?: boolean; confirm?: Confirm },
  ): Promise<FixRecord> {
    const { repo, stateFolder, signal } = this.#workspace;
    const { title, changes } = proposal;
    const shown = await describe(changes);
    await assertCommittable(repo, changes);
    if (dryRun)
      return { state: "verified", detail: "Nothing was changed, as this is a dry run.", ...shown };
    if (confirm && !(await confirm(title, shown.diff)))
      return { state: "verified", detail: "You chose not to apply it.", ...shown };
    signal.throwIfAborted();
    const commit = await whileFixing(repo, stateFolder, async () => {
      // Time has passed while a person read the diff, or another run held the lock.
      await this.checkPaths(shown.paths);
      return commitChanges(repo, stateFolder, { ...proposal, run: this.#run });
    });
    return { state: "applied", detail: "`harness-gc undo` takes it back.", commit, ...shown };
  }
}

export async function describe(
  changes: readonly FileChange[],
): Promise<{ paths: string[]; diff: string }> {
  return { paths: changes.map(({ path }) => path), diff: (await patchOf(changes)).toString() };
}
