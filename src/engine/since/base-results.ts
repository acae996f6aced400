import { BUILTINS } from "../../checks/registry.js";
import { once } from "../../domain/collections.js";
import { messageOf } from "../../domain/errors.js";
import { unknown } from "../../domain/outcome.js";
import { didRun, type Result } from "../../domain/result.js";
import type { BoundRule } from "../../domain/rule.js";
import { masked, secretMasker } from "../../domain/secrets.js";
import { readHead } from "../../repo/head.js";
import { checkOf } from "../../runners/bind.js";
import { readCache, writeCache } from "../../state/cache.js";
import { digest } from "../../state/home.js";
import type { CommandOptions } from "../command-gate.js";
import { evaluateAll } from "../evaluate-all.js";
import { toEvaluation } from "../to-result.js";
import type { Workspace } from "../workspace.js";

export interface Checked extends BoundRule {
  result: Result;
}

/** What today's rules find at `commit`, by rule id. No model is asked, and nobody is asked to approve a command. */
export async function resultsAt(
  workspace: Workspace,
  commit: string,
  today: readonly Checked[],
  { trustCommands }: CommandOptions = {},
): Promise<Map<string, Result>> {
  const { stateFolder, now, offline, env } = workspace;
  // Ages are counted in days.
  const keyOf = ({ rule, runner }: BoundRule): string =>
    JSON.stringify([commit, now.toISOString().slice(0, 10), offline, rule, runner]);
  const nameOf = ({ rule }: BoundRule): string => `base-${digest(rule.id).slice(0, 16)}`;
  const results = new Map<string, Result>();
  for (const bound of today) {
    const cached = readCache<Result>(stateFolder, nameOf(bound), keyOf(bound));
    if (cached) results.set(bound.rule.id, cached);
  }
  const waiting = today.filter(({ rule }) => !results.has(rule.id));
  if (waiting.length === 0) return results;

  const fresh = (await isAt(workspace, commit))
    ? waiting
    : await evaluateAt(workspace, commit, waiting, { trustCommands, restore: false });
  for (const each of fresh) {
    const result = masked(each.result, secretMasker(env));
    results.set(each.rule.id, result);
    // A service can answer differently within the day.
    const asksService = !offline && BUILTINS.get(checkOf(each.runner) ?? "")?.online;
    if (isKnown(result) && !asksService && !result.judgement)
      writeCache(stateFolder, nameOf(each), keyOf(each), result);
  }
  return results;
}

/** Its findings are all that there were. A rule that had nothing to look at had none. */
export function isKnown(result: Result): boolean {
  return (
    didRun(result) || result.reason === "not-applicable" || result.reason === "nothing-to-check"
  );
}

async function isAt({ repo }: Workspace, commit: string): Promise<boolean> {
  if ((await repo.tip()).head !== commit) return false;
  return (await repo.listing()).untracked.length === 0 && !(await readHead(repo)).dirty;
}

async function evaluateAt(
  workspace: Workspace,
  commit: string,
  rules: readonly BoundRule[],
  options: CommandOptions,
): Promise<Checked[]> {
  const { atCommit } = await import("./checkout.js");
  const hasCommands = rules.some(({ runner }) => runner.kind === "command");
  try {
    return await atCommit(workspace, commit, hasCommands, (earlier) => {
      const commands = once(async () =>
        (await import("../command-gate.js")).CommandGate.open(earlier, options),
      );
      return evaluateAll(rules, () => undefined, { workspace: earlier, commands }, {});
    });
  } catch (error) {
    workspace.signal.throwIfAborted();
    const outcome = unknown("crashed", `It could not be checked out: ${messageOf(error)}`, "");
    return rules.map((bound) => toEvaluation(bound, outcome));
  }
}
