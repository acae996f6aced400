import { isOpen } from "./finding.js";
import { didRun, type Result, type RuleSummary, type TokenUsage } from "./result.js";

export interface Summary {
  /** Every rule in the report, whatever its status. */
  checks: number;
  /** Open findings: neither allowed nor fixed. */
  findings: number;
  autoFixed: number;
  issuesCreated: number;
  unknown: number;
  skipped: number;
  allowed: number;
  /** Rules that ran and left something unchecked. */
  partial: number;
  tokens?: TokenUsage;
}

/** One thing that was done in the tracker, or on a dry run would be. */
export interface IssueAction {
  action: "created" | "updated" | "reopened" | "closed" | "waiting" | "dismissed";
  rule: string;
  fingerprint: string;
  title: string;
  issue?: number;
  detail?: string;
  /** With `dismissed`: only until a snooze ends. */
  snoozed?: boolean;
}

export interface Publication {
  dryRun: boolean;
  actions: IssueAction[];
  dashboard?: number;
  /** Given where it is not GitHub. */
  server?: "Gitea";
}

/** Drift that keeps coming back, and a constraint that would stop it. */
export interface MissingConstraint {
  rule: string;
  message: string;
  /** Markdown for a person to add to HARNESS.md. */
  draft: string;
}

/** What a run was compared with. */
export interface Since {
  /** As it was given. */
  ref: string;
  /** Its merge base with HEAD. */
  commit: string;
}

export interface Report {
  schemaVersion: 1;
  /** `owner/name`, where the remote or GITHUB_REPOSITORY gives one. */
  repository: string | null;
  /** Where there is no `repository`: the name of the folder, to call it by. */
  folder?: string;
  branch: string | null;
  commit: string | null;
  /** Tracked files had uncommitted changes before any rule ran. */
  dirty: boolean;
  startedAt: string;
  /** The path of HARNESS.md, or null when built-ins ran without one. */
  harness: string | null;
  /** Whether the run was made with `--due`, and with `--agent`. */
  due: boolean;
  agent: boolean;
  /** Present when the results hold only what is new. */
  since?: Since;
  /** Every declared rule, run or not, and each undeclared built-in that ran. */
  rules: RuleSummary[];
  results: Result[];
  /** What the reader should know about the run as a whole. */
  notes: string[];
  /** Actions that were asked for and failed. Any makes the exit code 3. */
  failures: string[];
  /** Those of `failures` that came from filing issues. */
  issueFailures?: string[];
  publication?: Publication;
  missingConstraints?: MissingConstraint[];
  summary: Summary;
}

/** The report with its summary in step with its results. */
export function summarised(report: Omit<Report, "summary">): Report {
  const { results, publication } = report;
  const findings = results.flatMap((result) => result.findings);
  const created = publication?.actions.filter(({ action }) => action === "created") ?? [];
  const usages = results.flatMap(({ judgement, fix }) =>
    [judgement?.usage ?? [], fix?.usage ?? []].flat(),
  );
  const summary: Summary = {
    checks: results.length,
    findings: findings.filter(isOpen).length,
    autoFixed: findings.filter((finding) => finding.fixed).length,
    issuesCreated: publication?.dryRun ? 0 : created.length,
    unknown: results.filter(({ status }) => status === "unknown").length,
    skipped: results.filter(({ status }) => status === "skipped").length,
    allowed: findings.filter((finding) => finding.allowed).length,
    partial: results.filter((result) => didRun(result) && result.notChecked.length > 0).length,
    ...(usages.length > 0 && { tokens: usages.reduce(addUsage) }),
  };
  return { ...report, summary };
}

export function addUsage(a: TokenUsage, b: TokenUsage): TokenUsage {
  return {
    inputTokens: a.inputTokens + b.inputTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    cacheReadTokens: a.cacheReadTokens + b.cacheReadTokens,
    cacheWriteTokens: a.cacheWriteTokens + b.cacheWriteTokens,
  };
}
