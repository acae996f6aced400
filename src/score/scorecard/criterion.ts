import {
  criterionColour,
  measuredShare,
  CRITERIA,
  type Criterion,
  type CriterionId,
  type Metric,
} from "../../domain/score.js";
import { unique } from "../../domain/collections.js";
import { mean, rounded } from "../evidence.js";

/** These two share half of their criterion, and duplication has the other half. */
const ONE_PART = ["complexity", "complexity-gate"];

export function criterionOf(id: CriterionId, metrics: Metric[]): Criterion {
  const { name } = CRITERIA[id];
  const evidence = metrics.map((metric) => ({ message: `${metric.name}: ${metric.summary}` }));
  const critical = metrics.some((metric) => metric.critical);
  const scored = metrics.filter(({ score }) => score !== null);
  const stepToMeasure = metrics.find(({ score, nextStep }) => score === null && nextStep)?.nextStep;
  const [weakest] = scored.toSorted(
    (a, b) =>
      Number(b.critical ?? false) - Number(a.critical ?? false) || (a.score ?? 0) - (b.score ?? 0),
  );
  const nextStep = weakest?.nextStep ?? stepToMeasure ?? null;
  if (!weakest) {
    const reason = unique(metrics.map(({ summary }) => summary)).join(" ");
    const kind = metrics.some(({ withheld }) => withheld?.kind === "not-measured")
      ? "not-measured"
      : "not-applicable";
    return {
      id,
      name,
      score: null,
      colour: null,
      critical,
      summary: reason,
      withheld: { kind, reason },
      evidence,
      nextStep,
      metrics,
    };
  }
  const scoresOf = (some: Metric[]): number[] => some.flatMap(({ score }) => score ?? []);
  const shared = scoresOf(scored.filter((metric) => ONE_PART.includes(metric.id)));
  const alone = scoresOf(scored.filter((metric) => !ONE_PART.includes(metric.id)));
  const score = rounded(mean([...alone, ...(shared.length > 0 ? [mean(shared)] : [])]), 1);
  const share = measuredShare(metrics);
  const part =
    share.unmeasured > 0
      ? ` Rests on ${share.measured} of ${share.measured + share.unmeasured} metrics.`
      : "";
  const summary = `${weakest.score === 5 ? "Full marks." : `${weakest.name}: ${weakest.summary}`}${part}`;
  return {
    id,
    name,
    score,
    colour: criterionColour(score, share),
    critical,
    summary,
    evidence,
    nextStep,
    metrics,
  };
}
