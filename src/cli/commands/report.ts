import { Command } from "commander";
import { InputError } from "../../domain/errors.js";
import type { Report } from "../../domain/report.js";
import { publicReport } from "../../domain/secret-places.js";
import { isPublicWorkflow } from "../../tracker/visibility.js";
import { emit } from "../files.js";
import { loadReport, type ReportOptions, showReport, withReportOptions } from "../reporting.js";

export function reportCommand(): Command {
  return withReportOptions(new Command("report"))
    .description("show a saved report in any format")
    .argument("<report.json>", "from `run --format json`, or - for standard input")
    .option(
      "--pull-request <rule>",
      "print the title and body of a pull request for this rule's fix",
    )
    .action(async (file: string, options: ReportOptions & { pullRequest?: string }) => {
      const report = await loadReport(file);
      if (options.pullRequest === undefined) await showReport(report, options);
      else emit(await pullRequestFor(options.pullRequest, report), options.output);
    });
}

async function pullRequestFor(id: string, report: Report): Promise<string> {
  const { pullRequestText } = await import("../../issues/pull-request.js");
  // A pull request is posted wherever this runs, so it is held to what a workflow may show.
  const isPublic = isPublicWorkflow({ ...process.env, GITHUB_ACTIONS: "true" });
  const result = (isPublic ? publicReport(report) : report).results.find(({ rule }) => rule === id);
  const text = result && pullRequestText(result);
  if (text) return text;
  throw new InputError(
    `The report has no fix for the rule "${id}" that may be shown in public.`,
    "Name a rule by its id, from a run with --patch-dir.",
  );
}
