import type { Assignment, EarlierFinding } from "../../agent/assignment.js";
import { openFindings } from "../../agent/open-findings.js";
import { View } from "../../agent/view.js";
import type { CheckContext } from "../../checks/check.js";
import { noSubjects } from "../../checks/shared/coverage.js";
import { InputError } from "../../domain/errors.js";
import { ruleScope } from "../../domain/globs.js";
import type { Outcome } from "../../domain/outcome.js";
import type { BoundRule } from "../../domain/rule.js";
import { findRule } from "../select.js";
import type { Workspace } from "../workspace.js";

/** The agent's open findings in the tracker, by rule id. */
export type FiledFindings = (rule: string) => Promise<EarlierFinding[]>;

/** The rule that `brief` or `submit` names, which must be one that the agent judges. */
export async function ruleToJudge(workspace: Workspace, name: string): Promise<BoundRule> {
  const bound = await findRule(workspace, name);
  const { rule, runner } = bound;
  const [problem] = rule.problems;
  if (problem) {
    const place = `${workspace.harness?.path}:${problem.line}`;
    throw new InputError(`${place}: ${problem.message}`, problem.hint ?? "Fix the rule first.");
  }
  if (runner.kind === "agent" || runner.kind === "none") return bound;
  throw new InputError(
    `Rule "${rule.name}" is not judged by the agent: its runner is ${runner.kind}.`,
    `Run it with: harness-gc run ${rule.id}`,
  );
}

/** What the agent is given of a run. `filed` are the rule's open findings in the tracker. */
export async function assignmentOf(
  { repo, rule, harness, now, env, stateFolder }: CheckContext,
  proved: Outcome | undefined,
  filed: EarlierFinding[] = [],
): Promise<Assignment> {
  const view = new View(repo, env);
  const open = await openFindings(view, rule, stateFolder, filed);
  return { view, rule, harness, now, proved, open };
}

/** The outcome of a rule whose Paths match no file, which no verdict may call clean. */
export async function emptyScope({ view, rule, proved }: Assignment): Promise<Outcome | undefined> {
  if (rule.paths.length === 0 || proved?.status === "ran") return undefined;
  return [...(await view.files())].some(ruleScope(rule)) ? undefined : noSubjects(rule, "files");
}
