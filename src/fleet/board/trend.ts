import { groupBy } from "../../domain/collections.js";
import type { CriterionId } from "../../domain/score.js";
import { count } from "../../domain/text.js";
import { sum } from "../../score/evidence.js";
import type { SystemSummary } from "./system-summary.js";

export type Measure = (point: SystemSummary["history"][number]) => number | null | undefined;

export interface Reading {
  at: string;
  /** Null where nothing was measured. */
  value: number | null;
  /** For the whole fleet: how many systems it covers, and how many of their figures are from an earlier day. */
  note?: string;
  isCarried?: boolean;
}

export function systemTrend({ history }: SystemSummary, measure: Measure): Reading[] {
  return history.map((point) => ({ at: point.scannedAt, value: measure(point) ?? null }));
}

/** The last scan before the newest that has this figure. */
export function previous(
  { history, scannedAt = "" }: SystemSummary,
  measure: Measure,
): SystemSummary["history"][number] | undefined {
  return history.findLast(
    (point) => point.scannedAt < scannedAt && typeof measure(point) === "number",
  );
}

/** Whether the score before rested on other criteria, so that a change need not be one in the code. */
export function hasOtherBasis(standing: SystemSummary): boolean {
  const before = previous(standing, ({ score }) => score)?.criteria;
  const criteria = standing.figures?.criteria ?? [];
  return (
    before !== undefined &&
    criteria.some(({ id, score }) => (score === null) !== ((before[id] ?? null) === null))
  );
}

/** The last reading of each of these is the fleet's figure today, on every page. */
export function scoreTrend(systems: readonly SystemSummary[]): Reading[] {
  return fleetTrend(
    systems,
    ({ score }) => score,
    (values) => Math.round(sum(values) / values.length),
  );
}

export function criterionTrend(systems: readonly SystemSummary[], id: CriterionId): Reading[] {
  const mean = (values: number[]): number => Math.round((10 * sum(values)) / values.length) / 10;
  // A scan that worked and gave no score, as for a criterion that no longer applies, ends the carrying.
  return fleetTrend(systems, ({ criteria }) => criteria[id], mean, true);
}

export function findingsTrend(systems: readonly SystemSummary[]): Reading[] {
  return fleetTrend(systems, ({ findings }) => findings, sum);
}

/** A reading for each day with a scan. A system keeps its last figure, so that a failed scan is no improvement. */
function fleetTrend(
  systems: readonly SystemSummary[],
  measure: Measure,
  combine: (values: number[]) => number,
  dropsWithheld = false,
): Reading[] {
  const events = systems
    .flatMap(({ id, history }) => history.map((point) => ({ id, point })))
    .sort((a, b) => a.point.scannedAt.localeCompare(b.point.scannedAt));
  const known = new Map<string, number>();
  return [...groupBy(events, ({ point }) => point.scannedAt.slice(0, 10))].map(([at, ofDay]) => {
    const fresh = new Set<string>();
    for (const { id, point } of ofDay) {
      const value = measure(point);
      fresh.delete(id);
      if (typeof value === "number") {
        known.set(id, value);
        fresh.add(id);
      } else if (dropsWithheld && point.status === "scanned") known.delete(id);
    }
    const carried = known.size - fresh.size;
    const note = `${known.size} of ${count(systems.length, "system")}${carried > 0 ? `, ${carried} carried forward` : ""}`;
    const value = known.size > 0 ? combine([...known.values()]) : null;
    return { at, value, note, isCarried: carried > 0 };
  });
}
