import { isoDay } from "../domain/dates.js";
import { isOpen, SECRET_KIND } from "../domain/finding.js";
import type { Report } from "../domain/report.js";
import { didRun, type Result } from "../domain/result.js";
import { pointsAtSecret, withheldFingerprint } from "../domain/secret-places.js";
import { listSome } from "../domain/text.js";
import { wasChecked } from "./absence.js";
import type { Dismissals } from "./dismissal.js";
import { recordOf } from "./draft.js";
import type { FindingRecord } from "./finding-record.js";
import { prose } from "./escape-markdown.js";
import { describeRun, type Sighting } from "./issue-text.js";
import type { Tracked } from "./ledger.js";
import { isLater } from "./run-order.js";
import type { DefaultBranchCheck } from "./default-branch.js";

/** One change to an issue that exists. */
export interface Step {
  action: "updated" | "closed" | "reopened";
  record: FindingRecord;
  /** Given when the text is to be written anew. */
  sighting?: Sighting;
  /** For the report, and as Markdown for the issue. */
  detail?: string;
  comment?: string;
}

export interface Evidence {
  report: Report;
  standing: DefaultBranchCheck;
  dismissals: Dismissals;
  isQuoteGone: (path: string, quote: string) => Promise<boolean>;
  /** Whether the rule's last published run lacked this finding. */
  wasAbsent: (sighting: Sighting) => boolean;
}

/** What becomes of an open issue whose finding is not in its rule's result. */
export async function whenAbsent(
  { record, marker }: Tracked,
  result: Result,
  { report, standing, isQuoteGone }: Evidence,
): Promise<Step | undefined> {
  // An open issue that we had closed was reopened by a person, who must want it.
  if (record.closed || isLater(record.at, report)) return undefined;
  if (!wasChecked(result, record)) return undefined;
  const isSameRun = record.at === report.startedAt && record.commit === report.commit;
  if ((isSameRun && record.missed) || !(await standing.overrules(record.commit))) return undefined;
  const gone = (detail: string): Step => ({
    action: "closed",
    record: { ...stamped(record, report), closed: "gone" },
    detail,
    comment: `${prose(detail, 1000)} Checked ${describeRun(report)}. This issue reopens if the finding returns.`,
  });
  const standIn = withheldFingerprint(result.rule);
  const secrets = result.findings.filter((finding) => isOpen(finding) && pointsAtSecret(finding));
  const isWithheld = secrets.some(({ fingerprint }) => fingerprint === standIn);
  if (isWithheld && record.withheld) return gone("One issue now stands for this rule's findings.");
  // A report that withholds its secrets does not say which are gone, and one that lists them still has them.
  if (isWithheld ? record.kind === SECRET_KIND : marker.id === standIn && secrets.length > 0)
    return undefined;
  const doubt = result.doubtful?.find(({ fingerprints }) => fingerprints?.includes(marker.id));
  if (doubt) return gone(`The finding is now only doubtful: ${doubt.why}`);
  if (record.source !== "agent") return gone("The finding is gone.");
  if (record.path && record.quote && (await isQuoteGone(record.path, record.quote))) {
    return gone("The text that it quoted is gone.");
  }
  // A verdict from the cache is no second opinion.
  if (record.missed && result.judgement?.cached) return undefined;
  if (record.missed) return gone("Two agent runs in a row did not find it.");
  const detail = "The agent did not find it. A second miss in a row closes it.";
  return { action: "updated", record: { ...stamped(record, report), missed: true }, detail };
}

/** What becomes of an open issue whose finding is in the result: open, fixed or allowed. */
export async function whenPresent(
  { record }: Tracked,
  sighting: Sighting,
  { report, standing }: Evidence,
): Promise<Step | undefined> {
  const { allowed, allowance, fixed } = sighting.finding;
  // A finding that is repeated from memory is no new sighting.
  if (sighting.finding.carriedOver && !allowed) return undefined;
  if (fixed || standing.objection || isLater(record.at, report)) return undefined;
  if (!allowed) {
    const next = recordOf(sighting, record);
    if (next.content !== record.content) return { action: "updated", record: next, sighting };
    if (!record.missed && !record.closed) return undefined;
    return { action: "updated", record: { ...stamped(record, report), closed: undefined } };
  }
  if (record.closed || !didRun(sighting.result)) return undefined;
  if (!(await standing.overrules(record.commit))) return undefined;
  const until = allowance?.until ? ` until ${prose(allowance.until, 40)}` : "";
  const reason = allowance?.reason ? `\n\nReason: ${prose(allowance.reason, 1000)}` : "";
  return {
    action: "closed",
    record: { ...stamped(record, report), closed: "allowed" },
    detail: "The finding is allowed.",
    comment: `The finding is still there, and is allowed${until}. This issue reopens when the allowance ends.${reason}`,
  };
}

/** What becomes of a closed issue whose finding is open. */
export async function whenClosed(
  tracked: Tracked,
  sighting: Sighting,
  { report, standing, dismissals, wasAbsent }: Evidence,
): Promise<Step | "dismissed" | undefined> {
  const { record } = tracked;
  const next = recordOf(sighting, record);
  // Dismissing the one issue for all of a rule's secrets would hide every later one.
  const isDismissible = tracked.marker.id !== withheldFingerprint(record.rule);
  const isDismissed = isDismissible && (await dismissals.covers(tracked));
  const unseen = next.advisories?.filter((id) => !record.advisories?.includes(id)) ?? [];
  if (isDismissed && unseen.length === 0) return "dismissed";
  if (isLater(record.at, report) || !(await standing.overrules(record.commit))) return undefined;
  const reopened = (detail: string, returns = next.returns): Step => ({
    action: "reopened",
    record: { ...next, returns },
    sighting,
    detail,
    comment: `${prose(detail, 1000)} Seen ${describeRun(report)}.${isDismissible ? " To dismiss it for good, close this issue as not planned." : ""}`,
  });
  if (isDismissed) return reopened(`New since it was dismissed: ${listSome(unseen)}.`);
  if (record.closed === "allowed") return reopened("The finding's allowance has ended.");
  if (record.closed !== "gone" && !wasAbsent(sighting))
    return reopened("The finding is still there.");
  const today = isoDay(new Date(report.startedAt));
  return reopened("The finding has returned.", [...next.returns, today].slice(-10));
}

function stamped(record: FindingRecord, { startedAt, commit }: Report): FindingRecord {
  return { ...record, at: startedAt, commit: commit ?? undefined, missed: undefined };
}
