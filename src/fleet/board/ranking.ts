import { colourOf, CRITERION_IDS, type CriterionId } from "../../domain/score.js";
import { count } from "../../domain/text.js";
import { type Content, type Markup, markup } from "../../report/html/markup.js";
import { badge, filters, section, toneOf } from "../../report/html/parts.js";
import { type Column, table } from "../../report/html/table.js";
import { change, fadedUnlessCurrent, scoreBadge, systemCell } from "./cells.js";
import { byOrganisation, ranked, type SystemSummary } from "./system-summary.js";
import { hasOtherBasis } from "./trend.js";

type Row = SystemSummary & { rank?: number };

const NO_ORGANISATION = "No organisation";
const SHORT_NAMES: Record<CriterionId, string> = {
  boundaries: "Boundaries",
  apis: "APIs",
  observability: "Observable",
  tests: "Tests",
  deployment: "Deployment",
  simplicity: "Simplicity",
  security: "Security",
};
const SHOWS: [string, string][] = [
  ["red", "Red"],
  ["amber", "Amber"],
  ["green", "Green"],
  ["lapsed", "With rules not running"],
  ["not-current", "Not current"],
];

const COLUMNS: Column<Row>[] = [
  { label: "System", cell: (row) => systemCell(row, "") },
  { label: "Score", cell: scoreCell },
  { label: "Open findings", cell: findingsCell },
  { label: "Readiness", cell: ({ figures }) => figures && (figures.readiness ?? "withheld") },
  ...CRITERION_IDS.map((id) => ({
    label: SHORT_NAMES[id],
    href: `criteria/${id}.html`,
    cell: (row: Row) => criterionCell(row, id),
  })),
];

/** Every system under its organisation, with its rank in the whole fleet. */
export function rankingSection(standings: SystemSummary[]): Markup {
  const rows = ranked(standings, ({ figures }) => figures?.score);
  const groups = byOrganisation(rows);
  // Sorting leaves `undefined`, for the systems of no organisation, at the end.
  const names = [...groups.keys()].sort((a = "", b = "") => a.localeCompare(b, "en"));
  const group = (name: string | undefined, index: number): Markup => {
    const members = groups.get(name) ?? [];
    const attributes = (row: Row): Content => [
      fadedUnlessCurrent(row),
      markup` data-item data-organisation="${index}" data-show="${showsOf(row)}"`,
    ];
    return markup`<div class="group"><h3>${name ?? NO_ORGANISATION} <span class="soft">· ${count(members.length, "system")}</span></h3>${table(COLUMNS, members, attributes)}</div>`;
  };
  return section("systems", "Systems", [
    markup`<p class="soft">Ranked across the fleet by score, out of 100. Criteria are out of 5: ✕ red to 2.0, ▲ amber to 3.5, ✓ green.
      A dash is withheld, and is in no mean. “In part” leaves out a metric that could not be measured.</p>`,
    filters([
      {
        name: "organisation",
        label: "Organisation",
        options: names.map((name, index) => [String(index), name ?? NO_ORGANISATION]),
      },
      { name: "show", label: "Show", options: SHOWS },
    ]),
    names.map(group),
  ]);
}

function showsOf({ figures, state, lapses }: Row): string {
  const score = figures?.score ?? null;
  return [
    score !== null && colourOf(score),
    lapses.length > 0 && "lapsed",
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
  const { findings, unknownRules, partialRules, hasLostRules } = row.figures;
  return [
    findings ?? "no rule ran",
    change(row, findings, (point) => point.findings),
    hasLostRules && markup`<small>without a rule that ran before</small>`,
    unknownRules > 0 && markup`<small>${count(unknownRules, "rule")} could not run</small>`,
    partialRules > 0 && markup`<small>${count(partialRules, "rule")} ran in part</small>`,
  ];
}

function criterionCell({ figures }: Row, id: CriterionId): Content {
  const criterion = figures?.criteria.find((each) => each.id === id);
  if (!criterion) return undefined;
  const { score, colour, isPartial } = criterion;
  if (score === null)
    return markup`<span aria-hidden="true">–</span><span class="unseen">withheld</span>`;
  return [
    badge(toneOf(colour), markup`${score.toFixed(1)}<span class="unseen"> ${colour}</span>`),
    isPartial && markup`<small>in part</small>`,
  ];
}
