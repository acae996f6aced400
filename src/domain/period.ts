import { DAY_MS } from "./dates.js";
import type { Frequency } from "./rule.js";

export type Cadence = Exclude<Frequency, "manual">;

/** The start of the UTC day, ISO week, month or quarter that holds `date`, or of one `later` periods on. */
export function periodStart(cadence: Cadence, date: Date, later = 0): Date {
  const [year, month] = [date.getUTCFullYear(), date.getUTCMonth()];
  const midnight = Date.UTC(year, month, date.getUTCDate());
  switch (cadence) {
    case "daily":
      return new Date(midnight + later * DAY_MS);
    case "weekly":
      return new Date(midnight + (7 * later - ((date.getUTCDay() + 6) % 7)) * DAY_MS);
    case "monthly":
      return new Date(Date.UTC(year, month + later));
    case "quarterly":
      return new Date(Date.UTC(year, month - (month % 3) + 3 * later));
  }
}

/** When a rule last completed a `--due` run, as ISO times: at all, and with a model. */
export interface LastRun {
  completedAt?: string;
  completedWithAgentAt?: string;
}

/** By rule id. */
export type LastRuns = Map<string, LastRun>;

/** Where a rule stands in its schedule. */
export interface ScheduleStatus {
  due: boolean;
  /** A whole period has gone by with no completed run. */
  overdue: boolean;
  lastRun?: string;
  /** When it is next due, for a rule that is not due now. */
  nextDue?: string;
}
