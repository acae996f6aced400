import { isOpen } from "../../domain/finding.js";
import type { BoundRule } from "../../domain/rule.js";
import { runOneRule } from "../../engine/run-one-rule.js";
import { compareWithBase } from "../../engine/since/since.js";
import type { Workspace } from "../../engine/workspace.js";
import { headAt } from "../../repo/history/head-at.js";
import { updateRotation } from "../../schedule/rotation.js";
import { clearAbandonedScratch } from "../../state/scratch.js";
import { type BrokenNews, brokenNews, referencesUnchecked } from "./news.js";
import { readWatch, type Watch, writeWatch } from "./session.js";
import { readTreeState } from "./tree-state.js";

/** After this many turns in a row that ran out of time, the conversation is delayed no more. */
const MOST_TRIES = 3;
const TOLD = "reference ";

/** Tells of the references that were whole when the conversation began. `say` is as for `takeTurn`. */
export async function checkReferences(
  workspace: Workspace,
  bound: BoundRule,
  file: string,
  say: (news: BrokenNews | undefined) => void,
): Promise<void> {
  const { repo, stateFolder, now } = workspace;
  const before = readWatch(file);
  if (!before) return;
  // Taken first, so that an edit made during the check is seen after the next turn.
  const tree = await readTreeState(repo.root);
  const base = await headAt(repo, before.startedAt, before.base);
  if (!base) return writeWatch(file, { ...before, stamp: tree.stamp });
  const isUntouched =
    tree.head === base && before.isStartKnown && tree.changedAt < before.startedAt;
  const isAtBase = tree.head === base && tree.changedAt === 0;
  const watch: Watch = { ...before, base };
  /** Says once in a conversation that the check failed. */
  const sayUnchecked = (why: string): boolean => {
    if (watch.hasWarned || isUntouched || isAtBase) return watch.hasWarned === true;
    say(referencesUnchecked(bound.rule, base, why));
    return true;
  };

  // Until it proves otherwise, since a check that is killed cannot record that it was.
  const tries = (watch.tries ?? 0) + 1;
  const hasWarned = sayUnchecked("it did not finish in the time that a hook has");
  writeWatch(file, tries < MOST_TRIES ? { ...watch, tries, hasWarned } : undefined);
  clearAbandonedScratch();
  const result = await runOneRule(workspace, bound);
  // At the base this only saves the result, so that a later turn need not check that commit out.
  const since = { ref: base, commit: base };
  const { narrow } = await compareWithBase(workspace, since, [{ ...bound, result }]);
  const { findings, resolved, detail } = narrow(result);
  const done = { ...watch, stamp: tree.stamp, tries: 0 };
  if (resolved === undefined) {
    say(undefined);
    const why = detail ?? "the commit that it began at could not be checked";
    return writeWatch(file, { ...done, hasWarned: sayUnchecked(why) });
  }

  const broken = findings.filter((finding) => isOpen(finding) && finding.source === "builtin");
  // Kept for the checkout, so that the next conversation does not hear of what this one left uncommitted.
  const untold = await updateRotation(stateFolder, now, ({ told }) => {
    const fresh = broken.filter(({ fingerprint }) => !told.has(TOLD + fingerprint));
    const present = new Set(result.findings.map(({ fingerprint }) => TOLD + fingerprint));
    for (const key of told.keys()) if (key.startsWith(TOLD) && !present.has(key)) told.delete(key);
    for (const { fingerprint } of broken) told.set(TOLD + fingerprint, now.toISOString());
    return fresh;
  });
  say(untold.length > 0 && !isUntouched ? brokenNews(bound.rule, base, untold) : undefined);
  writeWatch(file, done);
}
