import { unique } from "../domain/collections.js";
import { isOpen } from "../domain/finding.js";
import type { Result } from "../domain/result.js";
import { listSome } from "../domain/text.js";
import { admit } from "./admission.js";
import { reviewChecklist } from "./checklist.js";
import { shortDigest } from "./draft.js";
import type { Tracked } from "./ledger.js";
import { whenAbsent, whenMoved, whenPresent, whenSnoozed } from "./life-cycle.js";
import { memberKey, membersOf } from "./members.js";
import { type Filing, takeAndRecord } from "./outcomes.js";
import { type Placement, placeFindings } from "./placement.js";
import type { Step } from "./steps.js";

/**
 * Brings the findings' issues in step with the results. Closing comes first, as it makes room. Only an
 * issue whose findings move to another is closed last, so that a run which is cut short loses none.
 */
export async function fileFindings(filing: Filing, results: Result[]): Promise<void> {
  const { ledger } = filing;
  const each = async (
    issues: Tracked[],
    decide: (tracked: Tracked) => Promise<Step | undefined>,
  ): Promise<void> => {
    for (const tracked of issues) {
      await filing.faults.attempt(async () => {
        const step = await decide(tracked);
        if (step) await takeAndRecord(filing, tracked, step);
      });
    }
  };
  await each(ledger.openFindings(), (tracked) => whenSnoozed(tracked, filing));
  if (filing.faults.isStopped) return;
  const placement = await placeFindings(results, ledger, filing);
  const successors = successorsOf(ledger.openFindings(), placement);
  const resultOf = ({ record, marker }: Tracked): Result | undefined =>
    placement.wanted.get(marker.id)?.result ?? results.find(({ rule }) => rule === record.rule);

  const staying = ledger.openFindings().filter((tracked) => !successors.has(tracked));
  await each(staying, (tracked) => review(filing, tracked, resultOf(tracked), placement));
  const opened = await admit(filing, placement, successors);
  await each([...successors.keys()], async (tracked) => {
    const movedTo = describeMove(filing, successors.get(tracked) ?? [], opened);
    const result = resultOf(tracked);
    if (tracked.record.group)
      return result && reviewChecklist(tracked, result, placement, filing, movedTo);
    return movedTo === undefined ? undefined : whenMoved(tracked, filing, movedTo);
  });
  noteUnlisted(filing, placement);
}

async function review(
  filing: Filing,
  tracked: Tracked,
  result: Result | undefined,
  placement: Placement,
): Promise<Step | undefined> {
  const { marker, issue, record } = tracked;
  const wanted = placement.wanted.get(marker.id);
  if (record.group || wanted?.group)
    return result && reviewChecklist(tracked, result, placement, filing);
  const sighting = wanted ?? placement.found.get(marker.id);
  if (!sighting) return result && whenAbsent(tracked, result, filing);
  if (!wanted && isOpen(sighting.finding)) return undefined;
  const needsTitle =
    sighting.title !== issue.title &&
    shortDigest(issue.title) === record.title &&
    filing.ledger
      .openFindings()
      .some((other) => other.issue.title === issue.title && other.marker.id !== marker.id);
  return whenPresent(tracked, sighting, filing, needsTitle);
}

/** The open issues whose findings belong elsewhere since their rule's Issues field changed, with the ids of those issues. */
function successorsOf(open: Tracked[], { homes }: Placement): Map<Tracked, string[]> {
  const byKey = new Map([...homes].map(([fingerprint, home]) => [memberKey(fingerprint), home]));
  return new Map(
    open.flatMap((tracked) => {
      const { marker, record } = tracked;
      const listed = membersOf(record).filter(({ dismissed }) => !dismissed);
      const ids = record.group
        ? listed.map(({ id }) => byKey.get(memberKey(id)))
        : [homes.get(marker.id)];
      const others = unique(
        ids.flatMap((id) => (id === undefined || id === marker.id ? [] : [id])),
      );
      return others.length > 0 ? [[tracked, others] as const] : [];
    }),
  );
}

/** Undefined until one of the successors is open, snoozed or dismissed. */
function describeMove(
  { ledger, states }: Filing,
  ids: string[],
  opened: ReadonlySet<string>,
): string | undefined {
  const ready = ids.filter(
    (id) =>
      opened.has(id) ||
      ledger.find(id)?.issue.isOpen ||
      (states.get(id) ?? "waiting") !== "waiting",
  );
  if (ready.length === 0) return undefined;
  const numbers = ready
    .map((id) => ledger.find(id)?.issue.number)
    .map((number) => (number ? `#${number}` : "a new issue"));
  const rest = ready.length < ids.length ? " The other findings wait on the dashboard." : "";
  return `The rule's Issues field has changed, so this is now tracked in ${listSome(numbers, 20)}.${rest}`;
}

// A run that may not edit a checklist leaves its new findings without an issue.
function noteUnlisted({ ledger, states }: Filing, { wanted }: Placement): void {
  for (const [id, { group }] of wanted) {
    const { record, issue } = ledger.find(id) ?? {};
    if (!group || !record || !issue?.isOpen) continue;
    const listed = membersOf(record).filter(({ dismissed }) => !dismissed);
    if (listed.length !== record.total) continue;
    const keys = new Set(listed.map((member) => memberKey(member.id)));
    for (const { fingerprint } of group.findings) {
      if (!keys.has(memberKey(fingerprint))) states.set(fingerprint, "waiting");
    }
  }
}
