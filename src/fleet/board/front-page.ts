import { colourOf, CRITERIA, CRITERION_IDS, type CriterionId } from "../../domain/score.js";
import { count } from "../../domain/text.js";
import { type Content, markup } from "../../report/html/markup.js";
import { minuteOf, page } from "../../report/html/page.js";
import { badge, list, section, tiles, toneOf } from "../../report/html/parts.js";
import { table } from "../../report/html/table.js";
import { sum } from "../../score/evidence.js";
import { attentionSections } from "./attention.js";
import { neglectNotice, systemLink } from "./cells.js";
import { chart, charts } from "./chart.js";
import { countOf, type Lapse } from "./rule-health.js";
import { rankingSection } from "./ranking.js";
import { type BoardTime, byOrganisation, type SystemSummary } from "./system-summary.js";
import { fleetTrend, mean } from "./trend.js";

export function frontPage(
  listed: SystemSummary[],
  unlisted: SystemSummary[],
  time: BoardTime,
): string {
  const organisations = byOrganisation(listed);
  organisations.delete(undefined);
  const scope = organisations.size > 0 ? ` in ${count(organisations.size, "organisation")}` : "";
  return page({
    kind: "Fleet board",
    heading: `${count(listed.length, "system")}${scope}`,
    about: markup`As of ${minuteOf(time.now.toISOString())} · Export ${exported("systems.csv")}, ${exported("findings.csv")}, ${exported("history.csv")}`,
    body: [
      neglectNotice(time),
      totals(listed),
      charts(
        chart(
          "Mean score",
          fleetTrend(listed, ({ score }) => score, mean),
          100,
        ),
        chart(
          "Open findings",
          fleetTrend(listed, ({ findings }) => findings, sum),
        ),
      ),
      rankingSection(listed),
      attentionSections(listed),
      criteriaSection(listed),
      unlisted.length > 0 &&
        section("unlisted", "No longer in the fleet file", [
          markup`<p class="soft">Their results are kept, and count in no figure here.</p>`,
          list(unlisted.map((standing) => systemLink(standing, ""))),
        ]),
    ],
  });
}

function totals(standings: SystemSummary[]): Content {
  const figures = standings.flatMap((standing) => standing.figures ?? []);
  const scores = figures.flatMap(({ score }) => score ?? []);
  const findings = figures.flatMap((each) => each.findings ?? []);
  const score = scores.length > 0 ? Math.round(sum(scores) / scores.length) : undefined;
  const lapsed = (kind: Lapse["kind"]): number =>
    sum(standings.map((each) => countOf(each.lapses, kind)));
  const scheduled = figures.filter(({ hasSchedule }) => hasSchedule).length;
  const of = (n: number): string => `${n} of ${count(standings.length, "system")}`;
  return tiles([
    {
      value: score === undefined ? "Not known" : `${score} / 100`,
      label: `Mean score${score === undefined ? "" : `: ${colourOf(score)}`}`,
      note: `Over ${of(scores.length)}`,
      tone: toneOf(score === undefined ? null : colourOf(score)),
      href: "#systems",
    },
    {
      value: findings.length > 0 ? sum(findings) : "Not known",
      label: "Open findings",
      note: `Over ${of(findings.length)}`,
      tone: findings.length > 0 ? "bad" : "quiet",
      href: "#systems",
    },
    {
      value: standings.filter(({ state }) => state !== "current").length,
      label: "Systems not current",
      note: "Unknown, missing or out of date",
      tone: "doubt",
      href: "#not-current",
    },
    {
      value: lapsed("broken") + lapsed("stopped"),
      label: "Broken or stopped rules",
      note: `${count(sum(figures.map(({ unknownRules }) => unknownRules)), "rule")} could not run`,
      tone: "bad",
      href: "#lapses",
    },
    {
      value: scheduled > 0 ? lapsed("overdue") : "Not known",
      label: "Overdue rules",
      note: `Known for ${of(scheduled)}`,
      tone: scheduled > 0 ? "warn" : "quiet",
      href: "#lapses",
    },
  ]);
}

function criteriaSection(standings: SystemSummary[]): Content {
  const all = standings.flatMap(({ figures }) => figures?.criteria ?? []);
  const scoresOf = (id: CriterionId): number[] =>
    all.flatMap((criterion) => (criterion.id === id ? (criterion.score ?? []) : []));
  const meanCell = (id: CriterionId): Content => {
    if (scoresOf(id).length === 0) return badge("quiet", "withheld");
    const value = mean(scoresOf(id));
    return badge(toneOf(colourOf(value * 20)), `${value.toFixed(1)} ${colourOf(value * 20)}`);
  };
  const overview = table<CriterionId>(
    [
      {
        label: "Criterion",
        cell: (id) => markup`<a href="criteria/${id}.html">${CRITERIA[id].name}</a>`,
      },
      { label: "Mean out of 5", cell: meanCell },
      { label: "Systems scored", cell: (id) => scoresOf(id).length },
      { label: "What it measures", long: true, cell: (id) => CRITERIA[id].about },
    ],
    CRITERION_IDS,
  );
  return section("criteria", "Criteria", overview);
}

function exported(file: string): ReturnType<typeof markup> {
  return markup`<a href="${file}" download>${file}</a>`;
}
