import { colourOf, CRITERIA, CRITERION_IDS, type CriterionId } from "../../domain/score.js";
import { count } from "../../domain/text.js";
import { type Content, markup } from "../../report/html/markup.js";
import { minuteOf, page } from "../../report/html/page.js";
import { list, section, tiles, toneOf } from "../../report/html/parts.js";
import { table } from "../../report/html/table.js";
import { sum } from "../../score/evidence.js";
import { notCurrentSection } from "./attention.js";
import { neglectNotice, systemLink } from "./cells.js";
import { chart, charts } from "./chart.js";
import { criterionMean } from "./criterion-page.js";
import { fleetIdleRules } from "./idle-rules.js";
import { rankingSection } from "./ranking.js";
import { countOf, IDLE_KINDS, notRunningCount } from "./rule-health.js";
import type { SharedRanking } from "./shared-criteria.js";
import { type BoardTime, byOrganisation, type SystemSummary } from "./system-summary.js";
import { criterionTrend, findingsTrend, scoreTrend } from "./trend.js";
import { worstSection } from "./worst.js";

const LINKS = [
  { href: "#lapses", label: "Rules" },
  { href: "#trends", label: "Trends" },
  { href: "#criteria", label: "Criteria" },
  { href: "#systems", label: "Systems" },
];

export function frontPage(
  listed: SystemSummary[],
  unlisted: SystemSummary[],
  shared: SharedRanking,
  time: BoardTime,
): string {
  const organisations = byOrganisation(listed);
  organisations.delete(undefined);
  const scope = organisations.size > 0 ? ` in ${count(organisations.size, "organisation")}` : "";
  return page({
    kind: "Fleet board",
    heading: `${count(listed.length, "system")}${scope}`,
    about: markup`As of ${minuteOf(time.now.toISOString())} · Export ${exported("systems.csv")}, ${exported("findings.csv")}, ${exported("history.csv")}`,
    links: LINKS,
    body: [
      neglectNotice(time),
      worstSection(listed, shared),
      totals(listed),
      fleetIdleRules(listed),
      notCurrentSection(listed),
      section(
        "trends",
        "Trends",
        charts(
          chart("Mean score", scoreTrend(listed), 100),
          chart("Open findings", findingsTrend(listed)),
        ),
      ),
      criteriaSection(listed),
      // Last, since it is as long as the fleet.
      rankingSection(listed, shared),
      unlisted.length > 0 &&
        section("unlisted", "No longer in the fleet file", [
          markup`<p class="soft">Their results are kept, and count in no figure here.</p>`,
          list(unlisted.map((standing) => systemLink(standing, ""))),
        ]),
    ],
  });
}

function exported(file: string): Content {
  return markup`<a href="${file}" download>${file}</a>`;
}

function totals(systems: SystemSummary[]): Content {
  const [mean, findings] = [scoreTrend(systems).at(-1), findingsTrend(systems).at(-1)];
  const score = mean?.value ?? null;
  const idleRules = systems
    .flatMap((system) => system.idleRules)
    .filter(({ isIntended }) => !isIntended);
  const kinds = IDLE_KINDS.filter((kind) => countOf(idleRules, kind) > 0);
  const notRunning = sum(systems.map((system) => notRunningCount(system.idleRules)));
  // An overdue rule may also be broken or skipped.
  const twice = idleRules.length - notRunning;
  const scheduled = systems.filter(({ figures }) => figures?.hasSchedule).length;
  return tiles([
    {
      value: score === null ? "Not known" : `${score} / 100`,
      label: `Mean score${score === null ? "" : `: ${colourOf(score)}`}`,
      note: mean && `Over ${mean.note}`,
      tone: toneOf(score === null ? null : colourOf(score)),
      href: "#systems",
    },
    {
      value: findings?.value ?? "Not known",
      label: "Open findings",
      note: findings && `Over ${findings.note}`,
      tone: findings?.value ? "bad" : "quiet",
      href: "#systems",
    },
    {
      value: systems.filter(({ state }) => state !== "current").length,
      label: "Systems not current",
      note: "Unknown, missing or out of date",
      tone: "doubt",
      href: "#not-current",
    },
    {
      value: notRunning,
      label: "Rules not running",
      note: `${kinds.map((kind) => `${countOf(idleRules, kind)} ${kind}`).join(", ")}${twice > 0 ? `; ${count(twice, "is", "are")} in two states` : ""}`,
      tone: kinds.some((kind) => kind !== "skipped") ? "bad" : "warn",
      href: "#lapses",
    },
    {
      value: scheduled > 0 ? countOf(idleRules, "overdue") : "Not known",
      label: "Overdue rules",
      note: `Known for ${scheduled} of ${count(systems.length, "system")}`,
      tone: scheduled > 0 ? "warn" : "quiet",
      href: "#lapses",
    },
  ]);
}

function criteriaSection(systems: SystemSummary[]): Content {
  const overview = table<CriterionId>(
    [
      {
        label: "Criterion",
        cell: (id) => markup`<a href="criteria/${id}.html">${CRITERIA[id].name}</a>`,
      },
      {
        label: "Mean out of 5",
        long: true,
        cell: (id) => criterionMean(systems, id),
        sortKey: (id) => criterionTrend(systems, id).at(-1)?.value,
      },
      { label: "What it measures", long: true, cell: (id) => CRITERIA[id].about },
    ],
    CRITERION_IDS,
  );
  return section("criteria", "Criteria", overview);
}
