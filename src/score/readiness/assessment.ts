import type { Observation } from "../../domain/finding.js";
import type { Evidence } from "../../domain/score.js";
import type { Tree } from "../tree.js";

/** What one readiness check saw. */
export interface Assessment {
  /** From 0 to 1. */
  score: number;
  summary: string;
  evidence: Evidence[];
  nextStep: string | null;
  /** The file that a low score is about, where there is one. */
  path?: string;
  /** Faults that each have a place. They account for all that the score lacks. */
  faults?: Observation[];
}

export type Assess = (tree: Tree) => Assessment | Promise<Assessment>;

export function asEvidence({ message, path, line }: Observation): Evidence {
  return { message, path, line };
}
