import type { Evidence, Readiness, Scorecard, Scored, ScoreReport } from "../domain/score.js";

export function scoreSubject({ repository, branch, commit, dirty }: ScoreReport): string {
  const state = [branch, commit?.slice(0, 9), dirty && "with uncommitted changes"].filter(Boolean);
  return `Score of ${repository ?? "this repository"}${state.length > 0 ? ` (${state.join(", ")})` : ""}`;
}

export function readinessTotal({ score, band }: Readiness): string {
  return score === null ? "withheld" : `${score} out of 100, ${band}`;
}

export function notApplicableNote({ notApplicable }: Readiness): string | undefined {
  if (notApplicable.length === 0) return undefined;
  return `There is no software project here, so these do not apply: ${notApplicable.join(", ")}.`;
}

export function scorecardTotal({ score, colour, capped }: Scorecard): string {
  if (score === null) return "withheld";
  return `${score} out of 100, ${colour}${capped ? " (times 0.4, for a Critical finding)" : ""}`;
}

/** A score with its decimals, or as many dashes where it is withheld. */
export function figure({ score }: Scored, decimals: number): string {
  return score === null ? "-".repeat(decimals + 2) : (score + 1e-9).toFixed(decimals);
}

export function describeFact({ message, allowance }: Evidence): string {
  return allowance === undefined ? message : `${message} (Allowed: ${allowance})`;
}
