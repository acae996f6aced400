import { DAY_MS } from "../../domain/dates.js";
import { colourOf, CRITERIA, CRITERION_IDS, type CriterionId } from "../../domain/score.js";
import { count } from "../../domain/text.js";
import { type Content, type Markup, markup } from "../../report/html/markup.js";
import { minuteOf, type Page } from "../../report/html/page.js";
import { badge, banner, folded, type Tone, toneOf } from "../../report/html/parts.js";
import type { Column } from "../../report/html/table.js";
import { whyWithheld } from "../../report/score-words.js";
import { type BoardTime, criterionIn, type SystemSummary } from "./system-summary.js";
import { type Measure, previous } from "./trend.js";

/** From a page to the board's folder. */
export type Root = "" | "../";

export const STATES: Record<SystemSummary["state"], { tone: Tone; words: string }> = {
  current: { tone: "good", words: "current" },
  "out-of-date": { tone: "warn", words: "out of date" },
  unknown: { tone: "doubt", words: "unknown" },
  missing: { tone: "doubt", words: "missing" },
  unlisted: { tone: "quiet", words: "no longer listed" },
};

/** The links of a page one folder down. */
export const INNER_LINKS: Page["links"] = [
  { href: "../index.html", label: "← All systems" },
  ...CRITERION_IDS.map((id) => ({ href: `../criteria/${id}.html`, label: CRITERIA[id].name })),
];

export function systemLink({ id, name }: SystemSummary, root: Root, anchor = ""): Markup {
  return markup`<a href="${root}systems/${id}.html${anchor}">${name}</a>`;
}

const SYSTEMS_IN_VIEW = 8;

/** Links to several systems in a line, each of which a filter can hide. */
export function systemLinks(systems: SystemSummary[], anchor = "", attributes?: Content): Content {
  const links = systems.map(
    (system) =>
      markup`<span data-item="${system.organisation}"${attributes}>${systemLink(system, "", anchor)}</span> `,
  );
  const rest = links.slice(SYSTEMS_IN_VIEW);
  return [
    links.slice(0, SYSTEMS_IN_VIEW),
    rest.length > 0 && folded(`and ${rest.length} more`, rest),
  ];
}

export function systemColumn(root: Root): Column<SystemSummary> {
  return {
    label: "System",
    cell: (system) => systemCell(system, root),
    sortKey: ({ name }) => name,
  };
}

const SHORT_NAMES: Record<CriterionId, string> = {
  boundaries: "Boundaries",
  apis: "APIs",
  observability: "Observable",
  tests: "Tests",
  deployment: "Deployment",
  simplicity: "Simplicity",
  security: "Security",
};

/** Each cell leads to the evidence on its system's page. */
export function criterionColumn(id: CriterionId, root: Root): Column<SystemSummary> {
  const cell = (system: SystemSummary): Content => {
    const criterion = criterionIn(system, id);
    if (!criterion) return undefined;
    const { score, colour, unmeasured, withheld } = criterion;
    const sign = withheld?.kind === "not-measured" ? "?" : "–";
    const words =
      score === null
        ? markup`<small><span aria-hidden="true">${sign}</span> ${whyWithheld(criterion)}</small>`
        : [
            badge(
              toneOf(colour),
              markup`${score.toFixed(1)}<span class="unseen"> ${colour}</span>`,
            ),
            unmeasured > 0 && markup`<small>in part</small>`,
          ];
    return markup`<a class="cell" href="${root}systems/${system.id}.html#criterion-${id}">${words}</a>`;
  };
  return { label: SHORT_NAMES[id], cell, sortKey: (system) => criterionIn(system, id)?.score };
}

/** A system's rank and name and, unless its scan is current, what is the matter with it. */
function systemCell(standing: SystemSummary & { rank?: number }, root: Root): Content {
  const { rank, state } = standing;
  return [
    rank !== undefined && markup`<span class="soft">${rank}.</span> `,
    systemLink(standing, root),
    root === "" && markup`<small class="when-sorted">${standing.organisation}</small>`,
    state !== "current" && markup`<small>${stateBadge(standing)}</small>`,
  ];
}

export function stateBadge({ state, age = 0 }: SystemSummary): Markup {
  const { tone, words } = STATES[state];
  return badge(tone, state === "out-of-date" ? `${words}: ${count(age, "day")} old` : words);
}

/** The attributes of a row that a search finds by its system's name, organisation or state, or by a colour. */
export function searchable(system: SystemSummary, colour: string | null | undefined): Content {
  const words = [system.name, system.organisation, STATES[system.state].words, colour];
  return [fadedUnlessCurrent(system), markup` data-item data-search="${words.join(" ")}"`];
}

export function fadedUnlessCurrent({ state }: SystemSummary): Content {
  return state !== "current" && markup` class="faded"`;
}

export function scoreBadge(score: number | null): Markup {
  if (score === null) return badge("quiet", "withheld");
  return badge(toneOf(colourOf(score)), `${score} ${colourOf(score)}`);
}

/** How a figure has moved since the scan before. */
export function change(standing: SystemSummary, now: number | null, measure: Measure): Content {
  const point = previous(standing, measure);
  const before = point && measure(point);
  if (now === null || typeof before !== "number" || before === now) return undefined;
  return markup`<small>${now > before ? "↑ up" : "↓ down"} from ${before}</small>`;
}

/** A board that nobody rebuilds must not go on looking current, so the reader's clock shows this. */
export function neglectNotice({ now, staleAfter }: BoardTime): Markup {
  const from = new Date(now.getTime() + 2 * Math.min(staleAfter, 36_500) * DAY_MS).toISOString();
  const headline = `This board has not been rebuilt since ${minuteOf(now.toISOString())}.`;
  return markup`<div data-from="${from}" hidden>${banner("warn", headline)}</div>`;
}
