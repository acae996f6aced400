import type { Severity } from "./finding.js";

export const FREQUENCIES = ["daily", "weekly", "monthly", "quarterly", "manual"] as const;
export type Frequency = (typeof FREQUENCIES)[number];

export const ENFORCEMENTS = ["deterministic", "agent", "attested", "unverified"] as const;
export type Enforcement = (typeof ENFORCEMENTS)[number];

export const ISSUE_GROUPINGS = ["per-finding", "per-file", "per-rule"] as const;
export type IssueGrouping = (typeof ISSUE_GROUPINGS)[number];

/** Something in HARNESS.md that cannot be read as it stands. */
export interface Problem {
  line: number;
  message: string;
  hint?: string;
  /** The line that was probably meant. */
  write?: string;
}

export interface Rule {
  id: string;
  name: string;
  line: number;
  whatItChecks: string;
  frequency: Frequency;
  enforcement: Enforcement;
  /** It states neither a Tool nor an Enforcement other than `deterministic`. */
  leavesRunnerOpen?: boolean;
  /** The Tool field as written, with soft wraps as spaces. Empty when there is none. */
  tool: string;
  /** The fenced block or leading code span of Tool. */
  toolCode?: { form: "block" | "span"; text: string };
  autoFix: boolean;
  threshold?: string;
  paths: string[];
  exclude: string[];
  timeoutMs?: number;
  findingsWhen?: "exit-code" | "output";
  /** A shell command that fixes what the rule finds. */
  fix?: string;
  /** `Fix: agent`: a model writes the fix, and `fix` is unset. */
  fixByAgent?: boolean;
  /** A shell command that must pass after a fix. */
  verify?: string;
  /** Of its findings, unless a command or a model gives one. It lowers no built-in's error. */
  severity?: Severity;
  remedy?: string;
  /** Who is assigned its issues: user names or `org/team`, without the `@`. */
  owners?: string[];
  /** Unset means `per-finding`. */
  issues?: IssueGrouping;
  /** The regular expressions of `builtin:pattern`, one to a line. */
  pattern?: string;
  /** For `builtin:cross-reference`: an expression that captures a name, or `file`; and where each must be named. */
  each?: string;
  appearsIn?: string[];
  /** Credentials that the rule's commands may see, by name, and `NAME=value` settings. */
  env: string[];
  labels: string[];
  /** False also for `Enforcement: unverified`. */
  enabled: boolean;
  /** Unknown fields and those from Verify to Appears in, as written, by the name they were given. */
  otherFields: Record<string, string>;
  /** The rule's whole Markdown source. */
  text: string;
  /** Why the rule cannot be read. A rule with any does not run. */
  problems: Problem[];
}

export type Runner =
  | { kind: "builtin"; check: string }
  | { kind: "attestation" }
  | { kind: "agent"; check?: string }
  | { kind: "command"; command: string }
  | { kind: "none" };

export interface BoundRule {
  rule: Rule;
  runner: Runner;
}

/** The slug of a name, less a prefix such as `GC1:`. Letters of every script are kept. */
export function ruleId(name: string): string {
  return slug(name.replace(/^\s*(?:[a-z]{1,3}[- ]?)?\d+\s*(?:[:.)]|[-–—]+)\s+/i, "")) || slug(name);
}

function slug(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/['‘’]/g, "")
    .split(/[^\p{L}\p{N}\p{M}]+/u)
    .filter(Boolean)
    .join("-");
}

/** A rule with every optional field at its default. */
export function newRule(fields: Partial<Rule> & { name: string }): Rule {
  return {
    id: ruleId(fields.name),
    line: 0,
    whatItChecks: "",
    frequency: "weekly",
    enforcement: "deterministic",
    tool: "",
    autoFix: false,
    paths: [],
    exclude: [],
    env: [],
    labels: [],
    enabled: true,
    otherFields: {},
    text: "",
    problems: [],
    ...fields,
  };
}

/** Whether a Tool such as `harness-gc agent (using git log)` hands the rule to an agent. */
export function namesAgent(tool: string): boolean {
  return /^`?(?:the )?(?:[\w]+(?:-\w+)+ )?agent`?(?:$|[\s,.;:(])/i.test(tool);
}
