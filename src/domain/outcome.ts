import type { Observation } from "./finding.js";

export const UNKNOWN_REASONS = [
  "tool-missing",
  "timeout",
  "crashed",
  "needs-approval",
  "needs-attestation",
  "no-command",
  "invalid-rule",
  "shallow-history",
  "unreachable",
  "nothing-to-check",
  "agent-failed",
  "trust-violation",
] as const;
export type UnknownReason = (typeof UNKNOWN_REASONS)[number];

export const SKIP_REASONS = [
  "not-due",
  "disabled",
  "not-applicable",
  "needs-agent",
  "offline",
] as const;
export type SkipReason = (typeof SKIP_REASONS)[number];

/** Something that was not covered: one file or folder, or with no path, any of them. */
export interface Gap {
  path?: string;
  /** The one `kind` of finding that it could hide, where it cannot hide any other. */
  kind?: string;
  message: string;
  /** True when only a model could cover it. Such a gap is the agent's, and holds no built-in's issue open. */
  needsJudgement?: boolean;
}

/** Something that is likely and not proved. It does not count, opens no issue and gets no fix. */
export interface Doubt {
  path?: string;
  line?: number;
  message: string;
  /** Which evidence is lacking. */
  why: string;
  /** How many places it stands for, where several have one cause. */
  count?: number;
  /** The findings that it would be if it were proved, so that their open issues can be closed. */
  covers?: Pick<Observation, "path" | "subject">[];
}

interface OutcomeDetails {
  observations: Observation[];
  doubtful?: Doubt[];
  gaps?: Gap[];
  /** What the reader should know: the folders and thresholds used, a reading that was inferred. */
  notes?: string[];
  /** Evidence too weak for a finding, which only the agent is shown. */
  leads?: string[];
}

/** What one built-in check, command or agent run came to. */
export type Outcome =
  | (OutcomeDetails & { status: "ran" })
  | (OutcomeDetails & { status: "unknown"; reason: UnknownReason; detail: string; remedy: string })
  | (OutcomeDetails & { status: "skipped"; reason: SkipReason; detail: string });

export function ran(
  observations: Observation[],
  rest: Omit<OutcomeDetails, "observations"> = {},
): Outcome {
  return { status: "ran", observations, ...rest };
}

/** It should have run and could not. `seen` keeps what was proved before it stopped. */
export function unknown(
  reason: UnknownReason,
  detail: string,
  remedy: string,
  seen: Partial<OutcomeDetails> = {},
): Extract<Outcome, { status: "unknown" }> {
  return { status: "unknown", reason, detail, remedy, observations: [], ...seen };
}

export function skipped(reason: SkipReason, detail: string): Outcome {
  return { status: "skipped", reason, detail, observations: [] };
}
