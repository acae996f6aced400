import { groupBy, unique } from "../../domain/collections.js";
import { count } from "../../domain/text.js";
import { type Content, type Markup, markup } from "../../report/html/markup.js";
import { badge, filters, folded, prose, section, type Tone } from "../../report/html/parts.js";
import { systemLinks } from "./cells.js";
import { type IdleRule, IDLE_KINDS } from "./rule-health.js";
import type { SystemSummary } from "./system-summary.js";

type Row = IdleRule & { system: SystemSummary };

const TONES: Record<IdleRule["kind"], Tone> = {
  broken: "bad",
  "never able to run": "doubt",
  stopped: "warn",
  overdue: "warn",
  skipped: "quiet",
};
const RULES_IN_VIEW = 5;

/** Every rule of the fleet that is not running, under its cause. */
export function fleetIdleRules(systems: SystemSummary[]): Markup {
  const rows = systems.flatMap((system) =>
    system.idleRules.map((idleRule) => ({ ...idleRule, system })),
  );
  const blind = systems.filter(({ figures }) => !figures?.hasSchedule).length;
  const kinds = IDLE_KINDS.filter((kind) => rows.some((row) => row.kind === kind));
  return section("lapses", "Rules that are not running", [
    rows.length === 0
      ? markup`<p>Every rule ran in each system that was scanned, and none is known to be overdue.</p>`
      : [
          filters([
            { name: "kind", label: "State", options: kinds.map((kind) => [slugOf(kind), kind]) },
          ]),
          causeCards(rows, true),
        ],
    blind > 0 &&
      markup`<p class="soft">For ${blind} of ${count(systems.length, "system")} it is not known whether a rule is overdue. Last runs are read from a repository's dashboard issue.</p>`,
  ]);
}

export function systemIdleRules(system: SystemSummary): Content {
  const rows = system.idleRules.map((idleRule) => ({ ...idleRule, system }));
  return (
    rows.length > 0 && section("lapses", "Rules that are not running", causeCards(rows, false))
  );
}

function slugOf(kind: IdleRule["kind"]): string {
  return kind.replaceAll(" ", "-");
}

function causeCards(rows: Row[], namesSystems: boolean): Markup[] {
  const rank = ([first]: Row[]): number =>
    IDLE_KINDS.findIndex((kind) => kind === first?.kind) + (first?.isIntended ? 1 : 0);
  return [...groupBy(rows, ({ kind, cause }) => `${kind} ${cause}`).values()]
    .sort((a, b) => rank(a) - rank(b) || b.length - a.length)
    .map((group) => causeCard(group as [Row, ...Row[]], namesSystems));
}

/** What all the rules of one cause share is said once. */
function causeCard(rows: [Row, ...Row[]], namesSystems: boolean): Markup {
  const [{ kind, cause, detail, nextStep }] = rows;
  const alike = [
    ...groupBy(rows, (row) => JSON.stringify([row.name, row.detail, row.nextStep])).values(),
  ];
  // A lone rule's name comes first, or it would end the card as a heading over nothing.
  const sharesDetail = alike.length > 1 && rows.every((row) => row.detail === detail);
  const sharesStep = alike.length > 1 && rows.every((row) => row.nextStep === nextStep);
  const entries = alike
    .sort((a, b) => b.length - a.length)
    .map((same) => {
      const [first] = same as [Row];
      const places = namesSystems && [
        " in ",
        systemLinks(
          same.map(({ system }) => system),
          "#lapses",
          markup` data-kind="${slugOf(kind)}"`,
        ),
      ];
      const keywords = [first.name, cause, kind, first.detail].join(" ");
      return markup`<div class="entry group" data-keywords="${keywords}"><b>${first.name}</b>${places}
${!sharesDetail && prose(first.detail)}${!sharesStep && prose(first.nextStep, "Next")}</div>\n`;
    });
  const systems = unique(rows.map(({ system }) => system)).length;
  const size = `${count(rows.length, "rule")}${namesSystems ? ` in ${count(systems, "system")}` : ""}`;
  const later = entries.slice(RULES_IN_VIEW);
  return markup`<article class="card group ${TONES[kind]}"><div class="head">${badge(TONES[kind], kind)} <h3>${cause}</h3> <span class="soft">${size}</span></div>
${sharesDetail && prose(detail)}${sharesStep && prose(nextStep, "Next")}
${entries.slice(0, RULES_IN_VIEW)}${later.length > 0 && folded(`${later.length} more`, later)}</article>\n`;
}
