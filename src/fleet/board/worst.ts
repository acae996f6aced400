import { colourOf } from "../../domain/score.js";
import { count } from "../../domain/text.js";
import { type Content, markup } from "../../report/html/markup.js";
import { section, withCode } from "../../report/html/parts.js";
import { weakestFirst } from "../../report/html/scores.js";
import { scoreBadge, stateBadge, systemLink } from "./cells.js";
import { notRunningCount } from "./rule-health.js";
import type { SharedRanking } from "./shared-criteria.js";
import { ranked, type SystemSummary } from "./system-summary.js";

const MOST = 3;

/** The lowest scores that are not green, each with what holds it down. */
export function worstSection(systems: SystemSummary[], shared: SharedRanking): Content {
  const scored = ranked(systems, ({ figures }) => figures?.score).filter(
    ({ rank }) => rank !== undefined,
  );
  const poor = scored.filter(({ figures }) => colourOf(figures?.score ?? 0) !== "green").reverse();
  if (poor.length === 0) return undefined;
  const cards = poor.slice(0, MOST).map((system) => {
    const { score = null, criteria = [] } = system.figures ?? {};
    const [weakest] = weakestFirst(criteria);
    const unmeasured = criteria.filter(({ withheld }) => withheld?.kind === "not-measured");
    const sharedRank = shared.uneven.length > 0 && shared.places.get(system.id)?.rank;
    const idle = notRunningCount(system.idleRules);
    const facts = [
      idle > 0 && `${count(idle, "rule is", "rules are")} not running.`,
      unmeasured.length > 0 && `Not measured: ${unmeasured.map(({ name }) => name).join(", ")}.`,
      sharedRank && `On shared criteria it ranks ${sharedRank} of ${scored.length}.`,
    ];
    const why = weakest && [
      markup`<b>${weakest.name} ${weakest.critical ? "has a Critical finding" : `is ${weakest.score?.toFixed(1)} of 5`}.</b> `,
      withCode(weakest.summary),
    ];
    return markup`<article class="card ${colourOf(score ?? 0) === "red" ? "bad" : "warn"}"><div class="head"><h3>${systemLink(system, "")}</h3> ${scoreBadge(score)} ${system.state !== "current" && stateBadge(system)}</div>
<p>${why}</p><small>${facts.filter(Boolean).join(" ")}</small></article>\n`;
  });
  const red = poor.filter(({ figures }) => colourOf(figures?.score ?? 0) === "red").length;
  return section("worst", "Lowest scores", [
    markup`<div class="worst">${cards}</div>`,
    poor.length > MOST &&
      markup`<p class="soft">In all, <a href="#systems">${red} red and ${poor.length - red} amber</a>.</p>`,
  ]);
}
