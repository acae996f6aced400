import { Command } from "commander";
import { inertJson, withoutWorkflowCommands } from "../../report/inert.js";
import { assertWritable, emit } from "../files.js";
import { withOutputOptions, workspaceOf } from "../options.js";

export function briefCommand(): Command {
  const command = new Command("brief")
    .description("print what your coding assistant needs to judge a rule")
    .argument("<rule>", "the name or id of an agent rule, or of one whose Tool is prose");
  return withOutputOptions(command, ["markdown", "text", "json"]).action(
    async (rule: string, { format, output }: { format: string; output?: string }) => {
      const workspace = await workspaceOf(command);
      assertWritable(output, workspace);
      const made = await (await import("../../engine/judge-brief.js")).brief(workspace, rule);
      emit(format === "json" ? inertJson(made) : withoutWorkflowCommands(made.briefing), output);
    },
  );
}
