import { once } from "node:events";
import { join } from "node:path";
import { createTask, type ScheduledTask, validate } from "node-cron";
import { InputError, messageOf } from "../domain/errors.js";
import { isOpen } from "../domain/finding.js";
import type { Report } from "../domain/report.js";
import type { Result } from "../domain/result.js";
import { count, foldSpace, listSome } from "../domain/text.js";
import { run, type RunOptions } from "../engine/run.js";
import type { Workspace } from "../engine/workspace.js";
import { takeLock } from "../state/lock.js";

export interface DaemonOptions {
  cron: string;
  timezone: string;
  /** Stops the daemon, and the run that is under way. */
  signal: AbortSignal;
  /** Called for each run, so that it reads HARNESS.md as it is then. */
  open: () => Promise<Workspace>;
  runOptions: (workspace: Workspace) => Promise<RunOptions>;
  /** Gets the report of each run in which a rule was tried. */
  onReport?: (report: Report) => Promise<void>;
  log: (line: string) => void;
}

/** Runs what is due now, which makes up for any downtime, and then at each tick until it is stopped. */
export async function runDaemon(options: DaemonOptions): Promise<void> {
  const { cron, timezone, signal, log } = options;
  let current: Promise<void> | undefined;
  const tick = (): void => {
    current ??= runOnce(options)
      .catch((error: unknown) => (signal.aborted ? "Run interrupted." : failed(error)))
      .then((line) => log(foldSpace(line)))
      .finally(() => (current = undefined));
  };
  const task = taskFor(cron, timezone, tick);
  // A tick that comes late, as after the machine has slept, is otherwise dropped.
  task.on("execution:missed", tick);
  await task.start();
  log(`Started on "${cron}" (${timezone}). Next tick: ${task.getNextRun()?.toISOString()}.`);
  tick();
  if (!signal.aborted) await once(signal, "abort");
  await task.destroy();
  await current;
  log("Stopped.");
}

function taskFor(cron: string, timezone: string, tick: () => void): ScheduledTask {
  try {
    new Intl.DateTimeFormat("en", { timeZone: timezone });
  } catch {
    throw new InputError(
      `--timezone "${timezone}" is no time zone.`,
      "Write it like UTC or Europe/Paris.",
    );
  }
  if (!validate(cron)) {
    throw new InputError(
      `--cron "${cron}" is no cron expression.`,
      'Give the minute, hour, day, month and weekday in quotes, like "0 9 * * 1".',
    );
  }
  return createTask(cron, tick, { timezone, suppressMissedWarning: true });
}

async function runOnce({ open, runOptions, onReport }: DaemonOptions): Promise<string> {
  const workspace = await open();
  const free = await takeLock(join(workspace.stateFolder, "daemon.lock"), 0);
  if (!free) return "Run skipped: another daemon is at work on this repository.";
  try {
    const options = await runOptions(workspace);
    const report = await run(workspace, { ...options, due: true, restore: false });
    const due = report.results.filter(
      ({ reason }) => reason !== "not-due" && reason !== "disabled",
    );
    // A skipped rule stays due, and would replace the report with an empty one at every tick.
    if (due.some(({ status }) => status !== "skipped")) await onReport?.(report);
    return describeRun(report, due);
  } finally {
    free();
  }
}

function describeRun({ summary, failures, notes }: Report, due: Result[]): string {
  const totals = [
    `${count(due.length, "rule")} due`,
    count(summary.findings, "finding"),
    `${summary.unknown} unknown`,
    `${summary.autoFixed} auto-fixed`,
    `${count(summary.issuesCreated, "issue")} created`,
  ];
  const remarkable = due
    .filter(({ status }) => status !== "clean")
    .map(({ rule, reason, findings }) => `${rule} (${reason ?? findings.filter(isOpen).length})`);
  return [
    due.length > 0 ? `Run ended: ${totals.join(", ")}.` : "Run ended: nothing was due.",
    ...(remarkable.length > 0 ? [`Not clean: ${listSome(remarkable, 10)}.`] : []),
    ...failures,
    ...notes,
  ].join(" ");
}

function failed(error: unknown): string {
  return `Run failed: ${messageOf(error)} ${error instanceof InputError ? error.remedy : ""}`;
}
