import { createHash } from "node:crypto";
import type { FixStep } from "./fix-step.js";

/** Most severe first. */
export const SEVERITIES = ["critical", "error", "warning", "info"] as const;
export type Severity = (typeof SEVERITIES)[number];

export type Source = "builtin" | "command" | "agent";

interface FindingFacts {
  /** From the repository root. Absent only for a failure that has no place. */
  path?: string;
  line?: number;
  message: string;
  remedy: string;
  evidence?: string;
  /** The text at fault, exactly as it stands in the file. */
  quote?: string;
  /** The sort of drift, such as `stale-path`, where a rule finds more than one. */
  kind?: string;
  /** What it shares with other findings, as a phrase: "docs/api/ was removed in 1a2b3c4d5". */
  cause?: string;
  /** Advisory ids. Allowing or dismissing the finding covers only those known at the time. */
  advisories?: string[];
  /** From the SARIF fingerprint that its tool gave it, by which later runs know it again. */
  toolFingerprint?: string;
  /** The agent found it in an earlier review, and its quote still stands. */
  carriedOver?: boolean;
}

/** The `kind` of a leaked credential, which is never allowed in bulk. */
export const SECRET_KIND = "secret";

/** What a check, a command or the agent saw. The engine makes it a finding. */
export interface Observation extends FindingFacts {
  /** What it is about. Never holds a line number, an age or a model's wording. */
  subject: string;
  /** Defaults to `warning`. */
  severity?: Severity;
  /** The one right way to fix it, used only for a rule with `Auto-fix: true`. */
  fix?: FixStep[];
  /** Leaves the path out of the fingerprint, to match that of a command which gave no place. */
  pathlessFingerprint?: boolean;
}

export interface Finding extends FindingFacts {
  fingerprint: string;
  evidence: string;
  severity: Severity;
  source: Source;
  /** A person accepted it: it stays listed and does not count. */
  allowed?: boolean;
  allowance?: { reason: string; until?: string };
  /** It is within the count that `baseline` recorded for its file. `allowed` is then true as well. */
  baselined?: boolean;
  /** `harness-gc fix` has a fix to try for it, whatever Auto-fix says. It is not verified yet. */
  hasFix?: boolean;
  /** A verified fix exists. */
  fixable?: boolean;
  /** The fix was applied. */
  fixed?: boolean;
  /** The number of its GitHub issue. */
  issue?: number;
  /** The lines around it, for reports that show the source. */
  excerpt?: { firstLine: number; lines: string[] };
}

export function fingerprint(ruleId: string, path: string | undefined, subject: string): string {
  const identity = JSON.stringify([ruleId, path ?? "", subject]);
  return createHash("sha256").update(identity).digest("hex").slice(0, 16);
}

export function toFinding(ruleId: string, source: Source, observation: Observation): Finding {
  const { subject, fix, pathlessFingerprint, ...facts } = observation;
  return {
    fingerprint: fingerprint(ruleId, pathlessFingerprint ? undefined : facts.path, subject),
    ...facts,
    evidence: facts.evidence ?? facts.quote ?? facts.message,
    severity: facts.severity ?? "warning",
    source,
    ...(fix && source !== "agent" && { hasFix: true }),
  };
}

/** Neither allowed nor fixed. */
export function isOpen(finding: Finding): boolean {
  return !finding.allowed && !finding.fixed;
}

export function bySeverity(a: { severity: Severity }, b: { severity: Severity }): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}

/** `path:line`, the path alone, or nothing. */
export function placeOf({ path, line }: { path?: string; line?: number }): string {
  if (path === undefined) return "";
  return line === undefined ? path : `${path}:${line}`;
}
