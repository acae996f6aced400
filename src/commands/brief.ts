import { assistantBriefing } from "../agent/briefing/briefing.js";
import { checkOf } from "../runners/bind.js";
import { runBuiltin } from "../runners/builtin.js";
import { assignmentOf, type FiledFindings, ruleToJudge } from "../engine/agent/assignment.js";
import { contextFor, type Workspace } from "../engine/workspace.js";

export interface Brief {
  schemaVersion: 1;
  /** The rule's id. */
  rule: string;
  commit: string | null;
  /** The paths to read this time, best first. */
  worklist: string[];
  /** Markdown. */
  briefing: string;
}

/** What an assistant needs to judge a rule. Its built-in check is run for the evidence, and nothing is recorded. */
export async function brief(
  workspace: Workspace,
  name: string,
  filed?: FiledFindings,
): Promise<Brief> {
  const { rule, runner } = await ruleToJudge(workspace, name);
  const context = contextFor(workspace, rule);
  const check = checkOf(runner);
  const proved = check === undefined ? undefined : await runBuiltin(check, context);
  const assignment = await assignmentOf(context, proved, await filed?.(rule.id));
  const { commit, text } = await assistantBriefing(assignment);
  const worklist = (await assignment.worklist()).map(({ path }) => path);
  return { schemaVersion: 1, rule: rule.id, commit, worklist, briefing: text };
}
