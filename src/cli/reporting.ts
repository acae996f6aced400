import { appendFileSync } from "node:fs";
import type { Command } from "commander";
import type { Report } from "../domain/report.js";
import { isBroken } from "../domain/result.js";
import { publicReport } from "../domain/secret-places.js";
import { readableText } from "../domain/text.js";
import { type Format, FORMATS } from "../report/formats.js";
import { isPublicWorkflow } from "../tracker/visibility.js";
import { emit, readInput } from "./files.js";
import { someOf, withOutputOptions } from "./options.js";
import { usesColour, warn } from "./terminal.js";

const CONDITIONS = {
  findings: (report: Report): boolean => report.summary.findings > 0,
  unknown: (report: Report): boolean => report.summary.unknown > 0,
  broken: (report: Report): boolean =>
    report.results.some((result) => isBroken(result, result.broken === true)),
};
type Condition = keyof typeof CONDITIONS;

export interface ReportOptions {
  format: Format;
  output?: string;
  all?: boolean;
  failOn?: Condition[];
}

/** How a report is shown. */
export function withFormatOptions(command: Command): Command {
  return withOutputOptions(command, FORMATS).option(
    "--all",
    "fold nothing, and list the doubtful entries",
  );
}

export function withReportOptions(command: Command): Command {
  return withFormatOptions(command).option(
    "--fail-on <conditions>",
    "exit 1 on any of: findings, unknown, broken",
    someOf(Object.keys(CONDITIONS) as Condition[]),
  );
}

/** Prints a report and sets the exit code from `--fail-on`. */
export async function showReport(
  whole: Report,
  { format, output, all, failOn = [] }: ReportOptions,
): Promise<void> {
  const report = isPublicWorkflow(process.env) ? publicReport(whole) : whole;
  const { render } = await import("../report/render.js");
  emit(render(report, format, { all, colour: !output && usesColour(process.stdout) }), output);
  const summaryFile = process.env.GITHUB_STEP_SUMMARY;
  if (format === "github" && summaryFile) {
    appendFileSync(summaryFile, (await import("../report/github.js")).stepSummary(report));
  }
  if (failOn.some((condition) => CONDITIONS[condition](report))) process.exitCode = 1;
}

/** As `showReport`, for a report that this command made: an action that failed in it is exit 3. */
export async function deliverReport(report: Report, options: ReportOptions): Promise<void> {
  await showReport(report, options);
  if (report.failures.length === 0) return;
  const isOnScreen = options.format === "text" && !options.output && process.stdout.isTTY;
  if (!isOnScreen) report.failures.forEach(warn);
  process.exitCode = 3;
}

export async function loadReport(file: string): Promise<Report> {
  const { parseSavedReport } = await import("../report/saved-report.js");
  return parseSavedReport(readableText(await readInput(file)), file);
}
