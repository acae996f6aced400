import type { Outcome } from "./outcome.js";
import type { Judgement, RejectedClaim } from "./result.js";
import type { Coverage, Review } from "./review.js";

/** What came of asking a model, or the user's assistant, to judge a rule. */
export interface Verdict {
  /** Holds only the agent's own verified observations, never those that a built-in proved. */
  outcome: Outcome;
  judgement: Judgement;
  rejected: RejectedClaim[];
  coverage?: Coverage;
  reviews?: Review[];
}
