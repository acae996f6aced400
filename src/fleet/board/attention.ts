import { groupBy } from "../../domain/collections.js";
import { count } from "../../domain/text.js";
import { type Content, type Markup, markup } from "../../report/html/markup.js";
import { badge, folded, prose, section } from "../../report/html/parts.js";
import { STATES, systemLinks } from "./cells.js";
import type { SystemSummary } from "./system-summary.js";

const REASONS_IN_VIEW = 5;

/** The systems that are not being scanned. A shard that fails gives many one reason, which is said once. */
export function notCurrentSection(standings: SystemSummary[]): Content {
  const cards = (["unknown", "missing", "out-of-date"] as const).flatMap((state) => {
    const systems = standings.filter((system) => system.state === state);
    return systems.length > 0 ? [stateCard(state, systems)] : [];
  });
  return cards.length > 0 && section("not-current", "Systems that are not current", cards);
}

function stateCard(state: SystemSummary["state"], systems: SystemSummary[]): Markup {
  const { tone, words } = STATES[state];
  const entries = [...groupBy(systems, (system) => JSON.stringify(reasonsOf(system))).values()]
    .sort((a, b) => b.length - a.length)
    .map(
      (same) =>
        markup`<div class="entry">${systemLinks(same)}${whyNotCurrent(same[0] as SystemSummary)}</div>\n`,
    );
  const later = entries.slice(REASONS_IN_VIEW);
  return markup`<article class="card ${tone}"><div class="head"><h3>${badge(tone, words)}</h3> <span class="soft">${count(systems.length, "system")}</span></div>
${entries.slice(0, REASONS_IN_VIEW)}${later.length > 0 && folded(`${later.length} more`, later)}</article>\n`;
}

export function whyNotCurrent(system: SystemSummary): Content {
  const { why, lastGood, remedy } = reasonsOf(system);
  return [prose(why), prose(lastGood), prose(remedy, "Next")];
}

function reasonsOf({ state, detail, remedy, scannedAt = "", age = 0, history }: SystemSummary): {
  why?: string;
  lastGood?: string;
  remedy?: string;
} {
  if (state === "missing")
    return { why: "It is in the fleet file, and there is no result for it. Did its shard run?" };
  if (state === "unlisted")
    return { why: "The fleet file no longer names it, so it is not being scanned." };
  if (state === "out-of-date") {
    return {
      why: `It was last scanned on ${scannedAt.slice(0, 10)}, ${count(age, "day")} before this board was made.`,
    };
  }
  const good = history.findLast(({ status }) => status === "scanned");
  const lastGood = good && `Its last good scan was on ${good.scannedAt.slice(0, 10)}.`;
  return { why: detail, lastGood, remedy };
}
