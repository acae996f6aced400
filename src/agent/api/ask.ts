import type { TokenUsage } from "../../domain/result.js";
import type { Assignment } from "../assignment.js";
import type { AgentSettings } from "../settings.js";
import { type Account, Budget } from "./budget.js";
import { connect } from "./client.js";
import { Conversation } from "./conversation.js";
import { AgentFailure } from "./failure.js";
import { type Conclusion, investigate } from "./investigate.js";

export interface Inquiry {
  settings: AgentSettings;
  /** What the run has spent on earlier rules. */
  run: Account;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
}

/** Has the model judge one rule. The tokens are counted whether or not a verdict came of them. */
export async function askModel(
  assignment: Assignment,
  { settings, run, env, signal }: Inquiry,
): Promise<{ result: Conclusion | AgentFailure; usage: TokenUsage | undefined }> {
  const budget = new Budget(settings.perRule, run);
  const stop = AbortSignal.any([signal, budget.signal]);
  let conversation: Conversation | undefined;
  try {
    conversation = new Conversation(await connect(env), settings.model, budget);
    const result = await investigate(assignment, conversation, stop);
    return { result, usage: conversation.usage };
  } catch (error) {
    const usage = conversation?.usage;
    if (error instanceof AgentFailure) return { result: error, usage };
    if (!stop.aborted) throw error;
    if (stop.reason instanceof AgentFailure) return { result: stop.reason, usage };
    const cause = "The rule's time ran out, or the run was stopped, before a verdict.";
    return { result: new AgentFailure(cause, "Raise the rule's Timeout."), usage };
  } finally {
    budget.close();
  }
}
