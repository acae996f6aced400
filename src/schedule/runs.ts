import { join } from "node:path";
import { completion } from "../domain/completion.js";
import { messageOf } from "../domain/errors.js";
import { isObject } from "../domain/json.js";
import type { LastRun } from "../domain/period.js";
import type { Report } from "../domain/report.js";
import { didRun } from "../domain/result.js";
import { whileLocked } from "../state/lock.js";
import { readStored, writeStored } from "../state/stored.js";

export interface RunRecord extends LastRun {
  /** When it last gave a result, on schedule or not. */
  ranAt?: string;
}

export interface Runs {
  byRule: Map<string, RunRecord>;
  /** Why the record could not be read. */
  damage?: string;
}

function runsFile(stateFolder: string): string {
  return join(stateFolder, "runs.json");
}

/** This machine's record of when each rule ran. A damaged one reads as empty. */
export function readRuns(stateFolder: string): Runs {
  const file = runsFile(stateFolder);
  try {
    const { rules } = readStored(file, 1) ?? { rules: {} };
    if (!isObject(rules) || !Object.values(rules).every(isRunRecord))
      throw new Error(`${file} is damaged.`);
    return { byRule: new Map(Object.entries(rules as Record<string, RunRecord>)) };
  } catch (error) {
    return { byRule: new Map(), damage: messageOf(error) };
  }
}

function isRunRecord(value: unknown): boolean {
  const isTime = (time: unknown): boolean =>
    typeof time === "string" && !Number.isNaN(Date.parse(time));
  return isObject(value) && Object.values(value).every(isTime);
}

export function recordRuns(stateFolder: string, report: Report): Promise<void> {
  const file = runsFile(stateFolder);
  return whileLocked(file, () => {
    const { byRule } = readRuns(stateFolder);
    for (const result of report.results.filter(didRun)) {
      byRule.set(result.rule, {
        ...byRule.get(result.rule),
        ranAt: report.startedAt,
        ...completion(report, result),
      });
    }
    writeStored(file, { version: 1, rules: Object.fromEntries(byRule) });
  });
}
