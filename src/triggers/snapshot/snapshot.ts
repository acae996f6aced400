import { posix } from "node:path";
import { listSnapshots } from "../../checks/shared/snapshots.js";
import { limitFor } from "../../checks/snapshot-staleness.js";
import { cutoff } from "../../domain/age.js";
import { daysBetween, isoDay } from "../../domain/dates.js";
import type { BoundRule } from "../../domain/rule.js";
import { publicReport } from "../../domain/secret-places.js";
import { run, type RunOptions } from "../../engine/run.js";
import type { Workspace } from "../../engine/workspace.js";
import { checkOf } from "../../runners/bind.js";
import { isPublicWorkflow } from "../../tracker/visibility.js";
import { placeInside, writeInside } from "../write.js";
import { snapshotText, statusesIn } from "./text.js";

export interface WrittenSnapshot {
  path: string;
  text: string;
}

const READ_SNAPSHOTS = ["snapshot-staleness", "observability-archive"];

/** The rule that says where snapshots are kept and how fresh they must be. */
export function stalenessRule(rules: readonly BoundRule[]): BoundRule | undefined {
  return rules.find(({ runner }) => checkOf(runner) === "snapshot-staleness");
}

export function snapshotPath(folder: string, now: Date): string {
  return posix.join(folder, `${isoDay(now)}-snapshot.md`);
}

/** A week until the next scheduled run, and two days to merge what it proposes. */
const NOTICE_DAYS = 9;

/** Whether the declared Snapshot staleness rule reports now, or soon will. */
export function isSnapshotDue({ repo, rules, harness, now }: Workspace): boolean {
  const rule = stalenessRule(rules)?.rule;
  if (!rule?.enabled) return false;
  const newest = listSnapshots(repo, rule).snapshots.findLast(
    ({ date }) => daysBetween(now, date) <= 1,
  );
  return (
    !newest || daysBetween(cutoff(now, limitFor(rule, harness).age), newest.date) <= NOTICE_DAYS
  );
}

/** Runs the rules, and writes how they stand as today's snapshot. */
export async function takeSnapshot(
  workspace: Workspace,
  options: RunOptions = {},
): Promise<WrittenSnapshot> {
  const { repo, rules, now } = workspace;
  const staleness = stalenessRule(rules)?.rule;
  const { folder, snapshots } = listSnapshots(repo, staleness);
  const today = isoDay(now);
  const path = snapshotPath(folder, now);
  placeInside(repo, path);
  const last = snapshots.findLast(({ date }) => isoDay(date) < today);
  const previous = last && { day: isoDay(last.date), statuses: statusesIn(repo.text(last.path)) };

  const report = await run(workspace, options);
  const write = (): WrittenSnapshot => {
    const shown = isPublicWorkflow(workspace.env) ? publicReport(report) : report;
    const text = snapshotText(shown, previous, repo.text(path));
    if (!options.dryRun) writeInside(repo, path, text);
    return { path, text };
  };
  const written = write();
  const affected = report.results
    .filter(({ runner }) => READ_SNAPSHOTS.includes(checkOf(runner) ?? ""))
    .map(({ rule }) => rule);
  if (affected.length === 0 || options.dryRun) return written;

  // This very file changes their answer, so they are asked again now that it is there.
  const { results } = await run({ ...workspace, repo: repo.fresh() }, { rules: affected });
  report.results = report.results.map(
    (result) => results.find(({ rule }) => rule === result.rule) ?? result,
  );
  return write();
}
