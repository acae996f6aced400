import { BUILTINS } from "../checks/registry.js";
import { once } from "../domain/collections.js";
import type { Result } from "../domain/result.js";
import type { BoundRule } from "../domain/rule.js";
import { masked, secretMasker } from "../domain/secrets.js";
import { applyAllowances, readAllowances } from "../trust/allowances.js";
import { readCounts } from "../trust/counts.js";
import { applyBaseline } from "./baseline/baseline.js";
import { evaluate } from "./evaluate.js";
import { selectRules } from "./select.js";
import { skipReason } from "./skip-reason.js";
import type { Workspace } from "./workspace.js";

/** Those rules of a plain run that need no person, model or service. */
export async function unattendedRules(workspace: Workspace): Promise<BoundRule[]> {
  const selected = workspace.harness
    ? await selectRules(workspace, { enforcement: "deterministic" })
    : [];
  const rules: BoundRule[] = [];
  for (const bound of selected) {
    const isSkipped = skipReason(bound, workspace, { named: false, withAgent: false });
    if (!isSkipped && (await runsAlone(bound, workspace))) rules.push(bound);
  }
  return rules;
}

async function runsAlone(bound: BoundRule, { repo, stateFolder }: Workspace): Promise<boolean> {
  const { runner } = bound;
  if (runner.kind === "builtin") return !BUILTINS.get(runner.check)?.online;
  if (runner.kind !== "command") return false;
  const { approvalOf, commandsOf } = await import("../trust/approvals.js");
  const commands = commandsOf(bound, repo);
  return commands !== undefined && approvalOf(commands, stateFolder) === "approved";
}

/**
 * One rule's result as `run` would give it, without the cost of a report and with no record kept.
 * It is for a tree that someone is editing, so a changed protected file is not put back.
 */
export async function runOneRule(workspace: Workspace, bound: BoundRule): Promise<Result> {
  const { repo, now, env } = workspace;
  const allowances = await readAllowances(repo);
  const commands = once(async () =>
    (await import("./command-gate.js")).CommandGate.open(workspace, { restore: false }),
  );
  const { result } = await evaluate(bound, { workspace, commands });
  const { results } = applyAllowances([result], allowances, { now, everyRule: false });
  const mask = secretMasker(env);
  const [counted] = await applyBaseline(workspace, results, await readCounts(repo), mask);
  return masked(counted ?? result, mask);
}
