import { join } from "node:path";
import { isoDay } from "../domain/dates.js";
import type { Finding } from "../domain/finding.js";
import { pathMatcher } from "../domain/globs.js";
import { didRun, restate, type Result } from "../domain/result.js";
import { ruleId } from "../domain/rule.js";
import { holdsSecret } from "../domain/secret-places.js";
import type { Repo } from "../repo/repo.js";
import { readStored, writeStored } from "../state/stored.js";
import type { Allowance } from "./allowance-schema.js";

export const ALLOWANCES = ".harness-gc/allowances.json";

export async function readAllowances(repo: Repo): Promise<Allowance[]> {
  const data = readStored(join(repo.root, ALLOWANCES), 1, ALLOWANCES);
  return data ? (await import("./allowance-schema.js")).validAllowances(data, ALLOWANCES) : [];
}

/** Adds entries. One for a fingerprint replaces the earlier one for it. */
export async function addAllowances(repo: Repo, added: readonly Allowance[]): Promise<void> {
  const replaced = new Set(added.flatMap(({ fingerprint }) => fingerprint ?? []));
  const kept = (await readAllowances(repo)).filter(
    ({ fingerprint = "" }) => !replaced.has(fingerprint),
  );
  writeStored(join(repo.root, ALLOWANCES), { version: 1, allowances: [...kept, ...added] });
}

type Allowable = Pick<Finding, "fingerprint" | "path" | "advisories">;

/** Makes the function that finds the entry, if one holds today, which covers a rule's finding. */
export function allowanceFinder(
  allowances: readonly Allowance[],
  now: Date,
): (rule: string, finding: Allowable) => Allowance | undefined {
  const current = allowances.filter((entry) => !hasExpired(entry, now));
  const byFingerprint = new Map(current.map((entry) => [entry.fingerprint, entry]));
  const patterns = current
    .filter(({ fingerprint }) => fingerprint === undefined)
    .map((entry) => ({
      entry,
      rule: entry.rule && ruleId(entry.rule),
      covers: pathMatcher([entry.path ?? "."]),
    }));
  return (rule, { fingerprint, path, advisories = [] }) => {
    const matching = patterns.filter(
      (pattern) =>
        (pattern.rule ?? rule) === rule &&
        (path === undefined ? !pattern.entry.path : pattern.covers(path)),
    );
    return [byFingerprint.get(fingerprint), ...matching.map(({ entry }) => entry)].find((entry) => {
      // A failure with no place could later be any failure, so it is never allowed for good.
      if (!entry || (path === undefined && entry.until === undefined)) return false;
      const known = entry.advisories ?? (entry.fingerprint === undefined ? advisories : []);
      return advisories.every((id) => known.includes(id));
    });
  };
}

/** Marks the allowed findings, and says which entries have expired or no longer match anything. */
export function applyAllowances(
  results: readonly Result[],
  allowances: readonly Allowance[],
  { now, everyRule }: { now: Date; everyRule: boolean },
): { results: Result[]; notes: string[] } {
  const find = allowanceFinder(allowances, now);
  const used = new Set<Allowance>();
  const marked = results.map((result) => {
    const findings = result.findings.map((finding) => {
      const entry = find(result.rule, finding);
      if (!entry) return finding;
      used.add(entry);
      return { ...finding, allowed: true, allowance: { reason: entry.reason, until: entry.until } };
    });
    return restate({ ...result, findings });
  });
  const notes = allowances.flatMap((entry) => {
    const which = `The allowance for ${[entry.fingerprint, entry.rule, entry.path].filter(Boolean).join(" ")}`;
    if (hasExpired(entry, now))
      return [`${which} expired on ${entry.until}. Renew it or remove it from ${ALLOWANCES}.`];
    if (used.has(entry) || !wasLookedFor(entry, results, everyRule)) return [];
    const findDated = allowanceFinder([{ ...entry, until: isoDay(now) }], now);
    const lacksDate = marked.some(({ rule, findings }) =>
      findings.some(
        (finding) => finding.path === undefined && !finding.allowed && findDated(rule, finding),
      ),
    );
    return [
      lacksDate
        ? `${which} does not hold: a failure with no location needs "until". Add it in ${ALLOWANCES}.`
        : `${which} is unused: it covers no finding. Remove it from ${ALLOWANCES}.`,
    ];
  });
  return { results: marked, notes };
}

function wasLookedFor(
  { rule }: Allowance,
  results: readonly Result[],
  everyRule: boolean,
): boolean {
  // Such an entry may cover evidence inside a score, which is no finding of a run.
  if (rule === "scorecard") return false;
  const relevant = results.filter((result) => rule === undefined || result.rule === ruleId(rule));
  const inFull = (result: Result): boolean =>
    didRun(result) &&
    result.notChecked.every(({ source }) => source === "agent" && result.runner.kind === "agent");
  return (everyRule || (rule !== undefined && relevant.length > 0)) && relevant.every(inFull);
}

function hasExpired({ until }: Allowance, now: Date): boolean {
  return until !== undefined && until < isoDay(now);
}

/** Why `allow --all` must pass over a finding, if it must. */
export function whyNotInBulk(finding: Finding, until: string | undefined): string | undefined {
  if (holdsSecret(finding)) return "it is a secret";
  if (finding.severity === "critical") return "it is critical";
  return finding.path === undefined && until === undefined
    ? "it has no location, so it needs --until"
    : undefined;
}
