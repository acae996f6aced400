import { count } from "../../domain/text.js";
import type { Content } from "../../report/html/markup.js";
import { badge, section, withCode } from "../../report/html/parts.js";
import { table } from "../../report/html/table.js";
import { STATES, systemLink } from "./cells.js";
import type { SystemSummary } from "./system-summary.js";

/** The systems that are not being scanned. */
export function notCurrentSection(standings: SystemSummary[]): Content {
  const notCurrent = standings.filter(({ state }) => state !== "current");
  const systems = table<SystemSummary>(
    [
      { label: "System", cell: (standing) => systemLink(standing, "") },
      { label: "State", cell: ({ state }) => badge(STATES[state].tone, STATES[state].words) },
      { label: "Why", long: true, cell: (standing) => withCode(whyNotCurrent(standing)) },
    ],
    notCurrent,
  );
  return notCurrent.length > 0 && section("not-current", "Systems that are not current", systems);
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
