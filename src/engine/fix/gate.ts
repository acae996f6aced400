import { randomUUID } from "node:crypto";
import type { FixRecord } from "../../domain/result.js";
import { type BoundRule, newRule } from "../../domain/rule.js";
import { commitChanges, whileFixing } from "../../fixes/commit.js";
import { patchOf } from "../../fixes/diff.js";
import { type FileChange, FixStopped } from "../../fixes/file-change.js";
import { assertCommittable } from "../../fixes/readiness.js";
import type { Repo } from "../../repo/repo.js";
import { commandsOf } from "../../trust/approvals.js";
import { type Boundary, boundaryOf } from "../../trust/boundary.js";
import { whyOutOfBounds } from "../../trust/fix-limits.js";
import type { Workspace } from "../workspace.js";

export interface Proposal {
  title: string;
  reasons: string[];
  proof: string[];
  changes: FileChange[];
}

/** Shows a person the diff and asks. */
export type Confirm = (title: string, diff: string) => Promise<boolean>;

/** The one way by which a fix, from whatever source, reaches the user's files. */
export class FixGate {
  readonly #workspace: Workspace;
  readonly #rules: BoundRule[];
  readonly boundary: Boundary;
  readonly #run = randomUUID();

  private constructor(workspace: Workspace, rules: BoundRule[], boundary: Boundary) {
    this.#workspace = workspace;
    this.#rules = rules;
    this.boundary = boundary;
  }

  /** The scripts of `verify` are protected like a rule's, or a fix could make it pass by changing them. */
  static async open(workspace: Workspace, verify?: string): Promise<FixGate> {
    const { repo, harness } = workspace;
    const asRule: BoundRule = {
      rule: newRule({ name: "--verify", verify }),
      runner: { kind: "none" },
    };
    const rules = [...workspace.rules, asRule];
    return new FixGate(workspace, rules, await boundaryOf(repo, rules, harness?.path));
  }

  /** Refuses paths that no fix may touch, before any of them is read. */
  async checkPaths(paths: readonly string[]): Promise<void> {
    const cause = await whyOutOfBounds(this.#workspace.repo.fresh(), this.boundary, paths);
    if (cause) throw new FixStopped("refused", cause);
  }

  /** Refuses a fix that touches such a path, and declines one that deletes what git cannot bring back. */
  async checkFiles(changes: readonly FileChange[]): Promise<void> {
    await this.checkPaths(changes.map(({ path }) => path));
    const repo = this.#workspace.repo.fresh();
    const tracked = await repo.tracked();
    const lost = changes.find(
      ({ path, after }) => !after && repo.kindOf(path) && !tracked.has(path),
    );
    if (lost && repo.isGit)
      throw new FixStopped(
        "declined",
        `It removes ${lost.path}, which is uncommitted: git does not track it.`,
      );
  }

  /** Refuses a fix that alters what a rule runs from package.json. `fixed` is a copy of the repository that has the fix. */
  checkScripts(fixed: Repo): void {
    const { repo } = this.#workspace;
    const entries = (bound: BoundRule, tree: Repo): string =>
      JSON.stringify(commandsOf(bound, tree)?.scripts.flatMap(({ entry }) => entry ?? []) ?? []);
    const altered = this.#rules.find((bound) => entries(bound, repo) !== entries(bound, fixed));
    if (altered)
      throw new FixStopped(
        "refused",
        `It changes a package script that the rule "${altered.rule.name}" runs.`,
      );
  }

  /** Commits a fix that has passed the checks. On a dry run, and on a person's no, it only says what it would do. */
  async apply(
    proposal: Proposal,
    { dryRun, confirm }: { dryRun?: boolean; confirm?: Confirm },
  ): Promise<FixRecord> {
    const { repo, stateFolder, signal } = this.#workspace;
    const { title, changes } = proposal;
    await assertCommittable(repo, changes);
    const shown = await verified(changes, "Nothing was changed, as this is a dry run.");
    if (dryRun) return shown;
    if (confirm && !(await confirm(title, shown.diff)))
      return { ...shown, detail: "You chose not to apply it." };
    signal.throwIfAborted();
    const { hash, remarks } = await whileFixing(repo, stateFolder, async () => {
      // Time has passed while a person read the diff, or another run held the lock.
      await this.checkPaths(shown.paths);
      return commitChanges(repo, stateFolder, { ...proposal, run: this.#run });
    });
    const detail = ["`harness-gc undo` takes it back.", ...remarks].join(" ");
    return { ...shown, state: "applied", detail, commit: hash };
  }
}

/** The record of a fix that works and is not applied. */
export async function verified(
  changes: readonly FileChange[],
  detail: string,
): Promise<FixRecord & { diff: string }> {
  const diff = (await patchOf(changes)).toString();
  return { state: "verified", detail, paths: changes.map(({ path }) => path), diff };
}
