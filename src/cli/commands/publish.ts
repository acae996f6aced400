import { Command } from "commander";
import { assertWritable } from "../files.js";
import { interruption } from "../interruption.js";
import { type IssueLimits, withIssueLimits } from "../issue-options.js";
import type { GlobalOptions } from "../options.js";
import { deliverReport, loadReport, type ReportOptions, withReportOptions } from "../reporting.js";

interface Options extends ReportOptions, IssueLimits {
  dryRun?: boolean;
}

export function publishCommand(): Command {
  const command = withReportOptions(new Command("publish"))
    .description("file GitHub issues from a saved report; needs no checkout")
    .argument("<report.json>", "from `run --format json`, or - for standard input")
    .option("--dry-run", "show what would be filed, and write nothing");
  return withIssueLimits(command).action(async (file: string, options: Options) => {
    const { openRepo } = await import("../../repo/repo.js");
    const { assertOwnReport, publish } = await import("../../engine/publish.js");
    const report = await loadReport(file);
    const repo = await openRepo(command.optsWithGlobals<GlobalOptions>().directory ?? ".");
    const context = { repo, env: process.env, signal: interruption.signal };
    assertWritable(options.output, context);
    await assertOwnReport(report, file, context);
    await deliverReport(await publish(report, context, options), options);
  });
}
