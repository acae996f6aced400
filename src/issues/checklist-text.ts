import { unique } from "../domain/collections.js";
import { bySeverity, type Finding } from "../domain/finding.js";
import { codeBlock } from "../domain/markdown-text.js";
import { count, shellWord } from "../domain/text.js";
import { leftOut, prose } from "./escape-markdown.js";
import { factsOf, fixCommand, footer, type Page, permalink, reproduction } from "./issue-text.js";
import type { Member } from "./members.js";
import type { Sighting } from "./sighting.js";
import { checkbox } from "./ticks.js";

const MOST_ITEMS = 200;
const MOST_NAMED = 30;

/** The text of a grouped issue. `ticked` holds what people have ticked in it. */
export function checklistText(
  sighting: Sighting,
  page: Page,
  ticked: ReadonlySet<string>,
  room: number,
): string {
  const { findings = [], members = [] } = sighting.group ?? {};
  const byId = new Map(findings.map((finding) => [finding.fingerprint, finding]));
  const live = members.filter(({ dismissed }) => !dismissed);
  const held = live.filter(({ id }) => !byId.has(id));
  const remedies = unique(findings.map(({ remedy }) => remedy));
  const place = (where: Member | Finding): string =>
    where.path ? `${permalink(sighting.report, where, page)}: ` : "";
  const present = (finding: Finding): string => {
    const remedy = remedies.length > 1 ? ` ${prose(finding.remedy, 300)}` : "";
    const severity = finding.severity === "warning" ? "" : `**${finding.severity}** `;
    return checkbox(
      `${severity}${place(finding)}${prose(finding.message, 300)}${remedy}`,
      finding.fingerprint,
      ticked,
    );
  };
  const earlier = (member: Member): string =>
    checkbox(
      `${place(member)}${prose(member.message ?? "", 300)} _Not yet confirmed as gone._`,
      member.id,
      ticked,
    );
  const items = [
    ...findings.toSorted(bySeverity).slice(0, MOST_ITEMS).map(present),
    ...held.slice(0, Math.max(MOST_ITEMS - findings.length, 0)).map(earlier),
  ];
  const dismissed = members.length - live.length;
  const around = (list: string): string =>
    [
      factsOf(sighting, page, live),
      `### ${count(live.length, "finding")}`,
      list,
      dismissed > 0 && `Not listed: ${count(dismissed, "finding")} that a person dismissed.`,
      ...(remedies.length === 1 ? ["### Remedy", prose(remedies.join(), 2000)] : []),
      "### Reproduce",
      codeBlock(reproduction(sighting), "sh"),
      "### Fix",
      codeBlock(fixCommand(fixTargets(sighting), sighting), "sh"),
      "---",
      footer("edits this checklist on each run, and closes the issue when it is empty", page),
    ]
      .filter(Boolean)
      .join("\n\n");
  let left = room - around("").length - 100;
  const shown = items.filter((item) => (left -= item.length + 1) >= 0);
  const rest =
    live.length > shown.length ? `\n\n${leftOut(live.length - shown.length, "finding")}` : "";
  return around(shown.join("\n") + rest);
}

function fixTargets({ result, group }: Sighting): string[] {
  const fingerprints = group?.findings.map(({ fingerprint }) => fingerprint) ?? [];
  const isNamed = group?.by === "per-file" && fingerprints.length > 0;
  return (isNamed ? fingerprints.slice(0, MOST_NAMED) : [result.rule]).map(shellWord);
}
