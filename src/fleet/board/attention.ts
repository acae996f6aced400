import { count } from "../../domain/text.js";
import { type Content, markup } from "../../report/html/markup.js";
import { badge, section, withCode } from "../../report/html/parts.js";
import { table } from "../../report/html/table.js";
import { STATES, systemLink } from "./cells.js";
import type { Lapse } from "./rule-health.js";
import type { SystemSummary } from "./system-summary.js";

/** What has quietly stopped: systems that are not being scanned, and rules that are not running. */
export function attentionSections(standings: SystemSummary[]): Content {
  const notCurrent = standings.filter(({ state }) => state !== "current");
  const systems = table<SystemSummary>(
    [
      { label: "System", cell: (standing) => systemLink(standing, "") },
      { label: "State", cell: ({ state }) => badge(STATES[state].tone, STATES[state].words) },
      { label: "Why", long: true, cell: (standing) => withCode(whyNotCurrent(standing)) },
    ],
    notCurrent,
  );
  return [
    notCurrent.length > 0 && section("not-current", "Systems that are not current", systems),
    section("lapses", "Broken, stopped and overdue rules", lapses(standings)),
  ];
}

export function whyNotCurrent({
  state,
  detail,
  scannedAt = "",
  age = 0,
  history,
}: SystemSummary): string {
  if (state === "missing")
    return "It is in the fleet file, and there is no result for it. Did its shard run?";
  if (state === "unlisted") return "The fleet file no longer names it, so it is not being scanned.";
  if (state === "out-of-date") {
    return `It was last scanned on ${scannedAt.slice(0, 10)}, ${count(age, "day")} before this board was made.`;
  }
  const good = history.findLast(({ status }) => status === "scanned");
  return `${detail}${good ? `\nIts last good scan was on ${good.scannedAt.slice(0, 10)}.` : ""}`;
}

function lapses(standings: SystemSummary[]): Content {
  const rows = standings.flatMap((standing) =>
    standing.lapses.map((lapse) => ({ ...lapse, standing })),
  );
  const blind = standings.filter(({ figures }) => !figures?.hasSchedule).length;
  return [
    rows.length === 0
      ? markup`<p>No rule is known to be broken, stopped or overdue.</p>`
      : table<Lapse & { standing: SystemSummary }>(
          [
            { label: "System", cell: ({ standing }) => systemLink(standing, "", "#rules") },
            { label: "Rule", cell: ({ name }) => name },
            { label: "State", cell: ({ kind }) => badge(kind === "broken" ? "bad" : "warn", kind) },
            { label: "Why", long: true, cell: ({ detail }) => withCode(detail) },
          ],
          rows,
        ),
    blind > 0 &&
      markup`<p class="soft">For ${blind} of ${count(standings.length, "system")} it is not known whether a rule is overdue. Last runs are read from a repository's dashboard issue on GitHub.</p>`,
  ];
}
