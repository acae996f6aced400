import type { Report } from "../domain/report.js";
import type { ScoreReport } from "../domain/score.js";
import type { System } from "./system.js";

/** What a worker is asked to do. */
export interface Job {
  system: System;
  now: string;
  offline: boolean;
  trustCommands: boolean;
}

/** When a rule last ran on its own schedule, by the dashboard issue of its repository. */
export interface ScheduledRun {
  rule: string;
  lastRun: string;
  overdue: boolean;
}

export interface Scanned {
  status: "scanned";
  report: Report;
  score: ScoreReport;
  /** A rule that is not here has no known last run. */
  schedule: ScheduledRun[];
}

/** What came of a job. */
export type Scan = Scanned | { status: "unknown"; detail: string; remedy: string };

export interface Reply {
  scan: Scan;
  /** The worker has failed or grown large, and must get no other job. */
  isSpent: boolean;
}
