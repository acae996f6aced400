import type { Assignment, EarlierFinding } from "../../agent/assignment.js";
import { storedReviews } from "../../agent/coverage/store.js";
import { subjectsOf } from "../../agent/coverage/survey.js";
import { worklistOf } from "../../agent/coverage/worklist.js";
import { carriedFindings, openFindings } from "../../agent/open-findings.js";
import { REVIEW_SIZE } from "../../agent/settings.js";
import { View } from "../../agent/view.js";
import type { CheckContext } from "../../checks/check.js";
import { noSubjects } from "../../checks/shared/coverage.js";
import { once } from "../../domain/collections.js";
import { InputError } from "../../domain/errors.js";
import { ruleScope } from "../../domain/globs.js";
import type { Outcome } from "../../domain/outcome.js";
import { mergeReviews, type Review } from "../../domain/review.js";
import type { BoundRule } from "../../domain/rule.js";
import { bind, checkOf } from "../../runners/bind.js";
import { findRule } from "../select.js";
import type { Workspace } from "../workspace.js";

/** What the tracker holds of a rule: the agent's open findings, and the reviews that were published. */
export interface Filed {
  findings: EarlierFinding[];
  reviews: Review[];
}

export type FiledFindings = (rule: string) => Promise<Filed>;

export function filedIn(workspace: Workspace): FiledFindings {
  return async (rule) => {
    const { readOpenAgentFindings, readReviews } = await import("../../issues/read.js");
    return {
      findings: await readOpenAgentFindings(workspace, rule),
      reviews: await readReviews(workspace, rule),
    };
  };
}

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

/** What the agent is given of a run. */
export async function assignmentOf(
  { repo, rule, harness, now, env, stateFolder }: CheckContext,
  proved: Outcome | undefined,
  filed?: Filed,
  size = REVIEW_SIZE,
): Promise<Assignment> {
  const view = new View(repo, env);
  const check = checkOf(bind(rule, repo).runner);
  const reviews = mergeReviews(filed?.reviews, storedReviews(stateFolder, rule));
  const carried = await carriedFindings({ view, rule }, reviews);
  const open = await openFindings({ view, rule }, carried, filed?.findings ?? []);
  const subjects = once(() => subjectsOf(view, rule, check));
  const grounds = { view, rule, check, harness, now, proved, reviews, carried, open, subjects };
  return { ...grounds, worklist: once(() => worklistOf(grounds, size)) };
}

/** The outcome of a rule whose Paths match no file, which no verdict may call clean. */
export async function emptyScope({ view, rule, proved }: Assignment): Promise<Outcome | undefined> {
  if (rule.paths.length === 0 || proved?.status === "ran") return undefined;
  return [...(await view.files())].some(ruleScope(rule)) ? undefined : noSubjects(rule, "files");
}
