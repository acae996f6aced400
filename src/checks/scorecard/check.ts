import type { Observation } from "../../domain/finding.js";
import { type Gap, ran, skipped, unknown } from "../../domain/outcome.js";
import { type Criterion, CRITERION_IDS, describeCoverage } from "../../domain/score.js";
import { scoreCriteria } from "../../score/scorecard/scorecard.js";
import type { Check } from "../check.js";
import { noSubjects } from "../shared/coverage.js";
import { scoreThreshold } from "../shared/score-threshold.js";
import { scorecardInputs } from "./inputs.js";

export const check: Check = async (context) => {
  const { repo, rule } = context;
  const threshold = scoreThreshold(rule, 5);
  const instruments = await scorecardInputs(context);
  if (!(await repo.files()).some(instruments.inScope)) return noSubjects(rule, "files");
  const scorecard = await scoreCriteria(instruments, CRITERION_IDS);
  const gaps = scorecard.criteria.flatMap(gapsOf);
  if (scorecard.score === null) {
    const [gap] = gaps;
    return gap
      ? unknown(
          "nothing-to-check",
          gap.message,
          "`harness-gc score` says what each criterion needs.",
          { gaps },
        )
      : skipped("not-applicable", "No criterion applies to this repository.");
  }
  const mark = threshold === undefined ? "red" : `red or under ${threshold} (the rule's Threshold)`;
  return ran(
    scorecard.criteria.flatMap((criterion) => findingOf(criterion, threshold)),
    {
      gaps,
      notes: [
        `The scorecard is ${scorecard.score} out of 100 (${scorecard.colour}). ${describeCoverage(scorecard)}`,
        `A criterion is a finding when it is ${mark}, or has a Critical finding.`,
      ],
    },
  );
};

function findingOf(criterion: Criterion, threshold = 0): Observation[] {
  const { id, name, score, colour, critical, evidence, nextStep } = criterion;
  if (score === null || !(colour === "red" || critical || score < threshold)) return [];
  const why = colour === "red" ? "which is red" : `under the rule's Threshold of ${threshold}`;
  return [
    {
      subject: critical ? `${id} critical` : id,
      kind: id,
      severity: critical ? "critical" : "warning",
      message: `${name} scores ${score.toFixed(1)} out of 5, ${critical ? "with a Critical finding" : why}.`,
      evidence: evidence.map(({ message }) => message).join("\n"),
      remedy: nextStep ?? `See \`harness-gc score --only ${id}\`.`,
    },
  ];
}

function gapsOf({ id, name, metrics }: Criterion): Gap[] {
  return metrics.flatMap(({ name: metric, withheld, notChecked = [] }) =>
    (withheld?.kind === "not-measured" ? [withheld.reason] : notChecked.slice(0, 1)).map(
      (reason) => ({
        kind: id,
        message: `${name}, ${metric.toLowerCase()}: ${reason}`,
      }),
    ),
  );
}
