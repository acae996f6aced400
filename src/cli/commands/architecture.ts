import { setFlagsFromString } from "node:v8";
import { Command } from "commander";
import type { BaselineOptions } from "../../commands/architecture.js";
import type { Workspace } from "../../engine/workspace.js";
import { inertJson } from "../../report/escape-terminal.js";
import { assertWritable, emit } from "../files.js";
import { someText, withOutputOptions, workspaceOf } from "../options.js";
import { type ReportOptions, showReport, withFormatOptions } from "../reporting.js";
import { say, warn } from "../terminal.js";

export function architectureCommand(): Command {
  return new Command("architecture")
    .description("draft, show and check the architecture contract")
    .addCommand(initCommand())
    .addCommand(showCommand())
    .addCommand(baselineCommand())
    .addCommand(checkCommand());
}

async function open(command: Command): Promise<Workspace> {
  const workspace = await workspaceOf(command, { sectionOptional: true, cached: true });
  // These commands end before V8's inlining repays what it costs to compile.
  setFlagsFromString("--no-turbo-inlining");
  // Git lists the files while the engine loads. A failure shows where the list is used.
  workspace.repo.files().catch(() => undefined);
  return workspace;
}

function initCommand(): Command {
  return new Command("init")
    .description("draft .harness-gc/architecture.json from today's code")
    .option("--dry-run", "print the draft, and write nothing")
    .action(async ({ dryRun }: { dryRun?: boolean }, command: Command) => {
      const { initContract } = await import("../../commands/architecture.js");
      say(await initContract(await open(command), dryRun));
    });
}

function showCommand(): Command {
  const command = withOutputOptions(new Command("show"), ["text", "json", "mermaid"]);
  return command
    .description("give a compact view of the components, or of one")
    .argument("[component]", "a component's id")
    .action(async (id: string | undefined, options: { format: string; output?: string }) => {
      const { architectureView } = await import("../../commands/architecture.js");
      const { viewMermaid, viewText } = await import("../../checks/architecture/view-formats.js");
      const view = await architectureView(await open(command), id);
      if (options.format === "json") emit(inertJson(view), options.output);
      else emit(options.format === "mermaid" ? viewMermaid(view) : viewText(view), options.output);
    });
}

function baselineCommand(): Command {
  return new Command("baseline")
    .description("record today's violations and counts, which may then only fall")
    .option("--accept-new", "admit more than the present baseline does")
    .option("--dry-run", "say what would be recorded, and write nothing")
    .action(async (options: BaselineOptions, command: Command) => {
      const { recordBaseline } = await import("../../commands/architecture.js");
      const { refused, message } = await recordBaseline(await open(command), options);
      (refused ? warn : say)(message);
      if (refused) process.exitCode = 1;
    });
}

function checkCommand(): Command {
  return withFormatOptions(new Command("check"))
    .description("exit 1 on violations beyond the baseline")
    .option(
      "--against <ref>",
      "also if the contract or baseline is weaker than at this commit",
      someText,
    )
    .option("--strict", "also if anything could not be checked")
    .action(
      async (options: ReportOptions & { against?: string; strict?: boolean }, command: Command) => {
        const workspace = await open(command);
        assertWritable(options.output, workspace);
        const { checkArchitecture } = await import("../../commands/architecture-gate.js");
        const report = await checkArchitecture(workspace, options.against);
        await showReport(report, options);
        const { findings, unknown, partial } = report.summary;
        if (findings > 0 || (options.strict && partial > 0)) process.exitCode = 1;
        else if (unknown > 0) process.exitCode = 2;
      },
    );
}
