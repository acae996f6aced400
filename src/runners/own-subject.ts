import { BUILTINS } from "../checks/registry.js";
import { keywords, sharedStems, shareHeld } from "../checks/shared/wording.js";
import { type Outcome, skipped, unknown } from "../domain/outcome.js";
import type { BoundRule } from "../domain/rule.js";
import { foldSpace } from "../domain/text.js";
import type { Repo } from "../repo/repo.js";
import { checkOf } from "./bind.js";
import { stockRule } from "./catalog.js";

/** A description is the stock one if the manual has this share or number of its words, or the stock block that number. */
const SAME_SHARE = 0.4;
const SAME_WORDS_IN_MANUAL = 6;
const SAME_WORDS = 3;
/** Words that any rule may use, whatever its subject. */
const OF_ANY_RULE =
  /\b(?:whether|(?:check|review|audit)(?:s|ed)?|(?:dai|week|month|quarter)ly)\b/gi;

export interface OwnSubject {
  /** What the built-in really checks. */
  message: string;
  remedy: string;
}

/** Defined for a rule that a built-in runs only for its name, and whose description is not the built-in's. */
export async function ownSubjectOf(
  { rule, runner }: BoundRule,
  repo: Repo,
): Promise<OwnSubject | undefined> {
  const check = checkOf(runner);
  if (!check || rule.line === 0) return undefined;
  const tool = foldSpace(rule.toolCode?.text ?? rule.tool);
  const builtin = BUILTINS.get(check);
  if (/^builtin:/i.test(tool) || builtin?.isGeneral || builtin?.standsInFor?.(tool, repo))
    return undefined;
  const stock = await stockRule(check);
  const words = keywords(rule.whatItChecks.replace(OF_ANY_RULE, ""));
  const block = `${stock.rule.name} ${stock.rule.whatItChecks}`;
  const manual = keywords(`${block} ${stock.manual}`);
  const isStock =
    words.size === 0 ||
    sharedStems(words, keywords(block)).length >= SAME_WORDS ||
    sharedStems(words, manual).length >= SAME_WORDS_IN_MANUAL ||
    shareHeld(words, manual) >= SAME_SHARE;
  if (isStock) return undefined;
  const checked = stock.rule.whatItChecks.replace(/^W/, "w");
  return {
    message: `It seems to describe something other than builtin:${check}, which runs for its name and checks only ${checked}.`,
    remedy: `If that is what you mean, make builtin:${check} its Tool. If not, rename the rule, and give it a command as its Tool or set Enforcement to agent and pass --agent.`,
  };
}

/**
 * A built-in's verdict does not settle a rule about something else. Its findings are kept, since
 * comparing words cannot prove that the rule is not the stock one reworded.
 */
export async function unlessOwnSubject(
  bound: BoundRule,
  repo: Repo,
  outcome: Outcome,
): Promise<Outcome> {
  const own = await ownSubjectOf(bound, repo);
  if (!own) return outcome;
  const { notes = [], gaps = [] } = outcome;
  const message = `${own.message} ${own.remedy}`;
  if (outcome.status === "ran")
    return { ...outcome, gaps: [...gaps, { message, needsJudgement: true }] };
  if (outcome.reason !== "not-applicable") return { ...outcome, notes: [...notes, message] };
  const detail = `${own.message} ${outcome.detail}`;
  return bound.runner.kind === "agent"
    ? { ...skipped("needs-agent", `${detail} It needs a model: pass --agent.`), notes }
    : unknown("no-command", detail, own.remedy, { notes });
}
