import type { Assignment, EarlierFinding } from "../agent/assignment.js";
import { openFindings } from "../agent/open-findings.js";
import { View } from "../agent/view.js";
import type { CheckContext } from "../checks/check.js";
import { noSubjects } from "../checks/coverage.js";
import { ruleScope } from "../domain/globs.js";
import type { Outcome } from "../domain/outcome.js";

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
