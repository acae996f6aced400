import { placeOf } from "../../src/domain/finding.js";
import type { Outcome } from "../../src/domain/outcome.js";

/** Where a check found something, as `path:line`. One that did not run gives its reason, so it cannot pass for clean. */
export function places(outcome: Outcome) {
  return outcome.status === "ran" ? outcome.observations.map(placeOf) : outcome.reason;
}
