import { keywords, sharedStems, shareHeld } from "../checks/shared/wording.js";
import { type Outcome, skipped, unknown } from "../domain/outcome.js";
import type { BoundRule } from "../domain/rule.js";
import { stockRule } from "./catalog.js";

/** A description is the stock one if the manual has this share of its words, or the stock block this many. */
const SAME_SHARE = 0.4;
const SAME_WORDS = 3;

/**
 * A rule that has a built-in's name may be about something that the built-in does not read. That
 * the built-in found nothing to check then says nothing about the rule.
 */
export async function unlessOwnSubject(
  { rule, runner }: BoundRule,
  check: string,
  outcome: Extract<Outcome, { status: "skipped" }>,
): Promise<Outcome> {
  if (rule.line === 0 || /^`?builtin:/i.test(rule.tool)) return outcome;
  const stock = await stockRule(check);
  const words = keywords(rule.whatItChecks.replace(/\b(?:whether|checks?)\b/gi, ""));
  const block = `${stock.rule.name} ${stock.rule.whatItChecks}`;
  const isStock =
    sharedStems(words, keywords(block)).length >= SAME_WORDS ||
    shareHeld(words, keywords(`${block} ${stock.manual}`)) >= SAME_SHARE;
  if (words.size === 0 || isStock) return outcome;
  const detail = `It describes something other than what builtin:${check} reads. ${outcome.detail}`;
  const remedy = "Give it a command as its Tool, or set Enforcement to agent and pass --agent.";
  const { notes } = outcome;
  return runner.kind === "agent"
    ? { ...skipped("needs-agent", `${detail} It needs a model: pass --agent.`), notes }
    : unknown("no-command", detail, remedy, { notes });
}
