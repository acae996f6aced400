import type { Observation } from "../../domain/finding.js";
import { rounded } from "../../score/evidence.js";
import { HIDDEN_COMMENT } from "../../score/readiness/hidden-comments.js";
import type { Assessed } from "../../score/readiness/readiness.js";

/** A check's faults, each at its place; or, where it has none and is under `mark`, its low score. */
export function findingsOf(check: Assessed, mark: number): Observation[] {
  const { id, name, score, summary, nextStep, path, faults = [] } = check;
  if (faults.length > 0 || score >= mark) return faults;
  return [
    {
      subject: id,
      kind: id,
      path,
      message: summary,
      evidence: `${name} scores ${rounded(score, 2)} out of 1, under ${mark}.`,
      remedy: nextStep ?? "Lower the rule's Threshold: this is as much as one package can score.",
    },
  ];
}

/** What is a finding even where the score meets the rule's Threshold. */
export function hazardsOf({ faults = [] }: Assessed): Observation[] {
  return faults.filter(({ kind }) => kind === HIDDEN_COMMENT);
}

export function within(inScope: (path: string) => boolean, all: Observation[]): Observation[] {
  return all.filter(({ path }) => path === undefined || inScope(path));
}
