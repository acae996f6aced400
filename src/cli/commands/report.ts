import { Command } from "commander";
import { loadReport, type ReportOptions, showReport, withReportOptions } from "../reporting.js";

export function reportCommand(): Command {
  return withReportOptions(new Command("report"))
    .description("show a saved report in any format")
    .argument("<report.json>", "from `run --format json`, or - for standard input")
    .action(async (file: string, options: ReportOptions) =>
      showReport(await loadReport(file), options),
    );
}
