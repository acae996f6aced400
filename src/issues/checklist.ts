import { isOpen } from "../domain/finding.js";
import { didRun, type Result } from "../domain/result.js";
import { judgeAbsence, wasChecked } from "./absence.js";
import { recordOf } from "./draft.js";
import { describeRun } from "./issue-text.js";
import type { Tracked } from "./ledger.js";
import { type Evidence, mayOverrule } from "./evidence.js";
import { type Member, memberKey, membersOf } from "./members.js";
import { groupFinding, type Placement } from "./placement.js";
import { isLater } from "./run-order.js";
import type { Sighting } from "./sighting.js";
import type { Step } from "./steps.js";
import { issueTitle } from "./titles.js";

/** What becomes of an open grouped issue. `movedTo` words where its other findings went, if any did. */
export async function reviewChecklist(
  tracked: Tracked,
  result: Result,
  { found, wanted }: Placement,
  evidence: Evidence,
  movedTo?: string,
): Promise<Step | undefined> {
  const { record, marker } = tracked;
  const { report, standing } = evidence;
  if (standing.objection || isLater(record.at, report)) return undefined;
  const seen = wanted.get(marker.id) ?? emptied(tracked, result, evidence);
  if (!seen.group) return undefined;
  const earlier = membersOf(record);
  const byKey = new Map(earlier.map((member) => [memberKey(member.id), member]));
  // A finding that is repeated from memory is no new sighting.
  const carried = new Set(
    seen.group.findings.filter((it) => it.carriedOver).map((it) => it.fingerprint),
  );
  const present = seen.group.members.map(
    (member) => (carried.has(member.id) && byKey.get(memberKey(member.id))) || member,
  );
  const others = new Map([...found].map(([id, { finding }]) => [memberKey(id), finding]));
  const kept: Member[] = [];
  for (const member of notAmong(earlier, present)) {
    const finding = others.get(memberKey(member.id));
    if (member.dismissed || finding?.fixed) kept.push(member);
    else if (finding) {
      const mayLeave = isOpen(finding) ? movedTo !== undefined : didRun(result);
      if (!mayLeave || !(await mayOverrule(record, evidence))) kept.push(member);
    } else {
      const fate = await judgeAbsence(
        { ...member, at: record.at, commit: record.commit },
        result,
        evidence,
      );
      if (!fate?.gone) kept.push(fate ? { ...member, missed: true } : member);
    }
  }
  const sighting = withMembers(seen, [...kept, ...present]);
  const next = recordOf(sighting, record, evidence.conventions);
  if (next.total) {
    const isChanged = next.content !== record.content || record.closed !== undefined;
    return isChanged ? { action: "updated", record: next, sighting } : undefined;
  }
  // Of the findings that the marker had no room for, only a whole check says that they are gone.
  const isListWhole = record.total === earlier.filter(({ dismissed }) => !dismissed).length;
  const isEmpty =
    isListWhole || movedTo !== undefined || wasChecked(result, { source: record.source });
  if (record.closed || !isEmpty || !(await mayOverrule(record, evidence))) return undefined;
  const detail = movedTo ?? "Every finding on the checklist is gone or allowed.";
  const comment =
    movedTo ?? `${detail} Checked ${describeRun(report)}. This issue reopens with the next one.`;
  return { action: "closed", record: { ...next, closed: "gone" }, sighting, detail, comment };
}

/** The sighting for a closed grouped issue that reopens. What a person dismissed stays dismissed. */
export function reopenedChecklist(
  { record }: Tracked,
  sighting: Sighting,
  isDismissed: boolean,
): Sighting {
  const present = sighting.group?.members ?? [];
  const dismissed = notAmong(membersOf(record), present)
    .filter((member) => isDismissed || member.dismissed)
    .map(({ id, source, advisories }) => ({ id, source, advisories, dismissed: true }));
  return withMembers(sighting, [...dismissed, ...present]);
}

export function notAmong(members: Member[], others: Member[]): Member[] {
  const keys = new Set(others.map(({ id }) => memberKey(id)));
  return members.filter(({ id }) => !keys.has(memberKey(id)));
}

function withMembers(sighting: Sighting, members: Member[]): Sighting {
  return sighting.group ? { ...sighting, group: { ...sighting.group, members } } : sighting;
}

function emptied({ marker, record }: Tracked, result: Result, { report }: Evidence): Sighting {
  const { source, path, group: by = "per-rule" } = record;
  const finding = groupFinding({ fingerprint: marker.id, severity: "info", source, path }, by);
  const group = { by, findings: [], members: [] };
  return { report, result, finding, title: issueTitle(result, finding), group };
}
