import { Command } from "commander";
import { secretMasker } from "../../domain/secrets.js";
import { openRepo } from "../../repo/repo.js";
import { type AgentOptions, modelJudge, withAgentOptions } from "../agent-options.js";
import { assertWritable } from "../files.js";
import { interruption } from "../interruption.js";
import { withIssueLimits } from "../issue-options.js";
import { type GlobalOptions, workspaceOf } from "../options.js";
import { showReport, withFormatOptions } from "../reporting.js";
import { type ActionOptions, actionsOf } from "../running.js";
import { say } from "../terminal.js";

interface Options extends ActionOptions, AgentOptions {
  cron: string;
  timezone: string;
  agent?: boolean;
}

export function daemonCommand(): Command {
  const command = new Command("daemon")
    .description("keep running, and run what is due on a schedule")
    .option("--cron <expression>", "when to look for rules that are due", "0 9 * * *")
    .option("--timezone <zone>", "the time zone of --cron", "UTC")
    .option("--trust-commands", "run commands without approval")
    .option("--fix", "apply and commit the fixes of Auto-fix rules")
    .option("-y, --yes", "apply fixes without asking; it approves no command")
    .option("--dry-run", "change nothing, and use up no rule's period")
    .option("--issues", "keep GitHub issues in step with the findings");
  withIssueLimits(withFormatOptions(command));
  command.option("--agent", "let a model judge agent and prose rules; needs ANTHROPIC_API_KEY");
  return withAgentOptions(command).action(daemon);
}

async function daemon(options: Options, command: Command): Promise<void> {
  const { runDaemon } = await import("../../triggers/daemon.js");
  const repo = await openRepo(command.optsWithGlobals<GlobalOptions>().directory ?? ".");
  assertWritable(options.output, { repo });
  const mask = secretMasker(process.env);
  await runDaemon({
    cron: options.cron,
    timezone: options.timezone,
    signal: interruption.signal,
    open: () => workspaceOf(command),
    runOptions: async (workspace) => ({
      ...actionsOf(workspace, options),
      judge: options.agent ? await modelJudge({ ...options, due: true }, workspace) : undefined,
    }),
    onReport: options.output ? (report) => showReport(report, options) : undefined,
    log: (line) => say(`${new Date().toISOString()} ${mask(line)}`),
  });
  // A signal is how it is meant to end.
  process.exitCode = 0;
}
