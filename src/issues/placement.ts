import { groupBy } from "../domain/collections.js";
import { bySeverity, type Finding, fingerprint, isOpen } from "../domain/finding.js";
import type { Result } from "../domain/result.js";
import { withheldFingerprint } from "../domain/secret-places.js";
import { memberOf, newAdvisories } from "./draft.js";
import type { Ledger, Tracked } from "./ledger.js";
import { type Evidence, mayOverrule } from "./evidence.js";
import { type Member, memberKey, membersOf } from "./members.js";
import { type Grouping, ruleOf, type Sighting } from "./sighting.js";
import { issueTitle, makeTitlesDistinct } from "./titles.js";

/** Which issue each finding belongs in. */
export interface Placement {
  /** Every finding, open or not, as an issue of its own would show it. */
  found: Map<string, Sighting>;
  /** By id, the issues that the open findings should have. */
  wanted: Map<string, Sighting>;
  /** For each open finding, the id of its issue. */
  homes: Map<string, string>;
  /** The findings that a person dismissed or snoozed in an issue that is not among the wanted. */
  setAside: Map<string, { state: "dismissed" | "snoozed"; tracked: Tracked }>;
}

/** An issue that is about a finding. */
interface Holder {
  tracked: Tracked;
  member?: Member;
}

export async function placeFindings(
  results: Result[],
  ledger: Ledger,
  evidence: Evidence,
): Promise<Placement> {
  const found = sightingsOf(results, evidence);
  const placement: Placement = { found, wanted: new Map(), homes: new Map(), setAside: new Map() };
  const listings = groupBy(
    ledger
      .findings()
      .flatMap((tracked) => membersOf(tracked.record).map((member) => ({ tracked, member }))),
    ({ member }) => memberKey(member.id),
  );
  const placed: Sighting[] = [];
  for (const [id, sighting] of found) {
    if (!isOpen(sighting.finding)) continue;
    const own = ledger.find(id);
    const listed = listings
      .get(memberKey(id))
      ?.filter(({ tracked }) => tracked.record.rule === sighting.result.rule);
    const holders = [...(own ? [{ tracked: own }] : []), ...(listed ?? [])];
    const held = await heldElsewhere(sighting, holders, evidence);
    placement.homes.set(id, held?.tracked.marker.id ?? homeOf(sighting));
    if (held?.state) placement.setAside.set(id, { state: held.state, tracked: held.tracked });
    if (!held) placed.push(sighting);
  }
  for (const [id, alike] of groupBy(placed, homeOf)) {
    const [first] = alike.toSorted((a, b) => bySeverity(a.finding, b.finding));
    const by = first && groupingOf(first);
    if (first)
      placement.wanted.set(
        id,
        by
          ? groupSighting(
              first,
              by,
              alike.map(({ finding }) => finding),
            )
          : first,
      );
  }
  makeTitlesDistinct(
    [...placement.wanted.values()],
    ledger.findings().filter(({ issue }) => issue.isOpen),
  );
  return placement;
}

function sightingsOf(results: Result[], { report }: Evidence): Map<string, Sighting> {
  const found = new Map<string, Sighting>();
  for (const result of results) {
    for (const finding of result.findings) {
      const earlier = found.get(finding.fingerprint);
      if (earlier && (isOpen(earlier.finding) || !isOpen(finding))) continue;
      found.set(finding.fingerprint, {
        report,
        result,
        finding,
        title: issueTitle(result, finding),
      });
    }
  }
  return found;
}

/** The issue that keeps a finding out of the one that its rule's Issues field gives it. */
async function heldElsewhere(
  sighting: Sighting,
  holders: Holder[],
  evidence: Evidence,
): Promise<{ tracked: Tracked; state?: "dismissed" | "snoozed" } | undefined> {
  const home = homeOf(sighting);
  const open = holders.filter(({ tracked, member }) => tracked.issue.isOpen && !member?.dismissed);
  if (open.some(({ tracked }) => tracked.marker.id === home)) return undefined;
  // A branch that changes the field must not file again what the default branch has open.
  for (const { tracked } of open)
    if (!(await mayOverrule(tracked.record, evidence))) return { tracked };
  for (const { tracked, member } of open.length > 0 ? [] : holders) {
    const isHome = tracked.marker.id === home;
    if (isHome && !member) continue;
    const isKnown = newAdvisories(sighting.finding, member ?? tracked.record).length === 0;
    if (isKnown && (member?.dismissed || (await evidence.dismissals.covers(tracked)))) {
      return { tracked, state: "dismissed" };
    }
    if (!isHome && !member?.dismissed && (await evidence.snoozes.holding(tracked)))
      return { tracked, state: "snoozed" };
  }
  return undefined;
}

function groupingOf(sighting: Sighting): Grouping | undefined {
  const issues = ruleOf(sighting)?.issues;
  const isWithheld = sighting.finding.fingerprint === withheldFingerprint(sighting.result.rule);
  return issues === "per-finding" || isWithheld ? undefined : issues;
}

function homeOf(sighting: Sighting): string {
  const { result, finding } = sighting;
  const by = groupingOf(sighting);
  if (!by) return finding.fingerprint;
  return fingerprint(result.rule, by === "per-file" ? finding.path : undefined, `issues ${by}`);
}

function groupSighting(worst: Sighting, by: Grouping, findings: Finding[]): Sighting {
  const { report, result } = worst;
  const { severity, source, path } = worst.finding;
  const finding = groupFinding({ fingerprint: homeOf(worst), severity, source, path }, by);
  const group = { by, findings, members: findings.map(memberOf) };
  return { report, result, finding, title: issueTitle(result, finding), group };
}

/** What stands for a group. Its words hold no count, so that the title stays as the checklist changes. */
export function groupFinding(
  facts: Pick<Finding, "fingerprint" | "severity" | "source" | "path">,
  by: Grouping,
): Finding {
  const path = by === "per-file" ? facts.path : undefined;
  const message =
    by === "per-rule" ? "all findings" : path ? `findings in ${path}` : "findings in no file";
  return { ...facts, path, message, remedy: "", evidence: "" };
}
