import type { Harness } from "../domain/harness.js";
import type { Outcome } from "../domain/outcome.js";
import type { KeptFinding, Review } from "../domain/review.js";
import type { Rule } from "../domain/rule.js";
import type { Subject } from "./coverage/survey.js";
import type { WorkItem } from "./coverage/worklist.js";
import type { Carried } from "./open-findings.js";
import type { View } from "./view.js";

/** A finding of an earlier review, from what is remembered or from its issue. */
export type EarlierFinding = Omit<KeptFinding, "edits">;

/** One rule to judge, and all that is known about it beforehand. */
export interface Assignment {
  view: View;
  rule: Rule;
  /** The id of its built-in check, where it has one, and that check's outcome. */
  check: string | undefined;
  proved: Outcome | undefined;
  harness: Harness | undefined;
  now: Date;
  reviews: Review[];
  carried: Carried[];
  open: EarlierFinding[];
  subjects: () => Promise<Subject[]>;
  worklist: () => Promise<WorkItem[]>;
}
