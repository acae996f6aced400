import { type Finding, isOpen, placeOf } from "../domain/finding.js";
import type { IssueAction, Report } from "../domain/report.js";
import {
  didRun,
  type FixRecord,
  type NotChecked,
  type RejectedClaim,
  type Result,
} from "../domain/result.js";
import { count, listSome } from "../domain/text.js";

/** A rule's status in a few words. One that left something unchecked never reads as simply clean. */
export function statusWords(result: Result): string {
  const { status, reason, findings, notChecked, broken } = result;
  if (!didRun(result)) return `${status} (${reason}${broken ? ", broken" : ""})`;
  const [fixed, allowed] = [
    findings.filter((each) => each.fixed),
    findings.filter((each) => each.allowed),
  ];
  return [
    count(findings.filter(isOpen).length, "finding"),
    fixed.length > 0 && `${fixed.length} fixed`,
    allowed.length > 0 && `${allowed.length} allowed`,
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
  carriedOver,
}: Finding): string[] {
  const until = allowance?.until ? ` until ${allowance.until}` : "";
  return [
    severity !== "warning" && severity,
    source === "agent" && "judged by a model",
    carriedOver && "carried over",
    allowed && `allowed${until}${allowance ? `: ${allowance.reason}` : ""}`,
    fixed ? "fixed" : fixable && "fixable",
  ].filter((tag) => typeof tag === "string");
}

export function describeGap({ path, message }: NotChecked): string {
  return path === undefined || message.includes(path) ? message : `${path}: ${message}`;
}

export function describeRejected(claim: RejectedClaim): string {
  return `${placeOf(claim)} ${claim.message} (${claim.reason})`.trim();
}

export function describeFix({ state, detail, paths, commit }: FixRecord): string {
  const files = paths.length > 0 ? ` (${listSome(paths)})` : "";
  return `Fix ${state.replace("-", " ")}${commit ? ` in ${commit.slice(0, 9)}` : ""}${files}. ${detail}`;
}

export function describeJudgement({ judgement, coverage }: Result): string | undefined {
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
  const numbers = (issues: (number | undefined)[]): string => {
    const known = issues.flatMap((issue) => (issue === undefined ? [] : [`#${issue}`]));
    return known.length > 0 ? ` (${known.join(", ")})` : "";
  };
  const line = (issues: (number | undefined)[], what: string): string[] =>
    issues.length > 0
      ? [`GitHub ${issues.length === 1 ? "issue" : "issues"} ${what}${numbers(issues)}`]
      : [];
  const issuesOf = (kind: IssueAction["action"]): (number | undefined)[] =>
    actions.filter(({ action }) => action === kind).map(({ issue }) => issue);
  const touched = new Set(actions.map(({ issue }) => issue));
  const standing = findings
    .filter(isOpen)
    .flatMap(({ issue }) => (issue && !touched.has(issue) ? [issue] : []));
  const waiting = issuesOf("waiting").length;
  return [
    ...(["created", "updated", "reopened", "closed"] as const).flatMap((kind) => {
      const issues = issuesOf(kind);
      if (!publication?.dryRun) return line(issues, kind);
      return issues.length > 0
        ? [`${count(issues.length, "GitHub issue")} would be ${kind}${numbers(issues)}`]
        : [];
    }),
    ...line(standing, "already open"),
    ...line(issuesOf("dismissed"), "dismissed by a person"),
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

export function summaryLines({ summary, publication }: Report): string[] {
  const { checks, findings, autoFixed, issuesCreated, unknown, skipped, allowed, partial, tokens } =
    summary;
  const totals = [
    count(checks, "check"),
    count(findings, "finding"),
    `${autoFixed} auto-fixed`,
    `${count(issuesCreated, "issue")} created`,
    allowed > 0 && `${allowed} allowed`,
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

/** Open findings first, so that a cut list shows what counts. */
export function inReadingOrder(findings: readonly Finding[]): Finding[] {
  return [...findings.filter(isOpen), ...findings.filter((finding) => !isOpen(finding))];
}
