import type { Harness } from "../domain/harness.js";
import type { Outcome } from "../domain/outcome.js";
import type { KeptFinding, Review } from "../domain/review.js";
import type { Rule } from "../domain/rule.js";
import type { Subject, SurveyedFile } from "./coverage/survey.js";
import type { Verified } from "./verify/claim.js";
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

/** A finding of an earlier review that still stands. */
export interface Carried extends Verified {
  kept: KeptFinding;
  /** What it contradicted has changed, so it may have been fixed from that side. */
  isInDoubt: boolean;
}

export interface WorkItem extends SurveyedFile {
  /** Why it is to be read now. */
  reasons: string[];
  /** The commit at which it was last read or, failing that, written. */
  since?: string;
}
