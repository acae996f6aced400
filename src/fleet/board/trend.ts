import { sum } from "../../score/evidence.js";
import type { SystemSummary } from "./system-summary.js";

export type Measure = (point: SystemSummary["history"][number]) => number | null | undefined;

export interface Reading {
  at: string;
  /** Null where nothing was measured. */
  value: number | null;
  note?: string;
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

/** A reading for each day with a scan. A system keeps its last figure, so that a failed scan is no improvement. */
export function fleetTrend(
  standings: readonly SystemSummary[],
  measure: Measure,
  combine: (values: number[]) => number,
): Reading[] {
  const events = standings
    .flatMap(({ id, history }) => history.map((point) => ({ id, point })))
    .sort((a, b) => a.point.scannedAt.localeCompare(b.point.scannedAt));
  const known = new Map<string, number>();
  return events.flatMap(({ id, point }, index) => {
    const value = measure(point);
    if (typeof value === "number") known.set(id, value);
    const at = point.scannedAt.slice(0, 10);
    if (events[index + 1]?.point.scannedAt.startsWith(at)) return [];
    const note = `${known.size} of ${standings.length} systems`;
    return [{ at, value: known.size > 0 ? combine([...known.values()]) : null, note }];
  });
}

/** To one decimal. */
export function mean(values: number[]): number {
  return Math.round((10 * sum(values)) / values.length) / 10;
}
