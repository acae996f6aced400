import { type LastRun, type LastRuns, periodStart, type ScheduleStatus } from "../domain/period.js";
import type { Rule } from "../domain/rule.js";

/** Where a rule stands in its schedule. `withAgent` counts only runs in which a model judged it. */
export function scheduleStatus(
  rule: Rule,
  last: LastRun | undefined,
  now: Date,
  withAgent = false,
): ScheduleStatus {
  const lastRun = withAgent ? last?.completedWithAgentAt : last?.completedAt;
  if (rule.frequency === "manual" || !rule.enabled) return { due: false, overdue: false, lastRun };
  const at = new Date(lastRun ?? Number.NaN);
  const next = periodStart(rule.frequency, now, 1);
  // A date past this period comes from a wrong clock, and must not keep the rule from running.
  const isDone = at >= periodStart(rule.frequency, now) && at < next;
  const overdue = at < periodStart(rule.frequency, now, -1);
  return { due: !isDone, overdue, lastRun, ...(isDone && { nextDue: next.toISOString() }) };
}

/** The later of each date, leaving out any that has not come yet. */
export function mergeLastRuns(now: Date, ...records: LastRuns[]): LastRuns {
  const horizon = periodStart("daily", now, 1).toISOString();
  const later = (...times: (string | undefined)[]): string | undefined =>
    times
      .filter((time) => time !== undefined && time < horizon)
      .sort()
      .at(-1);
  const merged: LastRuns = new Map();
  for (const [rule, run] of records.flatMap((record) => [...record])) {
    const known = merged.get(rule);
    merged.set(rule, {
      completedAt: later(known?.completedAt, run.completedAt),
      completedWithAgentAt: later(known?.completedWithAgentAt, run.completedWithAgentAt),
    });
  }
  return merged;
}
