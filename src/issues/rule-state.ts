import { groupBy } from "../domain/collections.js";
import { completion } from "../domain/completion.js";
import { isoDay } from "../domain/dates.js";
import { type Finding, isOpen, SECRET_KIND, type Source } from "../domain/finding.js";
import type { Report } from "../domain/report.js";
import { didRun, type Result, type RuleSummary } from "../domain/result.js";
import { mergeReviews } from "../domain/review.js";
import { howToSee } from "../domain/secret-places.js";
import { isAboutSecrets, MASK } from "../domain/secrets.js";
import { clip, count, foldSpace } from "../domain/text.js";
import type { RuleState } from "./dashboard-data.js";
import { DRIFT_RUNS } from "./learning.js";
import type { Unfiled } from "./outcomes.js";
import { isLater } from "./run-order.js";
import { newFindings, nextTally } from "./tally.js";

export interface Published {
  report: Report;
  /** The run speaks for the default branch. */
  isCurrent: boolean;
  /** By fingerprint, the open findings that have no open issue. */
  states: ReadonlyMap<string, Unfiled>;
  /** Whether a finding's issue has ever been closed or missed. Its return is no new drift. */
  hadIssue: (finding: Finding) => boolean;
}

type RuleFacts = Pick<RuleSummary, "id" | "name" | "frequency" | "enabled" | "line">;

const SOURCES: readonly Source[] = ["builtin", "command", "agent"];

/** What the dashboard knows of each rule once a report is published. */
export function nextRuleStates(states: RuleState[], published: Published): RuleState[] {
  const { report, isCurrent } = published;
  const isNewest = isCurrent && !states.some(({ publishedAt }) => isLater(publishedAt, report));
  const declared = rulesOf(report).flatMap(({ id, name, frequency, enabled, line }) => {
    const old = states.find((state) => state.id === id);
    const result = report.results.find(({ rule }) => rule === id);
    if (old && isLater(old.publishedAt, report)) return [old];
    if (!old && !result && !isNewest && states.length > 0) return [];
    const harness = line > 0 ? (report.harness ?? undefined) : undefined;
    const facts = { id, name: clip(name, 100), frequency, enabled, harness };
    const state = old && !isNewest ? old : { tallies: [], drift: [], ...old, ...facts };
    return [result && result.reason !== "not-due" ? afterResult(state, result, published) : state];
  });
  const others = states.filter(({ id }) => !declared.some((rule) => rule.id === id));
  // A rule that its own file no longer declares has been removed.
  const isComplete = isNewest && report.rules.length > 0;
  return [
    ...declared,
    ...others.filter(({ harness }) => !isComplete || harness !== report.harness),
  ];
}

/** A stored state without the lines that could show the public where a secret is. */
export function publicState(state: RuleState): RuleState {
  const isSensitive =
    isAboutSecrets(state.name) || state.drift.some(({ kind }) => kind === SECRET_KIND);
  const reviews = state.reviews?.filter((review) => !JSON.stringify(review).includes(MASK));
  if (!isSensitive) return { ...state, reviews };
  const hidden = (text: string | undefined): string | undefined => text && howToSee(state.id);
  const tallies = state.tallies.map((tally) => ({
    ...tally,
    listed: [],
    ids: undefined,
    fresh: undefined,
  }));
  return {
    ...state,
    reviews,
    tallies,
    trouble: hidden(state.trouble),
    unchecked: hidden(state.unchecked),
  };
}

// A saved report may give results without their rules, whose frequency is then unknown.
function rulesOf({ rules, results }: Report): RuleFacts[] {
  const undeclared = results.filter(({ rule }) => !rules.some(({ id }) => id === rule));
  const unknown = { frequency: "manual", enabled: true, line: 0 } as const;
  return [...rules, ...undeclared.map(({ rule, name }) => ({ id: rule, name, ...unknown }))];
}

function afterResult(state: RuleState, result: Result, published: Published): RuleState {
  const { report, isCurrent } = published;
  const cannotRun = result.status === "unknown" || result.reason === "needs-agent";
  const trouble = foldSpace(`${result.detail ?? result.reason} ${result.remedy ?? ""}`);
  const next: RuleState = {
    ...state,
    status: statusOf(result, published),
    trouble: cannotRun ? clip(trouble, 400) : undefined,
    unchecked: uncheckedBy(result),
    hasRun: state.hasRun === true || didRun(result),
    ...completion(report, result),
  };
  if (result.status === "skipped") return next;
  return {
    ...next,
    lastRunAt: report.startedAt,
    ...(isCurrent && { publishedAt: report.startedAt, drift: nextDrift(state, result, published) }),
    ...(isCurrent &&
      result.reviews && { reviews: mergeReviews(state.reviews ?? [], result.reviews) }),
    tallies: SOURCES.flatMap((source) => nextTally(state, source, result, published) ?? []),
  };
}

function statusOf(result: Result, { states, isCurrent }: Published): string {
  const { findings, notChecked, status, reason } = result;
  const open = findings.filter(isOpen);
  // Each of these explains why the findings and the open issues differ in number.
  const asides = Object.entries({
    dismissed: open.filter(({ fingerprint }) => states.get(fingerprint) === "dismissed"),
    snoozed: open.filter(({ fingerprint }) => states.get(fingerprint) === "snoozed"),
    allowed: findings.filter(({ allowed }) => allowed),
    "fixed but not merged": findings.filter(({ fixed }) => fixed),
  }).flatMap(([what, { length }]) => (length > 0 ? [`${length} ${what}`] : []));
  const found = open.length > 0 ? count(open.length, "finding") : "clean";
  return [
    didRun(result) ? found : `${status} (${reason})`,
    ...asides,
    ...(didRun(result) && notChecked.length > 0 ? ["partly checked"] : []),
    ...(isCurrent ? [] : ["not from the default branch"]),
  ].join(", ");
}

function uncheckedBy(result: Result): string | undefined {
  const [first, ...others] = didRun(result) ? result.notChecked : [];
  if (!first) return undefined;
  const place = first.path && !first.message.includes(first.path) ? `${first.path}: ` : "";
  const more = others.length > 0 ? ` (and ${others.length} more)` : "";
  return clip(foldSpace(place + first.message), 200) + more;
}

function nextDrift(
  state: RuleState,
  result: Result,
  { report, hadIssue }: Published,
): RuleState["drift"] {
  const fresh = newFindings(state, result).filter(
    (finding) => !finding.allowed && !finding.advisories?.length && !hadIssue(finding),
  );
  const drift = new Map(state.drift.map(({ kind, days }) => [kind, days]));
  for (const kind of groupBy(fresh, (finding) => clip(finding.kind ?? "", 80)).keys()) {
    const days = [...(drift.get(kind) ?? []), isoDay(new Date(report.startedAt))];
    drift.delete(kind);
    drift.set(kind, days.slice(-DRIFT_RUNS));
  }
  return [...drift].slice(-20).map(([kind, days]) => ({ kind, days }));
}
