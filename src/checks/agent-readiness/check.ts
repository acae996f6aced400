import type { Observation } from "../../domain/finding.js";
import { ruleScope } from "../../domain/globs.js";
import { ran } from "../../domain/outcome.js";
import { type Readiness, READINESS_IDS } from "../../domain/score.js";
import { PASS_MARK, scoreReadiness } from "../../score/readiness/readiness.js";
import type { Check } from "../check.js";
import { noSubjects } from "../shared/coverage.js";
import { findingsOf, hazardsOf, within } from "./readiness-findings.js";
import { scoreThreshold } from "../shared/score-threshold.js";

export const check: Check = async ({ repo, rule }) => {
  const threshold = scoreThreshold(rule, 100);
  const inScope = ruleScope(rule);
  if (rule.paths.length > 0 && !(await repo.files()).some(inScope)) {
    return noSubjects(rule, "files");
  }
  const { readiness, assessed } = await scoreReadiness(repo, READINESS_IDS, inScope);
  const isMet = threshold !== undefined && (readiness.score ?? 0) >= threshold;
  const observations = [
    ...(threshold === undefined || isMet ? [] : [shortfall(readiness, threshold)]),
    ...assessed.flatMap((one) => (isMet ? hazardsOf(one) : findingsOf(one, PASS_MARK))),
  ];
  const against = threshold === undefined ? `${PASS_MARK} for each check` : `${threshold} overall`;
  return ran(within(inScope, observations), {
    gaps: assessed.flatMap(({ gaps }) => gaps),
    notes: [
      `Readiness is ${readiness.score} out of 100 (${readiness.band}). The mark is ${against}.`,
    ],
  });
};

function shortfall({ score, checks, recommendations }: Readiness, threshold: number): Observation {
  return {
    subject: "readiness",
    kind: "readiness",
    message: `Agent readiness is ${score} out of 100, under the rule's Threshold of ${threshold}.`,
    evidence: checks.map((one) => `${one.id} ${one.score}`).join(", "),
    remedy: recommendations[0]?.nextStep ?? "Lower the rule's Threshold: no step would raise it.",
  };
}
