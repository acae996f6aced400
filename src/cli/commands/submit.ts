import { Command } from "commander";
import { readableText } from "../../domain/text.js";
import { readInput } from "../files.js";
import { workspaceOf } from "../options.js";
import { type ActionOptions, runAndReport, withActionOptions } from "../running.js";

export function submitCommand(): Command {
  const command = new Command("submit")
    .description("verify your assistant's answer to a brief, then act as run does")
    .argument("<rule>", "the name or id that was given to brief")
    .argument("<file>", "the answer, as JSON; - for standard input");
  return withActionOptions(command).action(
    async (name: string, file: string, options: ActionOptions) => {
      const { filedIn, ruleToJudge } = await import("../../engine/agent/assignment.js");
      const { answerJudge } = await import("../../engine/agent/answer.js");
      const workspace = await workspaceOf(command);
      const { rule } = await ruleToJudge(workspace, name);
      const answer = readableText(await readInput(file));
      const judge = await answerJudge(
        workspace.repo,
        rule,
        answer,
        file === "-" ? "standard input" : file,
        options.issues ? filedIn(workspace) : undefined,
      );
      await runAndReport(workspace, options, { rules: [rule.id], judge });
    },
  );
}
