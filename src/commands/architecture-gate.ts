import { readBaseline } from "../checks/architecture/baseline.js";
import { requireContract } from "../checks/architecture/contract.js";
import { CONTRACT_FILE } from "../checks/architecture/files.js";
import { ran, skipped } from "../domain/outcome.js";
import { type Report, summarised } from "../domain/report.js";
import { newRule } from "../domain/rule.js";
import { run } from "../engine/run.js";
import { toEvaluation } from "../engine/to-result.js";
import type { Workspace } from "../engine/workspace.js";

const CHECK = "architecture";
const RUNNER = { kind: "builtin", check: CHECK } as const;

// As in rules/architecture.md. Reading that would load the Markdown parser, a tenth of a warm check.
const STOCK_RULE = newRule({
  name: "Architecture",
  whatItChecks: `Whether the code keeps to the components, dependencies and rules in \`${CONTRACT_FILE}\``,
  tool: `builtin:${CHECK}`,
});

/** Runs `builtin:architecture` as any run would, allowances and all. With a ref, it also looks for weakening since then. */
export async function checkArchitecture(workspace: Workspace, against?: string): Promise<Report> {
  const { repo } = workspace;
  const weaker =
    against === undefined
      ? undefined
      : await (await import("../checks/architecture/weakening.js")).weakenings(repo, against);
  // Unusable input is exit 2, where a run would call the rule unknown. A deleted contract is a weakening.
  if (!weaker) {
    requireContract(repo);
    readBaseline(repo);
  }
  // A team's own rule that happens to be called Architecture is not this check.
  const declared = workspace.rules.filter(
    ({ rule, runner }) => rule.enabled && runner.kind === "builtin" && runner.check === CHECK,
  );
  const rules = declared.length > 0 ? declared : [{ rule: STOCK_RULE, runner: RUNNER }];
  const names = rules.map(({ rule }) => rule.id);
  const report = await run({ ...workspace, rules }, { rules: names, dryRun: true });
  if (against === undefined) return report;

  const rule = newRule({
    name: "Architecture not weakened",
    frequency: "manual",
    whatItChecks: `Whether the contract and the baseline admit no more than at ${against}`,
  });
  const outcome = weaker
    ? ran(weaker)
    : skipped("not-applicable", `There is no contract at ${against}.`);
  const { result } = toEvaluation({ rule, runner: RUNNER }, outcome);
  const { id, name, line, whatItChecks, frequency, enforcement, labels, enabled } = rule;
  return summarised({
    ...report,
    rules: [
      ...report.rules,
      { id, name, line, whatItChecks, frequency, enforcement, labels, enabled },
    ],
    results: [...report.results, result],
  });
}
