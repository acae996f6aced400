import { Account } from "../../agent/api/budget.js";
import { AgentFailure } from "../../agent/api/failure.js";
import type { Assignment } from "../../agent/assignment.js";
import { DOCUMENTATION } from "../../agent/coverage/scope.js";
import { type AgentSettings, reviewSizeFor } from "../../agent/settings.js";
import { dependsOnDate, verdictCache } from "../../agent/verdict-cache.js";
import { ran, unknown } from "../../domain/outcome.js";
import type { Judgement } from "../../domain/result.js";
import { assignmentOf, emptyScope, type FiledFindings } from "./assignment.js";
import { conclude, withoutVerdict } from "./conclude.js";
import type { Judge } from "./judge.js";

const STRICT = { needsBecause: true };

/** The judge of one run, which asks a model and holds the run's budget. It judges one rule at a time. */
export function apiJudge(
  settings: AgentSettings,
  filed?: FiledFindings,
  run = new Account("run", settings.perRun),
): Judge {
  const { model, perRule } = settings;

  return async (context, proved) => {
    const { rule, env, signal, stateFolder } = context;
    const assignment = await assignmentOf(
      context,
      proved,
      await filed?.(rule.id),
      reviewSizeFor(perRule),
    );
    const asked: Judgement = { via: "api", model };
    const nothing = await emptyScope(assignment);
    if (nothing) return { outcome: nothing, judgement: asked, rejected: [] };

    const cache = await verdictCache(assignment, model, stateFolder);
    if ((await assignment.worklist()).length === 0) {
      const judgement = { ...asked, cached: true };
      const earlier = cache.read();
      const again = earlier && (await conclude(assignment, earlier, STRICT));
      if (again?.outcome.status === "ran") return { ...again, judgement };
      if (isSettled(assignment))
        return { ...(await withoutVerdict(assignment, ran([]))), judgement };
    }

    const { askModel } = await import("../../agent/api/ask.js");
    const { result, usage } = await askModel(assignment, { settings, run, env, signal });
    const judgement = { ...asked, ...(usage && { usage }) };
    if (result instanceof AgentFailure) {
      const failure = unknown("agent-failed", assignment.view.mask(result.message), result.remedy);
      return { ...(await withoutVerdict(assignment, failure)), judgement };
    }

    const ruling = await conclude(assignment, result.answer, STRICT, stateFolder);
    // A larger budget must be able to buy a fuller verdict.
    if (ruling.outcome.status === "ran" && !result.hurried) cache.write(result.answer);
    return { ...ruling, judgement };
  };
}

/** Whether an empty worklist leaves nothing to ask. Other rules can be broken by a file that none of theirs refers to. */
function isSettled({ check, rule, proved, reviews }: Assignment): boolean {
  const wantsEdits = rule.autoFix && proved?.observations.some(({ fix }) => !fix);
  return check === DOCUMENTATION && reviews.length > 0 && !dependsOnDate(rule) && !wantsEdits;
}
