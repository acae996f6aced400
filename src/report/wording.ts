import { unique } from "../domain/collections.js";
import { type Finding, isOpen, placeOf } from "../domain/finding.js";
import type { IssueAction, Report } from "../domain/report.js";
import {
  type BaselineTrend,
  didRun,
  type Doubtful,
  type FixRecord,
  type NotChecked,
  type RejectedClaim,
  type Result,
} from "../domain/result.js";
import { count, listSome } from "../domain/text.js";

/** A rule's status in a few words. One that left something unchecked never reads as simply clean. */
export function statusWords(result: Result): string {
  const { status, reason, findings, notChecked, broken, resolved, doubtful = [] } = result;
  if (!didRun(result)) return `${status} (${reason}${broken ? ", broken" : ""})`;
  const fixed = findings.filter((each) => each.fixed).length;
  const baselined = findings.filter((each) => each.baselined).length;
  const allowed = findings.filter((each) => each.allowed && !each.baselined).length;
  return [
    count(findings.filter(isOpen).length, resolved === undefined ? "finding" : "new finding"),
    resolved && `${resolved} resolved`,
    fixed > 0 && `${fixed} fixed`,
    allowed > 0 && `${allowed} allowed`,
    baselined > 0 && `${baselined} baselined`,
    doubtful.length > 0 && countDoubts(doubtful.length),
    notChecked.length > 0 && "partly not checked",
  ]
    .filter(Boolean)
    .join(", ");
}

/** What sets a finding apart from a plain open warning. */
export function findingTags({
  severity,
  source,
  allowed,
  allowance,
  fixed,
  fixable,
  hasFix,
  baselined,
  carriedOver,
}: Finding): string[] {
  const until = allowance?.until ? ` until ${allowance.until}` : "";
  return [
    severity !== "warning" && severity,
    source === "agent" && "judged by a model",
    carriedOver && "carried over",
    baselined
      ? "baselined"
      : allowed && `allowed${until}${allowance ? `: ${allowance.reason}` : ""}`,
    fixed ? "fixed" : !allowed && (fixable || hasFix) && "fixable",
  ].filter((tag) => typeof tag === "string");
}

export function describeGap({ path, message }: NotChecked): string {
  return path === undefined || message.includes(path) ? message : `${path}: ${message}`;
}

export function countDoubts(entries: number): string {
  return count(entries, "doubtful entry", "doubtful entries");
}

export function describeDoubt(doubt: Doubtful): string {
  const places = (doubt.count ?? 1) > 1 ? ` (${doubt.count} places)` : "";
  return `${placeOf(doubt)} ${doubt.message}${places} Not counted: ${doubt.why}`.trim();
}

/** How many open findings `harness-gc fix` can try, and the command. A fix that has just failed is not offered. */
export function fixHint({ results }: Report): string | undefined {
  const offers = results
    .filter(({ fix }) => !fix || !["rolled-back", "refused", "failed"].includes(fix.state))
    .flatMap(({ rule, findings, fix }) =>
      findings
        .filter(canBeFixed)
        // Without its agent, `fix` cannot make that agent's edit again.
        .filter(({ hasFix, source }) => hasFix || source === "agent" || !fix?.model)
        .map(() => rule),
    );
  if (offers.length === 0) return undefined;
  const command = `\`harness-gc fix ${unique(offers).join(" ")}\``;
  return offers.length === 1
    ? `1 finding is fixable: run ${command}.`
    : `${offers.length} findings are fixable: run ${command}, or give it one fingerprint.`;
}

export function canBeFixed(finding: Finding): boolean {
  return isOpen(finding) && Boolean(finding.hasFix || finding.fixable);
}

/** What a result says of itself beside its check's notes: its baseline, and who judged it. */
export function remarksOn(result: Result): string[] {
  const { baseline } = result;
  const moves =
    baseline?.missingHistory &&
    `A moved file's findings may be shown as new, since following it needs the history: ${baseline.missingHistory}`;
  return [baseline && describeBaseline(baseline, result), moves, describeJudgement(result)].filter(
    (remark) => remark !== undefined,
  );
}

function describeBaseline(
  { total, unrecordable, first, since }: BaselineTrend,
  { notChecked }: Result,
): string {
  // The first total left such findings out, so the two make no trend.
  if (unrecordable)
    return `Baseline: ${total} in all, of which ${unrecordable} cannot be baselined; ${first} recorded on ${since}.`;
  if (total <= first && notChecked.some(({ source }) => source !== "agent"))
    return `Baseline: ${total} in what was checked; ${first} in all on ${since}.`;
  const trend = total === first ? "as" : `${total < first ? "down" : "up"} from ${first}`;
  return `Baseline: ${total} in all, ${trend} on ${since}.`;
}

export function describeRejected(claim: RejectedClaim): string {
  return `${placeOf(claim)} ${claim.message} (${claim.reason})`.trim();
}

