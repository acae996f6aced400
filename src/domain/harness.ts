import type { Problem, Rule } from "./rule.js";

/** Where HARNESS.md is looked for; the first that exists wins. */
export const HARNESS_PLACES = ["HARNESS.md", ".claude/HARNESS.md"] as const;

export interface Constraint {
  name: string;
  line: number;
  rule: string;
  /** As written, in lower case: `deterministic`, `agent`, `unverified`, … Empty when unstated. */
  enforcement: string;
  tool: string;
  scope: string;
}

export interface Convention {
  /** The bold label in front of it, where it has one. */
  name?: string;
  text: string;
  line: number;
}

/** HARNESS.md as plain data. */
export interface Harness {
  /** From the repository root. */
  path: string;
  text: string;
  /** False when the file has no Garbage Collection section. */
  hasRuleSection: boolean;
  rules: Rule[];
  /** Those of every rule, and those of the file itself. */
  problems: Problem[];
  /** The Markdown of the Context section. */
  context: string;
  constraints: Constraint[];
  conventions: Convention[];
  snapshotCadence?: { value: string; line: number };
  templateVersion?: { value: string; line: number };
}
