import { type Finding, isOpen, type Source } from "./finding.js";
import type { Doubt, SkipReason, UnknownReason } from "./outcome.js";
import type { Coverage, Review } from "./review.js";
import type { Enforcement, Frequency, IssueGrouping, Runner } from "./rule.js";

export const STATUSES = ["clean", "findings", "unknown", "skipped"] as const;
export type Status = (typeof STATUSES)[number];

/** Holds open the issues of its own source, on its path (or under it) or, with none, on all paths. */
export interface NotChecked {
  source: Source;
  path?: string;
  /** Narrows that to the findings of this kind. */
  kind?: string;
  message: string;
}

export interface Doubtful extends Omit<Doubt, "covers"> {
  /** Those that it would have as findings. */
  fingerprints?: string[];
}

export interface TokenUsage {
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
}

/** How a rule came to be judged by a model. */
export interface Judgement {
  via: "api" | "submit";
  model?: string;
  /** The verdict is that of an earlier run on the same rule, tree and model. */
  cached?: boolean;
  usage?: TokenUsage;
}

/** A claim of the agent's that the verifier dropped. */
export interface RejectedClaim {
  path?: string;
  line?: number;
  message: string;
  reason: string;
}

/** What became of a rule's fix. */
export interface FixRecord {
  /** `verified`: it works, and waits in a patch or a dry run. `rolled-back`: it did not work. */
  state: "applied" | "verified" | "declined" | "rolled-back" | "refused" | "failed";
  detail: string;
  paths: string[];
  /** The last of `commits`. */
  commit?: string;
  commits?: string[];
  diff?: string;
  /** Under `--patch-dir`, the name of its patch there. */
  patch?: string;
  /** How it was verified, a sentence for each part. */
  proof?: string[];
  /** A Verify command passed before and after it. */
  tested?: boolean;
  /** The model or coding agent that wrote some of it. */
  model?: string;
  usage?: TokenUsage;
  /** The edits that were dropped and the findings that stay open, each with the reason. */
  left?: { fingerprints: string[]; paths: string[]; why: string }[];
}

/** A rule's findings in all, beside what `baseline` recorded. */
export interface BaselineTrend {
  /** Today's, baselined or new. */
  total: number;
  /** How many of those no baseline can hold, such as secrets. */
  unrecordable?: number;
  /** Where findings may count as new only because their file's move cannot be seen: why, and what to do. */
  missingHistory?: string;
  /** The sum of the recorded counts. */
  recorded: number;
  /** The total when it was first recorded, and that day. */
  first: number;
  since: string;
}

export interface Result {
  /** The rule's id. */
  rule: string;
  name: string;
  status: Status;
  reason?: UnknownReason | SkipReason;
  /** For an unknown or skipped rule: what happened, and what to do about it. */
  detail?: string;
  remedy?: string;
  /** It crashed, timed out, broke trust or lost its agent; or it has run before and is unknown now. */
  broken?: boolean;
  notChecked: NotChecked[];
  notes: string[];
  durationMs: number;
  findings: Finding[];
  doubtful?: Doubtful[];
  /** Under `--since`: how many of the base's findings have gone. Absent where that is not known. */
  resolved?: number;
  baseline?: BaselineTrend;
  runner: Runner;
  /** Present only when a model, or the user's assistant, gave a verdict or tried to. */
  judgement?: Judgement;
  rejected?: RejectedClaim[];
  coverage?: Coverage;
  /** What is remembered of the rule's reviews, oldest first, for `publish` to keep in the dashboard. */
  reviews?: Review[];
  fix?: FixRecord;
}

/** What a report keeps of a rule, so that it can be shown and published without HARNESS.md. */
export interface RuleSummary {
  id: string;
  name: string;
  /** 0 for a built-in that was run without being declared. */
  line: number;
  whatItChecks: string;
  frequency: Frequency;
  enforcement: Enforcement;
  labels: string[];
  owners?: string[];
  issues?: IssueGrouping;
  enabled: boolean;
}

/** True for `clean` and `findings`. */
export function didRun(result: Result): boolean {
  return result.status === "clean" || result.status === "findings";
}

/** The result with its status in step with which findings are still open. */
export function restate(result: Result): Result {
  if (!didRun(result)) return result;
  return { ...result, status: result.findings.some(isOpen) ? "findings" : "clean" };
}

const BREAKING_REASONS: readonly string[] = [
  "crashed",
  "timeout",
  "trust-violation",
  "agent-failed",
];

export function isBroken(result: Result, hasRunBefore: boolean): boolean {
  if (result.status !== "unknown") return false;
  return hasRunBefore || BREAKING_REASONS.includes(result.reason ?? "");
}
