import { type Gap, type Outcome, skipped, unknown } from "../../domain/outcome.js";
import type { Rule } from "../../domain/rule.js";
import { MISSING_HISTORY } from "../../repo/history.js";

export { readOrNote } from "../../repo/unread.js";

/** The gap that missing history leaves in a check that did the rest. `what` is, say, "The age of TODOs". */
export function historyGap(history: "shallow" | "none", what: string): Gap {
  const { cause, remedy } = MISSING_HISTORY[history];
  return { message: `${what} could not be checked: ${cause}. ${remedy}` };
}

/** The outcome of a check that can say nothing without history. */
export function withoutHistory(history: "shallow" | "none", what: string): Outcome {
  const { cause, remedy } = MISSING_HISTORY[history];
  return unknown("shallow-history", `${what} could not be checked: ${cause}.`, remedy, {
    gaps: [historyGap(history, what)],
  });
}

/** The outcome of a check that found none of its `subjects`, such as "shell scripts". */
export function noSubjects(rule: Rule, subjects: string): Outcome {
  if (rule.paths.length === 0) {
    return skipped("not-applicable", `The repository has no ${subjects}.`);
  }
  return unknown(
    "nothing-to-check",
    `The rule's Paths (${rule.paths.join(", ")}) match no ${subjects}.`,
    "Correct Paths, or remove it to check the whole repository.",
  );
}
