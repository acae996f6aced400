import { CRITERIA, type CriterionId } from "../../domain/score.js";
import { type Content, markup } from "../../report/html/markup.js";
import { page } from "../../report/html/page.js";
import { prose, section } from "../../report/html/parts.js";
import { type CriterionBrief, criterionScore } from "../../report/html/scores.js";
import { table } from "../../report/html/table.js";
import { change, fadedUnlessCurrent, INNER_LINKS, neglectNotice, systemCell } from "./cells.js";
import { chart, charts } from "./chart.js";
import { type BoardTime, ranked, type SystemSummary } from "./system-summary.js";
import { fleetTrend, mean, type Measure } from "./trend.js";

export function criterionPage(
  id: CriterionId,
  standings: SystemSummary[],
  time: BoardTime,
): string {
  const measure: Measure = ({ criteria }) => criteria[id];
  const criterionOf = ({ figures }: SystemSummary): CriterionBrief | undefined =>
    figures?.criteria.find((criterion) => criterion.id === id);
  const score = (standing: SystemSummary): Content => {
    const criterion = criterionOf(standing);
    if (!criterion) return "no score";
    return [criterionScore(criterion), change(standing, criterion.score, measure)];
  };
  const grounds = (standing: SystemSummary): Content => {
    const criterion = criterionOf(standing);
    const evidence = markup`<a href="../systems/${standing.id}.html#criterion-${id}">Evidence<span class="unseen"> for ${standing.name}</span></a>`;
    return criterion && [prose(criterion.summary), prose(criterion.nextStep, "Next"), evidence];
  };
  const ranking = table<SystemSummary>(
    [
      { label: "System", cell: (standing) => systemCell(standing, "../") },
      { label: "Organisation", cell: ({ organisation }) => organisation },
      { label: "Out of 5", long: true, cell: score },
      { label: "Why", long: true, cell: grounds },
    ],
    ranked(standings, (standing) => criterionOf(standing)?.score),
    fadedUnlessCurrent,
  );
  return page({
    kind: "Criterion",
    heading: CRITERIA[id].name,
    about: CRITERIA[id].about,
    links: INNER_LINKS,
    body: [
      neglectNotice(time),
      charts(chart("Mean out of 5", fleetTrend(standings, measure, mean), 5)),
      section("systems", "Systems", ranking),
    ],
  });
}
