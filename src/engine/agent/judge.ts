import type { CheckContext } from "../../checks/check.js";
import type { Observation } from "../../domain/finding.js";
import type { Outcome } from "../../domain/outcome.js";
import type { Verdict } from "../../domain/verdict.js";

export interface Ruling extends Verdict {
  /** Findings of the built-in check, with the fixes that the agent proposed for them. */
  fixes?: Observation[];
}

/** Judges a rule written in prose. `proved` is the outcome of its built-in check, where it has one. */
export type Judge = (context: CheckContext, proved: Outcome | undefined) => Promise<Ruling>;
