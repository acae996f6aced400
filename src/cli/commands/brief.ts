import { Command } from "commander";
import { messageOf } from "../../domain/errors.js";
import type { FiledFindings } from "../../engine/agent/assignment.js";
import type { Workspace } from "../../engine/workspace.js";
import { inertJson, withoutWorkflowCommands } from "../../report/escape-terminal.js";
import { assertWritable, emit } from "../files.js";
import { withOutputOptions, workspaceOf } from "../options.js";

interface Options {
  format: string;
  output?: string;
  issues?: boolean;
}

export function briefCommand(): Command {
  const command = new Command("brief")
    .description("print what your coding assistant needs to judge a rule")
    .argument("<rule>", "the name or id of an agent rule, or of one whose Tool is prose")
    .option(
      "--issues",
      "add the rule's open findings and past reviews from GitHub, which is only read",
    );
  return withOutputOptions(command, ["markdown", "text", "json"]).action(
    async (rule: string, { format, output, issues }: Options) => {
      const workspace = await workspaceOf(command);
      assertWritable(output, workspace);
      const { brief } = await import("../../commands/brief.js");
      const made = await brief(workspace, rule, issues ? filedIn(workspace) : undefined);
      emit(format === "json" ? inertJson(made) : withoutWorkflowCommands(made.briefing), output);
    },
  );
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
