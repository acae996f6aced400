import { groupBy } from "../../domain/collections.js";
import type { Finding } from "../../domain/finding.js";
import { isWithin } from "../../domain/globs.js";
import { didRun, type NotChecked, restate, type Result } from "../../domain/result.js";
import { count } from "../../domain/text.js";
import { isKnown } from "./base-results.js";

/** How a rule's result differs from the one at the base. */
export interface Difference {
  /** The fingerprints of today's findings and doubts that the base had too. */
  old: ReadonlySet<string>;
  /** Absent when either side could not be checked. */
  resolved?: number;
  gaps: NotChecked[];
}

/** `renames` gives today's name of each file of the base that has moved. */
export function compare(
  today: Result,
  base: Result,
  renames: ReadonlyMap<string, string>,
): Difference {
  const { old, gone } = pair(today.findings, base.findings, renames);
  const doubts = ({ doubtful = [] }: Result): string[] =>
    doubtful.flatMap(({ fingerprints = [] }) => fingerprints);
  const [doubtedNow, doubtedThen] = [new Set(doubts(today)), new Set(doubts(base))];
  const found = new Set(today.findings.map(({ fingerprint }) => fingerprint));
  for (const each of doubtedNow) if (doubtedThen.has(each) && !found.has(each)) old.add(each);
  const resolved = gone.filter(
    (finding) =>
      !doubtedNow.has(finding.fingerprint) &&
      !today.notChecked.some((gap) => isOnlyIn(gap, base) && covers(gap, finding)),
  ).length;
  return {
    old,
    ...(isKnown(base) && isKnown(today) && { resolved }),
    gaps: gapsOf(today, base, old),
  };
}

/** The result without what the base had. A finding that this run fixed stays. */
export function onlyNew(result: Result, { old, resolved, gaps }: Difference): Result {
  const { doubtful: all = [], ...rest } = result;
  const doubtful = all.filter(({ fingerprints }) => !fingerprints?.every((it) => old.has(it)));
  return restate({
    ...rest,
    findings: result.findings.filter(({ fingerprint, fixed }) => fixed || !old.has(fingerprint)),
    ...(doubtful.length > 0 && { doubtful }),
    ...(resolved !== undefined && { resolved }),
    notChecked: [...gaps, ...result.notChecked],
  });
}

/** A fingerprint holds the path, so a finding in a file that has moved is known by what it says. */
function pair(
  today: readonly Finding[],
  base: readonly Finding[],
  renames: ReadonlyMap<string, string>,
): { old: Set<string>; gone: Finding[] } {
  const then = new Set(base.map(({ fingerprint }) => fingerprint));
  const old = new Set(today.map(({ fingerprint }) => fingerprint).filter((it) => then.has(it)));
  const gone = new Set(base.filter(({ fingerprint }) => !old.has(fingerprint)));
  const said = ({ kind, quote, message, path = "" }: Finding): string =>
    JSON.stringify([kind, quote ?? message.replaceAll(path, "").replace(/\b\d+\b/g, "")]);
  const moved = groupBy(
    [...gone].filter(({ path = "" }) => renames.has(path)),
    (finding) => `${renames.get(finding.path ?? "")}\0${said(finding)}`,
  );
  for (const finding of today) {
    if (old.has(finding.fingerprint)) continue;
    const earlier = moved.get(`${finding.path}\0${said(finding)}`)?.shift();
    if (!earlier) continue;
    old.add(finding.fingerprint);
    gone.delete(earlier);
  }
  return { old, gone: [...gone] };
}

function gapsOf(today: Result, base: Result, old: ReadonlySet<string>): NotChecked[] {
  const source = today.runner.kind === "command" ? "command" : "builtin";
  const fresh = today.findings.filter(({ fingerprint }) => !old.has(fingerprint));
  if (!isKnown(base)) {
    const why = base.detail?.split("\n")[0]?.replace(/:$/, ".") ?? "";
    const effect = fresh.length > 0 ? "these findings may not be new" : "none counts as resolved";
    const message = `The base could not be checked (${base.reason}), so ${effect}. ${why}`.trim();
    return [{ source, message }];
  }
  const gaps: NotChecked[] = base.notChecked
    .filter((gap) => isOnlyIn(gap, today) && fresh.some((finding) => covers(gap, finding)))
    .map((gap) => ({
      ...gap,
      message: `The base was checked only in part, so a finding may not be new. ${gap.message}`,
    }));
  const judged = fresh.filter((finding) => finding.source === "agent").length;
  if (judged > 0) {
    const message = `No model judged the base, so ${count(judged, "finding")} of a model's may not be new.`;
    gaps.push({ source: "agent", message });
  }
  const hasOldFailure = today.findings.some(
    (it) => it.source === "command" && it.path === undefined && old.has(it.fingerprint),
  );
  if (hasOldFailure && didRun(today)) {
    const message = `The command failed at the base too, and names no place, so a new failure cannot be told from the old. Run \`harness-gc run ${today.rule}\` to see it.`;
    gaps.push({ source, message });
  }
  return gaps;
}

/** A gap that both sides have hides the same from both. */
function isOnlyIn(gap: NotChecked, other: Result): boolean {
  return !other.notChecked.some(
    ({ path, message }) => path === gap.path && message === gap.message,
  );
}

function covers({ source, path, kind }: NotChecked, finding: Finding): boolean {
  return (
    source === finding.source &&
    (kind === undefined || kind === finding.kind) &&
    (path === undefined || path === finding.path || isWithin(finding.path ?? "", path))
  );
}
