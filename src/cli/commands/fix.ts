import { Command, Option } from "commander";
import { DEFAULT_BATCH_SIZE, DEFAULT_TIMEOUT_MS, type FixAgent } from "../../engine/fix/options.js";
import type { Workspace } from "../../engine/workspace.js";
import { type AgentOptions, modelFixer, withAgentOptions } from "../agent-options.js";
import { collected, someText, time, wholeNumber, workspaceOf } from "../options.js";
import { withReportOptions } from "../reporting.js";
import { type ActionOptions, patchDirOption, runAndReport } from "../running.js";
import { warn } from "../terminal.js";

interface Options extends ActionOptions, AgentOptions {
  with?: string;
  agent?: boolean;
  verify?: string;
  limit?: number;
  batch?: number;
  timeout?: number;
  skip?: string[];
}

export function fixCommand(): Command {
  const command = new Command("fix")
    .description("fix findings, prove each fix and commit it, whatever Auto-fix says")
    .argument("[what...]", "rules or fingerprints (default: every rule)")
    .option(
      "--with <command>",
      "hand the rest to this coding agent, which gets its task on standard input",
      someText,
    )
    .addOption(
      new Option("--agent", "hand the rest to a model; needs ANTHROPIC_API_KEY").conflicts("with"),
    )
    .option("--verify <command>", "must pass before and after each fix", someText)
    .option("--limit <n>", "try at most this many findings", wholeNumber(1))
    .option(
      "--batch <n>",
      `findings for the agent at a time (default: ${DEFAULT_BATCH_SIZE})`,
      wholeNumber(1),
    )
    .option(
      "--timeout <time>",
      `for each try of the agent or of --verify (default: ${DEFAULT_TIMEOUT_MS / 60_000}m)`,
      time,
    )
    .option("--skip <rule>", "leave a rule out; may be repeated", collected)
    .option("-y, --yes", "commit without asking; it approves no command")
    .option("--dry-run", "make and prove the fixes, show them, and change nothing")
    .option("--patch <file>", "write the fixes as a patch, and commit nothing")
    .addOption(patchDirOption())
    .option("--trust-commands", "run commands without approval, as in CI");
  return withAgentOptions(withReportOptions(command)).action(fix);
}

async function fix(names: string[], options: Options, command: Command): Promise<void> {
  const { verify, limit, batch, timeout, skip, trustCommands, patch, patchDir } = options;
  const workspace = await workspaceOf(command, { sectionOptional: names.length > 0 });
  const { readRequest } = await import("../../commands/fix.js");
  const { rules, only } = await readRequest(workspace, names, { trustCommands });
  const agent = await agentOf(options, workspace);
  const how = {
    requested: true,
    only,
    agent,
    verify,
    limit,
    batchSize: batch,
    timeoutMs: timeout,
    onProgress: warn,
  };
  await runAndReport(
    workspace,
    { ...options, fix: !patch && !patchDir },
    { rules, skip, fix: how },
  );
}

async function agentOf(options: Options, workspace: Workspace): Promise<FixAgent | undefined> {
  if (options.agent) return modelFixer(options, workspace);
  if (options.with === undefined) return undefined;
  return (await import("../../engine/fix/command-agent.js")).commandAgent(options.with);
}
