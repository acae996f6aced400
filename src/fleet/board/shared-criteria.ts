import {
  colourOf,
  CRITERIA,
  CRITERION_IDS,
  type CriterionId,
  totalOf,
} from "../../domain/score.js";
import { count } from "../../domain/text.js";
import { type Content, markup } from "../../report/html/markup.js";
import { page } from "../../report/html/page.js";
import { banner, filters, section } from "../../report/html/parts.js";
import { table } from "../../report/html/table.js";
import {
  criterionColumn,
  INNER_LINKS,
  neglectNotice,
  scoreBadge,
  searchable,
  systemColumn,
} from "./cells.js";
import { type BoardTime, criterionIn, ranked, type SystemSummary } from "./system-summary.js";

/** In a folder that every release's workflow publishes. */
export const SHARED_PAGE = "criteria/shared.html";

/** The fleet's ranking on only those criteria that every scored system has. */
export interface SharedRanking {
  criteria: CriterionId[];
  /** Those that some systems have and others lack. */
  uneven: CriterionId[];
  places: Map<string, { rank?: number; score: number | null }>;
}

function scoredSystems(systems: SystemSummary[]): SystemSummary[] {
  return systems.filter(({ figures }) => typeof figures?.score === "number");
}

export function sharedRanking(systems: SystemSummary[]): SharedRanking {
  const scored = scoredSystems(systems);
  const having = (id: CriterionId): number =>
    scored.filter((system) => typeof criterionIn(system, id)?.score === "number").length;
  const present = CRITERION_IDS.filter((id) => having(id) > 0);
  const criteria = present.filter((id) => having(id) === scored.length);
  const scoreOf = (system: SystemSummary): number | null =>
    totalOf(
      criteria.flatMap((id) => criterionIn(system, id)?.score ?? []),
      system.figures?.capped ?? false,
    );
  return {
    criteria,
    uneven: present.filter((id) => !criteria.includes(id)),
    places: new Map(
      ranked(scored, scoreOf).map((row) => [row.id, { rank: row.rank, score: scoreOf(row) }]),
    ),
  };
}

/** Warns, on the front page, that scores which rest on different criteria do not compare. */
export function unevenNotice(
  systems: SystemSummary[],
  { criteria, uneven }: SharedRanking,
): Content {
  if (uneven.length === 0) return undefined;
  const lacks = uneven.map((id) => {
    const kinds = scoredSystems(systems).flatMap(
      (system) => criterionIn(system, id)?.withheld?.kind ?? [],
    );
    const unmeasured = kinds.filter((kind) => kind === "not-measured").length;
    const parts = [
      unmeasured > 0 && `is not measured in ${count(unmeasured, "system")}`,
      kinds.length > unmeasured &&
        `does not apply to ${count(kinds.length - unmeasured, "system")}`,
    ];
    return `${CRITERIA[id].name} ${parts.filter(Boolean).join(" and ")}. `;
  });
  const offer =
    criteria.length > 0
      ? markup`<a href="${SHARED_PAGE}">Rank them on the ${count(criteria.length, "criterion", "criteria")} that all share.</a>`
      : "No criterion is scored in all of them, so compare one criterion at a time.";
  return banner("part", "These ranks rest on different criteria.", markup`<p>${lacks}${offer}</p>`);
}

export function sharedPage(
  systems: SystemSummary[],
  { criteria, places }: SharedRanking,
  time: BoardTime,
): string {
  const scoreOf = ({ id }: SystemSummary): number | null => places.get(id)?.score ?? null;
  const overall = new Map(
    ranked(systems, ({ figures }) => figures?.score).map(({ id, rank }) => [id, rank]),
  );
  const ranking = table<SystemSummary>(
    [
      systemColumn("../"),
      { label: "Organisation", long: true, cell: ({ organisation }) => organisation },
      { label: "Shared score", cell: (system) => scoreBadge(scoreOf(system)), sortKey: scoreOf },
      { label: "Rank on all its criteria", cell: ({ id }) => overall.get(id) },
      ...criteria.map((id) => criterionColumn(id, "../")),
    ],
    ranked(scoredSystems(systems), scoreOf),
    (system) => searchable(system, colourOf(scoreOf(system) ?? 0)),
  );
  const names = criteria.map((id) => CRITERIA[id].name).join(", ");
  return page({
    kind: "Ranking",
    heading: "On shared criteria",
    about: names
      ? `Only what every scored system has: ${names}. A Critical finding still multiplies the score by 0.4.`
      : "No criterion is scored in every system.",
    links: INNER_LINKS,
    body: [
      neglectNotice(time),
      criteria.length > 0 && section("systems", "Systems", [filters([]), ranking]),
    ],
  });
}
