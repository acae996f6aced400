import { Command } from "commander";
import type { FixBriefing } from "../../commands/fix.js";
import { messageOf } from "../../domain/errors.js";
import type { FiledFindings } from "../../engine/agent/assignment.js";
import type { Workspace } from "../../engine/workspace.js";
import { inertJson, withoutWorkflowCommands } from "../../report/escape-terminal.js";
import { assertWritable, emit } from "../files.js";
import { withOutputOptions, workspaceOf } from "../options.js";
import { warn } from "../terminal.js";

interface Options {
  format: string;
  output?: string;
  issues?: boolean;
  fix?: boolean;
  trustCommands?: boolean;
}

export function briefCommand(): Command {
  const command = new Command("brief")
    .description("print what your coding assistant needs to judge a rule, or to fix its findings")
    .argument(
      "<rule>",
      "the name or id of an agent rule, or of one whose Tool is prose; with --fix, any rule",
    )
    .option("--fix", "run the rule, and print the task that `fix --with` hands over")
    .option("--trust-commands", "with --fix, run commands without approval")
    .option(
      "--issues",
      "add the rule's open findings and past reviews from GitHub, which is only read",
    );
  return withOutputOptions(command, ["markdown", "text", "json"]).action(
    async (rule: string, { format, output, issues, fix, trustCommands }: Options) => {
      const workspace = await workspaceOf(command, { sectionOptional: fix });
      assertWritable(output, workspace);
      const made = fix
        ? await fixBriefing(workspace, rule, trustCommands)
        : await (
            await import("../../commands/brief.js")
          ).brief(workspace, rule, issues ? filedIn(workspace) : undefined);
      emit(format === "json" ? inertJson(made) : withoutWorkflowCommands(made.briefing), output);
    },
  );
}

async function fixBriefing(
  workspace: Workspace,
  rule: string,
  trustCommands?: boolean,
): Promise<FixBriefing> {
  const made = await (
    await import("../../commands/fix.js")
  ).briefFix(workspace, rule, { trustCommands });
  if (made.findings.length === 0) warn("The rule has no finding to hand to an agent.");
  if (made.more > 0)
    warn(`This is the first ${made.findings.length} findings, and ${made.more} more wait.`);
  return made;
}

function filedIn(workspace: Workspace): FiledFindings {
  return async (rule) => {
    // The reader is silent about a tracker that it cannot reach, and here that was asked for.
    await (await import("../../issues/tracker.js")).loadOpenIssues(workspace).catch((error) => {
      process.stderr.write(`The briefing lacks the open issues. ${messageOf(error)}\n`);
    });
    return (await import("../../engine/agent/assignment.js")).filedIn(workspace)(rule);
  };
}
