import { daysBetween } from "../../domain/dates.js";
import { didRun, isBroken } from "../../domain/result.js";
import type { Scanned } from "../job.js";
import type { Point } from "../store.js";

/** A rule that is broken, has dropped out of the scans, or is not running on its schedule. */
export interface Lapse {
  name: string;
  kind: "broken" | "stopped" | "overdue";
  detail: string;
}

// Long enough to be seen. A rule that was retired on purpose must not be held against a system for ever.
const STOPPED_DAYS = 30;

/** Only the board sees the `earlier` scans: a shard starts from an empty folder. */
export function withBroken(scan: Scanned, earlier: Point[]): Scanned {
  const hasRun = new Set(earlier.flatMap(({ ran }) => ran));
  const results = scan.report.results.map((result) =>
    isBroken(result, hasRun.has(result.rule)) ? { ...result, broken: true } : result,
  );
  return { ...scan, report: { ...scan.report, results } };
}

export function lapsesOf(scan: Scanned, earlier: Point[]): Lapse[] {
  return [...broken(scan), ...stopped(scan, earlier), ...overdue(scan)];
}

export function countOf(lapses: readonly Lapse[], kind: Lapse["kind"]): number {
  return lapses.filter((lapse) => lapse.kind === kind).length;
}

/** Whether the count of findings before came from a rule that has not run now, so that a fall is no progress. */
export function hasLostRules({ report }: Scanned, earlier: Point[]): boolean {
  const ran = new Set(report.results.filter(didRun).map(({ rule }) => rule));
  const before = earlier.findLast(({ findings }) => findings !== null);
  return before?.ran.some((rule) => !ran.has(rule)) ?? false;
}

function broken({ report }: Scanned): Lapse[] {
  return report.results
    .filter((result) => result.broken)
    .map(({ name, reason, detail = "" }) => ({
      name,
      kind: "broken",
      detail: `${reason}: ${detail.split("\n")[0]}`,
    }));
}

function stopped({ report }: Scanned, earlier: Point[]): Lapse[] {
  const good = earlier.filter(({ status }) => status === "scanned");
  const lastRuns = new Map(good.flatMap(({ ran }, index) => ran.map((rule) => [rule, index])));
  return [...lastRuns].flatMap(([rule, index]): Lapse[] => {
    const result = report.results.find((each) => each.rule === rule);
    if (result && (result.status !== "skipped" || result.reason === "not-applicable")) return [];
    const firstMissed = good[index + 1]?.scannedAt ?? report.startedAt;
    if (daysBetween(new Date(firstMissed), new Date(report.startedAt)) >= STOPPED_DAYS) return [];
    const now = result ? `is now skipped (${result.reason})` : "is no longer among the rules";
    const detail = `It last ran in the scan of ${good[index]?.scannedAt.slice(0, 10)}, and ${now}.`;
    return [{ name: result?.name ?? rule, kind: "stopped", detail }];
  });
}

function overdue({ report, schedule }: Scanned): Lapse[] {
  return report.results.flatMap(({ rule, name }): Lapse[] => {
    const late = schedule.find((each) => each.rule === rule && each.overdue);
    if (!late) return [];
    const frequency = report.rules.find(({ id }) => id === rule)?.frequency;
    const detail = `It is ${frequency}, and last ran on ${late.lastRun.slice(0, 10)}.`;
    return [{ name, kind: "overdue", detail }];
  });
}
