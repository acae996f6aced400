import { type Command, InvalidArgumentError } from "commander";
import { Account } from "../agent/api/budget.js";
import { type AgentSettings, DEFAULT_SETTINGS } from "../agent/settings.js";
import type { Judge } from "../engine/agent/judge.js";
import type { FixAgent } from "../engine/fix/options.js";
import type { Workspace } from "../engine/workspace.js";
import { time } from "./options.js";

export interface AgentOptions {
  model?: string;
  maxTurns?: number;
  maxTokens?: number;
  maxTime?: number;
  maxRunTurns?: number;
  maxRunTokens?: number;
  maxRunTime?: number;
}

/** Adds `--model` and the caps to a command that takes `--agent`. */
export function withAgentOptions(command: Command): Command {
  const { model, perRule, perRun } = DEFAULT_SETTINGS;
  command.option("--model <id>", `the agent's model (default: ${model})`);
  for (const [flag, scope, { turns, tokens, ms }] of [
    ["--max", "one rule", perRule],
    ["--max-run", "the whole run", perRun],
  ] as const) {
    command
      .option(`${flag}-turns <n>`, `model requests for ${scope} (default: ${turns})`, amount)
      .option(`${flag}-tokens <n>`, `tokens for ${scope} (default: ${tokens})`, amount)
      .option(
        `${flag}-time <time>`,
        `the agent's time for ${scope} (default: ${ms / 60_000}m)`,
        time,
      );
  }
  return command;
}

export function agentSettings(options: AgentOptions, env: NodeJS.ProcessEnv): AgentSettings {
  const { model, perRule, perRun } = DEFAULT_SETTINGS;
  return {
    model: options.model || env.HARNESS_GC_MODEL || model,
    perRule: {
      turns: options.maxTurns ?? perRule.turns,
      tokens: options.maxTokens ?? perRule.tokens,
      ms: options.maxTime ?? perRule.ms,
    },
    perRun: {
      turns: options.maxRunTurns ?? perRun.turns,
      tokens: options.maxRunTokens ?? perRun.tokens,
      ms: options.maxRunTime ?? perRun.ms,
    },
  };
}

function amount(text: string): number {
  const digits = text.replace(/[,_](?=\d{3}(?!\d))/g, "");
  if (/^[1-9]\d{0,11}$/.test(digits)) return Number(digits);
  throw new InvalidArgumentError("Give a whole number above 0.");
}

/** The judge of `--agent`. */
export async function modelJudge(
  options: AgentOptions & { issues?: boolean; due?: boolean },
  workspace: Workspace,
  account?: Account,
): Promise<Judge> {
  const { apiJudge } = await import("../engine/agent/api.js");
  const { filedIn } = await import("../engine/agent/assignment.js");
  const { env, offline } = workspace;
  // A workflow keeps no disk, so there the dashboard is all that is remembered.
  const isInWorkflow = env.GITHUB_ACTIONS === "true" && (!offline || Boolean(env.GITHUB_API_URL));
  return apiJudge(
    agentSettings(options, workspace.env),
    options.issues || options.due || isInWorkflow ? filedIn(workspace) : undefined,
    account,
  );
}

/** What a run has spent on the model, in judging and in fixing. */
export function runAccount(options: AgentOptions, { env }: Workspace): Account {
  return new Account("run", agentSettings(options, env).perRun);
}

/** The model that writes fixes under `--agent`. */
export async function modelFixer(
  options: AgentOptions,
  workspace: Workspace,
  account = runAccount(options, workspace),
): Promise<FixAgent> {
  const { apiAgent } = await import("../engine/fix/api-agent.js");
  return apiAgent(agentSettings(options, workspace.env), account);
}
