import { groupBy, unique } from "../domain/collections.js";
import { bySeverity, type Finding, placeOf, type Source } from "../domain/finding.js";
import type { Result } from "../domain/result.js";
import { clip, foldSpace } from "../domain/text.js";
import { wasChecked } from "./absence.js";
import type { RuleState, Tally } from "./dashboard-data.js";
import type { Unfiled } from "./outcomes.js";

const MOST_LISTED = 500;
const MOST_SEEN = 2000;

/** What the dashboard keeps of one source's findings after a run. */
export function nextTally(
  state: RuleState,
  source: Source,
  result: Result,
  { states, isCurrent }: { states: ReadonlyMap<string, Unfiled>; isCurrent: boolean },
): Tally | undefined {
  const old = state.tallies.find((tally) => tally.source === source);
  const findings = result.findings.filter((finding) => finding.source === source);
  const isWhole = isCurrent && wasChecked(result, { source });
  if (findings.length === 0) return isWhole ? undefined : old;
  const seen = unique([
    ...(isWhole ? [] : (old?.seen ?? [])),
    ...(isCurrent ? findings.map(seenAs) : []),
  ]);
  const isKept = seen.length <= MOST_SEEN && (isWhole || !old || old.seen !== undefined);
  const isNew = newDriftTest(state);
  const waits = findings
    .filter(({ fingerprint }) => states.get(fingerprint) === "waiting")
    .map((finding) => ({ ...finding, isNew: isNew(finding) }))
    .sort((a, b) => Number(b.isNew) - Number(a.isNew) || bySeverity(a, b));
  const listed = waits.slice(0, MOST_LISTED);
  const fresh = [
    ...waits.filter(({ isNew }) => isNew).map(seenAs),
    ...(isWhole ? [] : (old?.fresh ?? [])),
  ];
  return {
    source,
    found: isCurrent ? findings.length : (old?.found ?? 0),
    seen: isKept ? seen.sort() : undefined,
    waiting: waits.length,
    ids: listed.map(({ fingerprint }) => fingerprint),
    fresh: unique(fresh).slice(0, MOST_SEEN),
    listed: listed.map((finding) => {
      const place = finding.path ? `${clip(placeOf(finding), 120)}: ` : "";
      return `${place}${clip(foldSpace(finding.message), 160)} (${finding.severity})`;
    }),
  };
}

/** What the rule's last published run lacked. Where that had too many to keep, more findings stand for new ones. */
export function newFindings(state: RuleState, result: Result): Finding[] {
  return [...groupBy(result.findings, ({ source }) => source)].flatMap(([source, findings]) => {
    const tally = state.tallies.find((each) => each.source === source);
    if (tally && !tally.seen) return findings.slice(tally.found);
    const seen = new Set(tally?.seen);
    return findings.filter((finding) => !seen.has(seenAs(finding)));
  });
}

/** Makes a test of whether the rule's last published run is known to have lacked a finding. */
export function absenceTest(state: RuleState | undefined): (finding: Finding) => boolean {
  const seen = new Map(state?.tallies.map(({ source, seen }) => [source, seen && new Set(seen)]));
  return (finding) =>
    state?.publishedAt !== undefined &&
    (!seen.has(finding.source) || seen.get(finding.source)?.has(seenAs(finding)) === false);
}

/** Makes a test of whether a finding appeared after its rule's first run. It stays new for as long as it waits. */
export function newDriftTest(state: RuleState | undefined): (finding: Finding) => boolean {
  const wasAbsent = absenceTest(state);
  const fresh = new Set(state?.tallies.flatMap((tally) => tally.fresh ?? []));
  return (finding) => fresh.has(seenAs(finding)) || wasAbsent(finding);
}

function seenAs({ fingerprint }: Finding): string {
  return fingerprint.slice(0, 7);
}
