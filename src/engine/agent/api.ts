import { Account } from "../../agent/api/budget.js";
import { AgentFailure } from "../../agent/api/failure.js";
import { rememberFindings } from "../../agent/open-findings.js";
import type { AgentSettings } from "../../agent/settings.js";
import { verdictCache } from "../../agent/verdict-cache.js";
import { reviewAnswer } from "../../agent/verify/answer.js";
import { unknown } from "../../domain/outcome.js";
import type { Judgement } from "../../domain/result.js";
import type { Judge } from "./judge.js";
import { assignmentOf, emptyScope, type FiledFindings } from "./assignment.js";

/** The judge of one run, which asks a model and holds the run's budget. It judges one rule at a time. */
export function apiJudge(settings: AgentSettings, filed?: FiledFindings): Judge {
  const run = new Account("run", settings.perRun);
  const { model } = settings;

  return async (context, proved) => {
    const { rule, env, signal, stateFolder } = context;
    const assignment = await assignmentOf(context, proved, await filed?.(rule.id));
    const asked: Judgement = { via: "api", model };
    const nothing = await emptyScope(assignment);
    if (nothing) return { outcome: nothing, judgement: asked, rejected: [] };

    const cache = await verdictCache(assignment, model, stateFolder);
    const earlier = cache.read();
    if (earlier) {
      const { outcome, rejected, fixes } = await reviewAnswer(assignment, earlier);
      if (outcome.status === "ran")
        return { outcome, judgement: { ...asked, cached: true }, rejected, fixes };
    }

    const { askModel } = await import("../../agent/api/ask.js");
    const { result, usage } = await askModel(assignment, { settings, run, env, signal });
    const judgement = { ...asked, ...(usage && { usage }) };
    if (result instanceof AgentFailure) {
      const cause = assignment.view.mask(result.message);
      return { outcome: unknown("agent-failed", cause, result.remedy), judgement, rejected: [] };
    }

    const { outcome, kept, rejected, fixes } = await reviewAnswer(assignment, result.answer);
    if (outcome.status === "ran") {
      await rememberFindings(assignment, stateFolder, kept);
      // A larger budget must be able to buy a fuller verdict.
      if (!result.hurried) cache.write(result.answer);
    }
    return { outcome, judgement, rejected, fixes };
  };
}
