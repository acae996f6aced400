import pLimit from "p-limit";
import type { Outcome } from "../domain/outcome.js";
import type { BoundRule } from "../domain/rule.js";
import { failed } from "../runners/builtin.js";
import { timedOut } from "../runners/timeout.js";
import type { CheckContext } from "../checks/check.js";
import type { Verdict } from "../domain/verdict.js";
import { evaluate, type RunContext } from "./evaluate.js";
import type { Judge } from "./agent/judge.js";
import { type Evaluation, toEvaluation } from "./to-result.js";

export interface Progress {
  done: number;
  total: number;
  /** The names of the rules that are running. */
  running: string[];
}

export interface Concurrency {
  /** How many commands may run at once. Default: 1. */
  jobs?: number;
  onProgress?: (progress: Progress) => void;
}

/**
 * Evaluates rules and keeps their order. `held` gives the outcome of one that is not to run.
 * Commands start once the rest are done, so that no check reads a tree while a command writes to it.
 */
export async function evaluateAll(
  rules: readonly BoundRule[],
  held: (bound: BoundRule) => Outcome | undefined,
  runContext: RunContext,
  { jobs = 1, onProgress }: Concurrency,
): Promise<Evaluation[]> {
  const evaluations = new Map<BoundRule, Evaluation>();
  const running = new Set<string>();
  const announce = (): void =>
    onProgress?.({ done: evaluations.size, total: rules.length, running: [...running] });

  // Every question is asked before anything runs, so that a person can answer and walk away.
  for (const bound of rules) {
    const outcome = held(bound) ?? (await refusal(bound, runContext));
    if (outcome) evaluations.set(bound, toEvaluation(bound, outcome));
  }

  const oneAtATime = pLimit(1);
  const { judge } = runContext;
  const inTurn: Judge | undefined =
    judge && ((context, proved) => oneAtATime(judgeInTime, judge, context, proved));
  const run = async (bound: BoundRule): Promise<void> => {
    running.add(bound.rule.name);
    announce();
    evaluations.set(bound, await evaluate(bound, { ...runContext, judge: inTurn }));
    running.delete(bound.rule.name);
    announce();
  };
  const waiting = rules.filter((bound) => !evaluations.has(bound));
  const commands = waiting.filter(({ runner }) => runner.kind === "command");
  await Promise.all(waiting.filter((bound) => !commands.includes(bound)).map(run));
  // Each must finish cleaning up before an interruption is passed on.
  const runCommands = (atOnce: number): Promise<unknown> => {
    const limit = pLimit(atOnce);
    return Promise.allSettled(commands.map((bound) => limit(run, bound)));
  };
  if (jobs > 1 && commands.length > 1) {
    const change = await (await runContext.commands()).together(() => runCommands(jobs));
    const blamed = (): Evaluation[] =>
      commands
        .flatMap((bound) => evaluations.get(bound) ?? [])
        .filter(({ result }) => result.reason === "trust-violation");
    // Only a command that runs alone can be blamed for a change.
    if (change ?? blamed().length > 0) await runCommands(1);
    const [told = evaluations.get(commands[0]!)] = blamed();
    if (change)
      told?.result.notes.push(`The commands first ran together, and then each alone. ${change}`);
  } else await runCommands(1);
  runContext.workspace.signal.throwIfAborted();
  return rules.flatMap((bound) => evaluations.get(bound) ?? []);
}

async function refusal(bound: BoundRule, runContext: RunContext): Promise<Outcome | undefined> {
  if (bound.runner.kind !== "command") return undefined;
  try {
    return await (await runContext.commands()).refusal(bound);
  } catch (error) {
    runContext.workspace.signal.throwIfAborted();
    return failed(error);
  }
}

// The agent has its own clock, so only a Timeout that the rule states applies, and from its turn on.
async function judgeInTime(
  judge: Judge,
  context: CheckContext,
  proved: Outcome | undefined,
): Promise<Verdict> {
  const { timeoutMs } = context.rule;
  if (timeoutMs === undefined) return judge(context, proved);
  const limit = AbortSignal.timeout(timeoutMs);
  try {
    return await judge({ ...context, signal: AbortSignal.any([context.signal, limit]) }, proved);
  } catch (error) {
    if (!limit.aborted) throw error;
    return { outcome: timedOut(context.rule), judgement: { via: "api" }, rejected: [] };
  }
}
