import { CRITERIA, criterionColour, type CriterionId } from "../../domain/score.js";
import { type Content, markup } from "../../report/html/markup.js";
import { page } from "../../report/html/page.js";
import { badge, filters, prose, section, toneOf } from "../../report/html/parts.js";
import { type CriterionBrief, criterionScore } from "../../report/html/scores.js";
import { table } from "../../report/html/table.js";
import { sum } from "../../score/evidence.js";
import { change, INNER_LINKS, neglectNotice, searchable, systemColumn } from "./cells.js";
import { chart, charts } from "./chart.js";
import { type BoardTime, criterionIn, ranked, type SystemSummary } from "./system-summary.js";
import { criterionTrend, type Measure } from "./trend.js";

/** The fleet's mean for a criterion. Like one system's score, it is not green on a minority of its metrics. */
export function criterionMean(systems: SystemSummary[], id: CriterionId): Content {
  const { value = null, note } = criterionTrend(systems, id).at(-1) ?? {};
  if (value === null) return badge("quiet", "no system is scored");
  const scored = systems
    .flatMap((system) => criterionIn(system, id) ?? [])
    .filter(({ score }) => score !== null);
  const share = {
    measured: sum(scored.map(({ measured }) => measured)),
    unmeasured: sum(scored.map(({ unmeasured }) => unmeasured)),
  };
  const colour = criterionColour(value, share);
  const words = `${value.toFixed(1)} ${colour}${share.unmeasured > 0 ? ", in part" : ""}`;
  return [badge(toneOf(colour), words), markup` <span class="soft">over ${note}</span>`];
}

export function criterionPage(
  id: CriterionId,
  standings: SystemSummary[],
  time: BoardTime,
): string {
  const measure: Measure = ({ criteria }) => criteria[id];
  const criterionOf = (system: SystemSummary): CriterionBrief | undefined =>
    criterionIn(system, id);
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
      systemColumn("../"),
      { label: "Organisation", long: true, cell: ({ organisation }) => organisation },
      {
        label: "Out of 5",
        long: true,
        cell: score,
        sortKey: (system) => criterionOf(system)?.score,
      },
      { label: "Why", long: true, cell: grounds },
    ],
    ranked(standings, (standing) => criterionOf(standing)?.score),
    (system) => searchable(system, criterionOf(system)?.colour),
  );
  return page({
    kind: "Criterion",
    heading: CRITERIA[id].name,
    about: CRITERIA[id].about,
    links: INNER_LINKS,
    body: [
      neglectNotice(time),
      markup`<p>Mean out of 5: ${criterionMean(standings, id)}</p>`,
      charts(chart("Mean out of 5", criterionTrend(standings, id), 5)),
      section("systems", "Systems", [filters([]), ranking]),
    ],
  });
}