export function describeFix({ state, detail, paths, commit }: FixRecord): string {
  const files = paths.length > 0 ? ` (${listSome(paths)})` : "";
  return `Fix ${state.replace("-", " ")}${commit ? ` in ${commit.slice(0, 9)}` : ""}${files}. ${detail}`;
}

function describeJudgement({ judgement, coverage }: Result): string | undefined {
  if (!judgement) return undefined;
  const covered = coverage
    ? ` Coverage: ${coverage.read} of ${count(coverage.total, "file")} read and unchanged since.`
    : "";
  if (judgement.via === "submit") return `Judged from a submitted answer.${covered}`;
  const { model = "a model", cached, usage } = judgement;
  const cost = usage
    ? `${usage.inputTokens} input and ${usage.outputTokens} output tokens`
    : "no tokens";
  return `Asked ${model}: ${cached ? "an earlier verdict was reused" : cost}.${covered}`;
}

/** What was done in the tracker for one rule. It holds only our own words and issue numbers. */
export function actionLines({ publication }: Report, { rule, findings }: Result): string[] {
  const actions = publication?.actions.filter((action) => action.rule === rule) ?? [];
  const server = publication?.server ?? "GitHub";
  const numbers = (issues: (number | undefined)[]): string => {
    const known = issues.flatMap((issue) => (issue === undefined ? [] : [`#${issue}`]));
    return known.length > 0 ? ` (${known.join(", ")})` : "";
  };
  const line = (issues: (number | undefined)[], what: string): string[] =>
    issues.length > 0
      ? [`${server} ${issues.length === 1 ? "issue" : "issues"} ${what}${numbers(issues)}`]
      : [];
  const issuesOf = (kind: IssueAction["action"]): (number | undefined)[] =>
    actions.filter(({ action }) => action === kind).map(({ issue }) => issue);
  const touched = new Set(actions.map(({ issue }) => issue));
  const standing = unique(
    findings.filter(isOpen).flatMap(({ issue }) => (issue && !touched.has(issue) ? [issue] : [])),
  );
  const setAside = (isSnoozed: boolean): (number | undefined)[] =>
    actions
      .filter(({ action, snoozed = false }) => action === "dismissed" && snoozed === isSnoozed)
      .map(({ issue }) => issue);
  const waiting = issuesOf("waiting").length;
  return [
    ...(["created", "updated", "reopened", "closed"] as const).flatMap((kind) => {
      const issues = issuesOf(kind);
      if (!publication?.dryRun) return line(issues, kind);
      return issues.length > 0
        ? [`${count(issues.length, `${server} issue`)} would be ${kind}${numbers(issues)}`]
        : [];
    }),
    ...line(standing, "already open"),
    ...line(setAside(false), "dismissed by a person"),
    ...line(setAside(true), "snoozed"),
    ...(waiting > 0 ? [`${count(waiting, "finding")} waiting on the dashboard`] : []),
  ];
}

/** On a dry run, the title of each issue that would change. */
export function plannedLines({ publication }: Report, { rule }: Result): string[] {
  return (publication?.dryRun ? publication.actions : [])
    .filter(
      (each) => each.rule === rule && each.action !== "waiting" && each.action !== "dismissed",
    )
    .map(({ action, title }) => `To be ${action}: ${title}`);
}

export function summaryLines({ summary, publication, results, since }: Report): string[] {
  const { checks, findings, autoFixed, issuesCreated, unknown, skipped, allowed, partial, tokens } =
    summary;
  const baselined = results.flatMap((result) => result.findings.filter((each) => each.baselined));
  const doubts = results.flatMap(({ doubtful = [] }) => doubtful);
  const totals = [
    count(checks, "check"),
    count(findings, "finding"),
    since &&
      `${results.reduce((sum, { resolved = 0 }) => sum + resolved, 0)} resolved since ${since.commit.slice(0, 9)}`,
    `${autoFixed} auto-fixed`,
    `${count(issuesCreated, "issue")} created`,
    allowed > baselined.length && `${allowed - baselined.length} allowed`,
    baselined.length > 0 && `${baselined.length} baselined`,
    doubts.length > 0 && countDoubts(doubts.length),
    unknown > 0 && `${unknown} unknown`,
    skipped > 0 && `${skipped} skipped`,
    partial > 0 && `${partial} partly not checked`,
  ];
  return [
    `Summary: ${totals.filter(Boolean).join(", ")}`,
    tokens &&
      `Tokens: ${tokens.inputTokens} input, ${tokens.outputTokens} output, ${tokens.cacheReadTokens} read from cache, ${tokens.cacheWriteTokens} written to cache`,
    publication?.dashboard !== undefined && `Dashboard: #${publication.dashboard}`,
  ].filter((line) => typeof line === "string");
}

/** Evidence that says more than the message does. */
export function extraEvidence({ evidence, message }: Finding): string | undefined {
  return message.includes(evidence.trim()) ? undefined : evidence;
}
