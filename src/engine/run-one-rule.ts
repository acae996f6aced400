import { once } from "../domain/collections.js";
import type { Result } from "../domain/result.js";
import type { BoundRule } from "../domain/rule.js";
import { masked, secretMasker } from "../domain/secrets.js";
import { applyAllowances, readAllowances } from "../trust/allowances.js";
import { evaluate } from "./evaluate.js";
import type { Workspace } from "./workspace.js";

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
  return masked(results[0] ?? result, secretMasker(env));
}
