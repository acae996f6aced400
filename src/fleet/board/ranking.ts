import { unique } from "../../domain/collections.js";
import { colourOf, CRITERION_IDS } from "../../domain/score.js";
import { count } from "../../domain/text.js";
import { type Content, type Markup, markup } from "../../report/html/markup.js";
import { filters, section } from "../../report/html/parts.js";
import { type Column, table } from "../../report/html/table.js";
import {
  change,
  criterionColumn,
  fadedUnlessCurrent,
  scoreBadge,
  STATES,
  systemColumn,
} from "./cells.js";
import { notRunningCount } from "./rule-health.js";
import { type SharedRanking, unevenNotice } from "./shared-criteria.js";
import { byOrganisation, ranked, type SystemSummary } from "./system-summary.js";
import { hasOtherBasis } from "./trend.js";

type Row = SystemSummary & { rank?: number };

const NO_ORGANISATION = "No organisation";
const SHOWS: [string, string][] = [
  ["red", "Red"],
  ["amber", "Amber"],
  ["green", "Green"],
  ["lapsed", "With rules not running"],
  ["failing", "With rules that could not run"],
  ["not-current", "Not current"],
];

const COLUMNS: Column<Row>[] = [
  systemColumn(""),
  { label: "Score", cell: scoreCell, sortKey: ({ figures }) => figures?.score },
  { label: "Open findings", cell: findingsCell, sortKey: ({ figures }) => figures?.findings },
  {
    label: "Readiness",
    cell: ({ figures }) => figures && (figures.readiness ?? "withheld"),
    sortKey: ({ figures }) => figures?.readiness,
  },
  ...CRITERION_IDS.map((id) => criterionColumn(id, "")),
];

const LEGEND = [
  "Ranked across the fleet by score, out of 100. Criteria are out of 5: ✕ red to 2.0, ▲ amber to 3.5, ✓ green. ",
  "One that is not measured or does not apply is in no mean. ",
  "“In part” leaves out a metric that was not measured, and is amber at best if it leaves out most.",
];

/** Every system under its organisation, with its rank in the whole fleet. */
export function rankingSection(standings: SystemSummary[], shared: SharedRanking): Markup {
  const rows = ranked(standings, ({ figures }) => figures?.score);
  const groups = byOrganisation(rows);
  // Sorting leaves `undefined`, for the systems of no organisation, at the end.
  const names = [...groups.keys()].sort((a = "", b = "") => a.localeCompare(b, "en"));
  const group = (name: string | undefined, index: number): Markup => {
    const members = groups.get(name) ?? [];
    const attributes = (row: Row): Content => [
      fadedUnlessCurrent(row),
      markup` data-item data-search="${keywordsOf(row)}" data-organisation="${index}" data-show="${showsOf(row)}"`,
    ];
    return markup`<div class="group"><h3>${name ?? NO_ORGANISATION} <span class="soft">· ${count(members.length, "system")}</span></h3>${table(COLUMNS, members, attributes)}</div>`;
  };
  return section("systems", "Systems", [
    unevenNotice(standings, shared),
    markup`<p class="soft">${LEGEND}</p>`,
    filters([
      {
        name: "organisation",
        label: "Organisation",
        options: names.map((name, index) => [String(index), name ?? NO_ORGANISATION]),
      },
      { name: "show", label: "Show", options: SHOWS },
    ]),
    markup`<div class="sorts-as-one">${names.map(group)}</div>`,
  ]);
}

function keywordsOf({ name, organisation, state, figures, idleRules }: Row): string {
  const colour = typeof figures?.score === "number" && colourOf(figures.score);
  const rules = [
    ...(figures?.ruleNames ?? []),
    ...idleRules.flatMap((idleRule) => [idleRule.name, idleRule.kind]),
  ];
  return unique([name, organisation, colour, STATES[state].words, ...rules])
    .filter(Boolean)
    .join(" ");
}

function showsOf({ figures, state, idleRules }: Row): string {
  const score = figures?.score ?? null;
  return [
    score !== null && colourOf(score),
    notRunningCount(idleRules) > 0 && "lapsed",
    (figures?.unknownRules ?? 0) > 0 && "failing",
    state !== "current" && "not-current",
  ]
    .filter(Boolean)
    .join(" ");
}

function scoreCell(row: Row): Content {
  if (!row.figures) return "no score";
  const { score, capped, criteria } = row.figures;
  const scored = criteria.filter((criterion) => criterion.score !== null).length;
  return [
    scoreBadge(score),
    capped && markup`<small>Critical finding</small>`,
    change(row, score, (point) => point.score),
    hasOtherBasis(row) && markup`<small>other criteria than before</small>`,
    score !== null &&
      scored < criteria.length &&
      markup`<small>on ${scored} of ${criteria.length} criteria</small>`,
  ];
}

function findingsCell(row: Row): Content {
  if (!row.figures) return "not known";
  const idle = notRunningCount(row.idleRules);
  const { findings, partialRules, hasLostRules } = row.figures;
  return [
    findings ?? "no rule ran",
    change(row, findings, (point) => point.findings),
    hasLostRules && markup`<small>without a rule that ran before</small>`,
    idle > 0 &&
      markup`<small><a href="systems/${row.id}.html#lapses">${count(idle, "rule")} not running</a></small>`,
    partialRules > 0 && markup`<small>${count(partialRules, "rule")} ran in part</small>`,
  ];
}
