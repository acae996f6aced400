import { groupBy } from "../../domain/collections.js";
import type { Observation } from "../../domain/finding.js";
import { count } from "../../domain/text.js";
import type { Audit } from "./audit.js";
import {
  type Baseline,
  baselineOf,
  BLIND_SPOTS,
  COUNTS,
  countsOf,
  entryOf,
  growth,
  keyOf,
  total,
} from "./baseline.js";
import { BASELINE_FILE } from "./files.js";
import type { Violation } from "./violation.js";

/** All that an audit found and the baseline does not admit. */
export function beyondBaseline(
  found: Audit,
  baseline: Baseline | undefined,
): { observations: Observation[]; notes: string[] } {
  const { fresh, admitted } = sift(found.violations, baseline);
  const observations = [
    ...found.faults,
    ...fresh,
    ...(baseline ? newBlindSpots(found, baseline) : []),
  ];
  return { observations: numbered(observations), notes: baselineNotes(found, baseline, admitted) };
}

function sift(
  violations: Violation[],
  baseline: Baseline | undefined,
): { fresh: Observation[]; admitted: number } {
  const known = countsOf(baseline?.violations ?? []);
  const fresh: Observation[] = [];
  const reportedCycles = new Set<string[] | undefined>();
  let admitted = 0;
  for (const [key, same] of groupBy(violations, (violation) => keyOf(entryOf(violation)))) {
    const [before, now] = [known.get(key) ?? 0, total(same.map(entryOf))];
    if (now <= before) admitted += same.length;
    // Nothing tells which of several alike is the new one, so all are shown.
    else {
      for (const violation of same) {
        if (violation.cycle && reportedCycles.has(violation.cycle)) continue;
        reportedCycles.add(violation.cycle);
        fresh.push(
          observed(
            violation,
            before > 0 ? ` The baseline admits ${before}, and there are ${now}.` : "",
          ),
        );
      }
    }
  }
  return { fresh, admitted };
}

function observed(violation: Violation, aside: string): Observation {
  const { rule, kind, path, line, subject, cycle, message, remedy, evidence, rationale } =
    violation;
  return {
    kind,
    severity: "error",
    path,
    line,
    subject: `${rule}: ${cycle?.join(", ") ?? subject}`,
    message: `${message}${aside}${rationale ? ` Why: ${rationale}` : ""}`,
    remedy,
    evidence,
  };
}

/** Only a rise in the total is a finding, so that moving code about is none. */
function newBlindSpots({ files }: Audit, baseline: Baseline): Observation[] {
  return COUNTS.flatMap((name) => {
    const { kind, label, remedy } = BLIND_SPOTS[name];
    const spots = files.flatMap(BLIND_SPOTS[name].in);
    const before = total(baseline[name]);
    if (spots.length <= before) return [];
    const known = countsOf(baseline[name]);
    const knownByPath = groupBy(baseline[name], ({ path }) => path);
    const inWorseFiles = [...groupBy(spots, ({ path }) => path)].flatMap(([path, own]) =>
      own.length > total(knownByPath.get(path) ?? []) ? own : [],
    );
    return [...groupBy(inWorseFiles, keyOf)]
      .flatMap(([key, same]) => (same.length > (known.get(key) ?? 0) ? same : []))
      .map(({ path, line, subject }) => ({
        kind,
        path,
        line,
        subject: `${kind}: ${subject}`,
        message: `${label} rose since the baseline, ${before} → ${spots.length}: ${subject}. Why: What the check cannot follow can hide a violation.`,
        remedy,
        evidence: subject,
      }));
  });
}

/** Findings that are alike in one file each need a fingerprint of their own. */
function numbered(observations: Observation[]): Observation[] {
  const seen = new Map<string, number>();
  return observations.map((observation) => {
    const key = keyOf(observation);
    const nth = (seen.get(key) ?? 0) + 1;
    seen.set(key, nth);
    return nth === 1 ? observation : { ...observation, subject: `${observation.subject} #${nth}` };
  });
}

function baselineNotes(found: Audit, baseline: Baseline | undefined, admitted: number): string[] {
  const command = "`harness-gc architecture baseline`";
  if (!baseline)
    return [
      `There is no baseline, so a rise in unresolved imports or dynamic calls goes unseen. ${command} records one.`,
    ];
  const slack = growth(baselineOf(found), baseline).length;
  return [
    `${BASELINE_FILE} admits ${count(admitted, "known violation")}.`,
    ...(slack > 0
      ? [
          `The code is now better than the baseline in ${count(slack, "way")}. Run ${command} to keep the gain.`,
        ]
      : []),
  ];
}
