import { ruleScope } from "../../domain/globs.js";
import { ran, skipped } from "../../domain/outcome.js";
import type { ReadinessId } from "../../domain/score.js";
import { rounded } from "../../score/evidence.js";
import { PASS_MARK, scoreReadiness } from "../../score/readiness/readiness.js";
import type { Check } from "../check.js";
import { noSubjects } from "../shared/coverage.js";
import { findingsOf, hazardsOf, within } from "./readiness-findings.js";
import { scoreThreshold } from "../shared/score-threshold.js";

/** One of the readiness checks as a rule of its own. */
export function readinessCheck(id: ReadinessId): Check {
  return async ({ repo, rule }) => {
    const threshold = scoreThreshold(rule, 1);
    const inScope = ruleScope(rule);
    if (rule.paths.length > 0 && !(await repo.files()).some(inScope)) {
      return noSubjects(rule, "files");
    }
    const [check] = (await scoreReadiness(repo, [id], inScope)).assessed;
    if (!check) return skipped("not-applicable", "The repository holds no software project.");
    const mark = threshold ?? PASS_MARK;
    const isMet = threshold !== undefined && check.score >= threshold;
    const from = threshold === undefined ? "the default" : "the rule's Threshold";
    return ran(within(inScope, isMet ? hazardsOf(check) : findingsOf(check, mark)), {
      gaps: check.gaps,
      notes: [`Scored ${rounded(check.score, 2)} out of 1, against ${mark} (${from}).`],
    });
  };
}
