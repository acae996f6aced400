import type { ScheduleStatus } from "./period.js";
import type { Problem, Rule, Runner } from "./rule.js";

export interface ListedRule extends Omit<Rule, "toolCode" | "text" | "problems">, ScheduleStatus {
  /** False when it has a problem that keeps it from running. */
  valid: boolean;
  runner: Runner;
}

/** What `rules` prints. */
export interface RuleListing {
  schemaVersion: 1;
  harness: string | null;
  rules: ListedRule[];
  problems: Problem[];
  notes: string[];
}

/** One thing that `doctor` has to say about a rule or the file. */
export interface Diagnosis {
  level: "cannot-run" | "cannot-fail" | "advice";
  /** The rule's id and name, unless it is about the file. */
  rule?: string;
  name?: string;
  line?: number;
  message: string;
  remedy: string;
  /** The line to write in HARNESS.md instead. */
  write?: string;
}

/** What `doctor` prints. */
export interface Checkup {
  schemaVersion: 1;
  harness: string | null;
  rules: number;
  diagnoses: Diagnosis[];
  protection: "bubblewrap" | "detection";
  notes: string[];
}

/** A rule that ships with harness-gc, as `rules --catalog` prints it. */
export interface CatalogRule extends Pick<
  Rule,
  "id" | "name" | "whatItChecks" | "frequency" | "enforcement" | "tool" | "autoFix"
> {
  /** It runs where there is no HARNESS.md. */
  byDefault: boolean;
  /** The Markdown to paste into HARNESS.md. */
  block: string;
  manual: string;
}
