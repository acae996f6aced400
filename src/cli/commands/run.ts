import { Command, Option } from "commander";
import { type Enforcement, ENFORCEMENTS } from "../../domain/rule.js";
import {
  type AgentOptions,
  modelFixer,
  modelJudge,
  runAccount,
  withAgentOptions,
} from "../agent-options.js";
import { collected, wholeNumber, workspaceOf } from "../options.js";
import { type ActionOptions, runAndReport, withActionOptions } from "../running.js";
import { warn } from "../terminal.js";

interface Options extends ActionOptions, AgentOptions {
  skip?: string[];
  due?: boolean;
  since?: string;
  enforcement?: Enforcement;
  agent?: boolean;
  jobs?: number;
}

export function runCommand(): Command {
  const command = new Command("run")
    .description("run the rules, or those named (the default command)")
    .argument("[rules...]", "names or ids; a built-in need not be declared")
    .option("--skip <rule>", "leave a rule out; may be repeated", collected)
    .option("--due", "run only what is due, and count this run in the schedule")
    .addOption(
      new Option(
        "--since <ref>",
        "report only what is new since the merge base with this branch, tag or commit",
      ).conflicts(["issues", "due"]),
    )
    .addOption(
      new Option("--enforcement <kind>", "run only rules of this kind").choices(ENFORCEMENTS),
    )
    .option("--jobs <n>", "how many commands may run at once (default: 1)", wholeNumber(1));
  withActionOptions(command).option(
    "--agent",
    "let a model judge agent and prose rules; needs ANTHROPIC_API_KEY",
  );
  return withAgentOptions(command).action(async (rules: string[], options: Options) => {
    const { skip, due, since, enforcement, jobs } = options;
    const workspace = await workspaceOf(command, { sectionOptional: rules.length > 0 });
    const account = runAccount(options, workspace);
    const judge = options.agent ? await modelJudge(options, workspace, account) : undefined;
    const hasAgentFix = options.agent && workspace.rules.some(({ rule }) => rule.fixByAgent);
    const fix = hasAgentFix
      ? { agent: await modelFixer(options, workspace, account), onProgress: warn }
      : undefined;
    await runAndReport(workspace, options, {
      rules,
      skip,
      due,
      since,
      enforcement,
      jobs,
      judge,
      fix,
    });
  });
}
