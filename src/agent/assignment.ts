import type { Finding } from "../domain/finding.js";
import type { Harness } from "../domain/harness.js";
import type { Outcome } from "../domain/outcome.js";
import type { Rule } from "../domain/rule.js";
import type { Claim } from "./answer.js";
import type { View } from "./view.js";

/** A finding of an earlier verdict, from local state or from its issue. */
export type EarlierFinding = Pick<Finding, "path" | "line" | "message" | "quote"> &
  Partial<Pick<Claim, "missing" | "remedy">>;

/** One rule to judge, and all that is known about it beforehand. */
export interface Assignment {
  view: View;
  rule: Rule;
  harness: Harness | undefined;
  now: Date;
  /** The outcome of the rule's built-in check, where it has one. */
  proved: Outcome | undefined;
  open: EarlierFinding[];
}
