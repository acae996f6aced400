import type { Observation } from "../../domain/finding.js";
import type { Gap } from "../../domain/outcome.js";
import type { Evidence } from "../../domain/score.js";
import type { SourceFile } from "../../graph/graph.js";
import type { Tree } from "../tree.js";
import type { Machine } from "./scanner.js";

/** How to allow a finding and, if a person has, their reason. */
export type AllowanceStatus = Pick<Evidence, "fingerprint" | "allowance">;

export type Flaw = Observation & AllowanceStatus;

export interface Scanner {
  name: string;
  version: string;
}

/** What a security scan came to. `covered` is what it looked at, such as "12 files". */
export type Inspection =
  | { status: "ran"; flaws: Flaw[]; gaps: Gap[]; covered: string; scanner?: Scanner }
  | { status: "not-applicable" | "not-measured"; reason: string; nextStep: string | null };

/** What the scorecard needs from the layers above it. */
export interface ScorecardInputs extends Machine {
  now: Date;
  offline: boolean;
  stateFolder: string;
  inScope: Tree["inScope"];
  secrets: () => Promise<Inspection>;
  vulnerabilities: () => Promise<Inspection>;
  /** For what the scorecard itself found. `check` is a built-in that reports the same thing. */
  standingOf: (found: Pick<Observation, "path" | "subject">, check?: string) => AllowanceStatus;
}

/** What every measurement of one run shares. */
export interface Survey extends ScorecardInputs {
  graph: () => Promise<SourceFile[]>;
  /** The version of each outside scanner that ran, by its name. */
  versions: Map<string, string>;
}

export type StandingOf = (
  found: Pick<Observation, "path" | "subject" | "advisories">,
  check?: string,
) => AllowanceStatus;
