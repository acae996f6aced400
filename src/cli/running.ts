import { join } from "node:path";
import { type Command, Option } from "commander";
import type { Report } from "../domain/report.js";
import type { Confirm } from "../engine/fix/gate.js";
import type { RunOptions } from "../engine/run.js";
import type { Workspace } from "../engine/workspace.js";
import { assertWritable } from "./files.js";
import { type IssueLimits, withIssueLimits } from "./issue-options.js";
import { deliverReport, type ReportOptions, withReportOptions } from "./reporting.js";
import { askApproval, confirmFix, isInteractive, showProgress } from "./terminal.js";

/** What may be done about findings, by `run` and by `submit`. */
export interface ActionOptions extends ReportOptions, IssueLimits {
  issues?: boolean;
  trustCommands?: boolean;
  fix?: boolean;
  patch?: string;
  patchDir?: string;
  yes?: boolean;
  dryRun?: boolean;
}

export function withActionOptions(command: Command): Command {
  withReportOptions(command)
    .option("--trust-commands", "run commands without approval, as in CI")
    .option("--fix", "apply and commit the fixes of Auto-fix rules")
    .option("--patch <file>", "verify those fixes in a copy, and write them as a patch")
    .addOption(patchDirOption())
    .option("-y, --yes", "apply fixes without asking; it approves no command")
    .option("--dry-run", "show what would be fixed or filed, and change nothing")
    .option("--issues", "keep GitHub issues in step with the findings");
  return withIssueLimits(command);
}

export function patchDirOption(): Option {
  return new Option(
    "--patch-dir <folder>",
    "write a patch for each rule there, and commit nothing",
  ).conflicts(["patch", "fix"]);
}

/** What the options ask of the engine. `confirm` is given where there is a person to ask. */
export function actionsOf(
  workspace: Workspace,
  options: ActionOptions,
  confirm?: Confirm,
): RunOptions {
  const { trustCommands, fix, patch, patchDir, yes, dryRun, issues, maxIssues, maxOpen } = options;
  const filing = { dryRun, maxIssues, maxOpen };
  return {
    trustCommands,
    dryRun,
    publish: issues
      ? async (checked) =>
          (await import("../engine/publish.js")).publish(checked, workspace, filing)
      : undefined,
    fix: fix || patch || patchDir ? { apply: fix, patch, patchDir, yes, confirm } : undefined,
  };
}

/** Runs the engine as the options ask, prints the report and sets the exit code. */
export async function runAndReport(
  workspace: Workspace,
  options: ActionOptions,
  what: RunOptions,
): Promise<Report> {
  const { patch, patchDir, yes, dryRun, output } = options;
  for (const file of [output, patch, patchDir && join(patchDir, "rule.patch")])
    assertWritable(file, workspace);
  const asks = isInteractive() && !yes;
  const { run } = await import("../engine/run.js");
  const actions = actionsOf(workspace, options, asks ? confirmFix : undefined);
  const report = await run(workspace, {
    ...what,
    ...actions,
    fix: actions.fix && { ...what.fix, ...actions.fix },
    askApproval: asks && !dryRun ? askApproval : undefined,
    onProgress: showProgress,
  });
  await deliverReport(report, options);
  return report;
}
