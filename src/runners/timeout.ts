import { type Outcome, unknown } from "../domain/outcome.js";
import type { Rule } from "../domain/rule.js";

const DEFAULT_TIMEOUT_MS = 5 * 60_000;

export function timeoutOf(rule: Rule): number {
  return rule.timeoutMs ?? DEFAULT_TIMEOUT_MS;
}

export function timedOut(rule: Rule): Outcome {
  return unknown(
    "timeout",
    `It was stopped after ${timeoutOf(rule) / 1000} s.`,
    "Make it quicker, or give the rule a longer Timeout, such as `- **Timeout**: 20m`.",
  );
}
