import {
  type Criterion,
  type Evidence,
  measuredShare,
  type Readiness,
  type Scorecard,
  type Scored,
  type ScoreReport,
} from "../domain/score.js";

export function scoreSubject({ repository, folder, branch, commit, dirty }: ScoreReport): string {
  const state = [branch, commit?.slice(0, 9), dirty && "with uncommitted changes"].filter(Boolean);
  return `Score of ${repository ?? folder ?? "this repository"}${state.length > 0 ? ` (${state.join(", ")})` : ""}`;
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

export function whyWithheld({ withheld }: Pick<Scored, "withheld">): string {
  return withheld?.kind === "not-applicable" ? "does not apply" : "not measured";
}

/** A criterion's colour and whether it is only in part, or why it has none. */
export function criterionVerdict(criterion: Criterion): string {
  if (criterion.colour === null) return whyWithheld(criterion);
  return `${criterion.colour}${measuredShare(criterion.metrics).unmeasured > 0 ? ", in part" : ""}`;
}

/** A score with its decimals, or as many dashes where it is withheld. */
export function figure({ score }: Scored, decimals: number): string {
  return score === null ? "-".repeat(decimals + 2) : (score + 1e-9).toFixed(decimals);
}

export function describeFact({ message, allowance }: Evidence): string {
  return allowance === undefined ? message : `${message} (Allowed: ${allowance})`;
}
