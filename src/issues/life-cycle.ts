import { isoDay } from "../domain/dates.js";
import { SECRET_KIND } from "../domain/finding.js";
import type { Report } from "../domain/report.js";
import { didRun, type Result } from "../domain/result.js";
import { withheldFingerprint } from "../domain/secret-places.js";
import { listSome } from "../domain/text.js";
import { judgeAbsence } from "./absence.js";
import { notAmong, reopenedChecklist } from "./checklist.js";
import { newAdvisories, recordOf } from "./draft.js";
import { prose } from "./escape-markdown.js";
import { type Evidence, mayOverrule } from "./evidence.js";
import type { FindingRecord } from "./finding-record.js";
import { describeRun } from "./issue-text.js";
import type { Tracked } from "./ledger.js";
import { membersOf } from "./members.js";
import { isLater } from "./run-order.js";
import type { Sighting } from "./sighting.js";
import type { Step } from "./steps.js";

/** What becomes of an open issue whose finding is not in its rule's result. */
export async function whenAbsent(
  { record, marker }: Tracked,
  result: Result,
  evidence: Evidence,
): Promise<Step | undefined> {
  const { report } = evidence;
  // An open issue that we had closed was reopened by a person, who must want it.
  if (record.closed) return undefined;
  const past = { ...record, id: marker.id, isSecret: record.kind === SECRET_KIND };
  const fate = await judgeAbsence(past, result, evidence);
  if (!fate) return undefined;
  const { gone, detail } = fate;
  if (!gone)
    return { action: "updated", record: { ...stamped(record, report), missed: true }, detail };
  return {
    action: "closed",
    record: { ...stamped(record, report), closed: "gone" },
    detail,
    comment: `${prose(detail, 1000)} Checked ${describeRun(report)}. This issue reopens if the finding returns.`,
  };
}

/** What becomes of an open issue whose finding is in the result: open, fixed or allowed. */
export async function whenPresent(
  { record }: Tracked,
  sighting: Sighting,
  evidence: Evidence,
  needsTitle: boolean,
): Promise<Step | undefined> {
  const { report, standing } = evidence;
  const { allowed, allowance, fixed, carriedOver } = sighting.finding;
  if (fixed || standing.objection || isLater(record.at, report)) return undefined;
  if (!allowed) {
    // A finding that is repeated from memory is no new sighting.
    if (carriedOver) return undefined;
    const next = recordOf(sighting, record, evidence.conventions);
    if (next.content !== record.content || needsTitle)
      return { action: "updated", record: next, sighting };
    if (!record.missed && !record.closed) return undefined;
    return { action: "updated", record: { ...stamped(record, report), closed: undefined } };
  }
  if (record.closed || !didRun(sighting.result) || !(await mayOverrule(record, evidence)))
    return undefined;
  const until = allowance?.until ? ` until ${prose(allowance.until, 40)}` : "";
  const reason = allowance?.reason ? `\n\nReason: ${prose(allowance.reason, 1000)}` : "";
  return {
    action: "closed",
    record: { ...stamped(record, report), closed: "allowed" },
    detail: "The finding is allowed.",
    comment: `The finding is still there, and is allowed${until}. This issue reopens when the allowance ends.${reason}`,
  };
}

/** Closes an open issue that a collaborator has snoozed, so that its slot is free meanwhile. */
export async function whenSnoozed(tracked: Tracked, evidence: Evidence): Promise<Step | undefined> {
  const snooze = evidence.standing.objection ? undefined : await evidence.snoozes.holding(tracked);
  if (!snooze || !(await mayOverrule(tracked.record, evidence))) return undefined;
  const detail = `Snoozed until ${snooze.until}.`;
  return {
    action: "closed",
    record: { ...tracked.record, closed: "allowed", snoozed: true, snoozedAt: snooze.at },
    detail,
    comment: `${detail} This issue reopens then, if there is still something to fix. Reopen it to end the snooze early.`,
  };
}

/** Closes the issue of one finding that a grouped issue now lists. */
export function whenMoved(
  { record }: Tracked,
  { report }: Evidence,
  movedTo: string,
): Step | undefined {
  if (record.closed) return undefined;
  const next: FindingRecord = { ...stamped(record, report), closed: "gone", moved: true };
  return { action: "closed", record: next, detail: movedTo, comment: movedTo };
}

/** What becomes of a closed issue whose finding is open. */
export async function whenClosed(
  tracked: Tracked,
  seen: Sighting,
  evidence: Evidence,
): Promise<Step | "dismissed" | "snoozed" | undefined> {
  const { record, marker } = tracked;
  const { report, dismissals, snoozes, conventions } = evidence;
  // Dismissing the one issue for all of a rule's secrets would hide every later one.
  const isDismissible = marker.id !== withheldFingerprint(record.rule);
  const isDismissed = isDismissible && (await dismissals.covers(tracked));
  const unseen = newAdvisories(seen.finding, record);
  // What was on a dismissed checklist has been set aside already, so a group's findings here are new.
  if (isDismissed && !seen.group && unseen.length === 0) return "dismissed";
  if (!isDismissed && !hasNewCritical(record, seen) && (await snoozes.holding(tracked)))
    return "snoozed";
  if (!(await mayOverrule(record, evidence))) return undefined;
  const sighting = reopenedChecklist(tracked, seen, isDismissed);
  const next = recordOf(sighting, record, conventions);
  const advice = isDismissible ? ` To dismiss it for good, ${conventions.dismissal}.` : "";
  const reopened = (detail: string, returns = next.returns): Step => ({
    action: "reopened",
    record: { ...next, returns },
    sighting,
    detail,
    comment: `${prose(detail, 1000)} Seen ${describeRun(report)}.${advice}`,
  });
  if (seen.group) {
    return reopened(
      isDismissed ? "There are new findings since it was dismissed." : "There are findings to fix.",
    );
  }
  if (isDismissed) return reopened(`New since it was dismissed: ${listSome(unseen)}.`);
  if (record.snoozed) return reopened("The snooze has ended.");
  if (record.moved) return reopened("The finding has an issue of its own again.");
  if (record.closed === "allowed") return reopened("The finding's allowance has ended.");
  if (record.closed !== "gone" && !evidence.wasAbsent(seen.result, seen.finding)) {
    return reopened("The finding is still there.");
  }
  const today = isoDay(new Date(report.startedAt));
  return reopened("The finding has returned.", [...next.returns, today].slice(-10));
}

function hasNewCritical(record: FindingRecord, { group }: Sighting): boolean {
  const critical = new Set(
    group?.findings.filter((it) => it.severity === "critical").map((it) => it.fingerprint),
  );
  return notAmong(group?.members ?? [], membersOf(record)).some(({ id }) => critical.has(id));
}

function stamped(record: FindingRecord, { startedAt, commit }: Report): FindingRecord {
  const passed = { missed: undefined, snoozed: undefined, moved: undefined };
  return { ...record, ...passed, at: startedAt, commit: commit ?? undefined };
}
