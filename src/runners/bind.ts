import { BUILTINS } from "../checks/registry.js";
import {
  type BoundRule,
  namesAgent,
  type Problem,
  type Rule,
  type Runner,
} from "../domain/rule.js";
import { nearest } from "../domain/suggest.js";
import { foldSpace } from "../domain/text.js";
import type { Repo } from "../repo/repo.js";
import { stockIds } from "./catalog.js";
import { commandOf } from "./tool.js";

/** Chooses what runs a rule. One that names a built-in which does not exist comes back with that problem. */
export function bind(rule: Rule, repo: Repo): BoundRule {
  const [, named] =
    /^builtin:\s?([^\s`]*?)\.?(?:\s|$)/i.exec(rule.toolCode?.text ?? rule.tool) ?? [];
  if (named === undefined) {
    const runner = runnerOf(rule, repo);
    const check = rule.leavesRunnerOpen && !checkOf(runner) && generalCheckFor(rule);
    return check
      ? { rule: { ...rule, enforcement: "deterministic" }, runner: { kind: "builtin", check } }
      : { rule, runner };
  }
  const check = named.toLowerCase();
  if (BUILTINS.has(check)) return { rule, runner: { kind: "builtin", check } };
  const problems = [...rule.problems, noSuchBuiltin(rule, check)];
  return { rule: { ...rule, problems }, runner: { kind: "none" } };
}

/** The general check whose fields a rule has, if it has those of only one. */
function generalCheckFor({ pattern, each, appearsIn }: Rule): string | undefined {
  if (pattern) return each ? undefined : "pattern";
  return each && appearsIn ? "cross-reference" : undefined;
}

/** What to say of a rule that has a general check's fields and is left to a model. */
export function unusedExpression({ rule, runner }: BoundRule): string | undefined {
  if (!(rule.pattern ?? rule.each) || (runner.kind !== "agent" && runner.kind !== "none"))
    return undefined;
  const [field, check] = rule.pattern ? ["Pattern", "pattern"] : ["Each", "cross-reference"];
  return `Its ${field} is only shown to a model. To search for it, make builtin:${check} its Tool.`;
}

function runnerOf(rule: Rule, repo: Repo): Runner {
  if (rule.enforcement === "attested") return { kind: "attestation" };
  const check = [rule.id, rule.id.replace(/-checks?$/, "")].find(
    (id) => BUILTINS.has(id) && !BUILTINS.get(id)?.isGeneral,
  );
  if (rule.enforcement === "agent" || namesAgent(rule.tool))
    return { kind: "agent", ...(check && { check }) };
  const command = commandOf(rule, repo);
  if (check && (!command || BUILTINS.get(check)?.standsInFor?.(foldSpace(command), repo))) {
    return { kind: "builtin", check };
  }
  return command ? { kind: "command", command } : { kind: "none" };
}

function noSuchBuiltin(rule: Rule, check: string): Problem {
  const near = nearest(check, [...BUILTINS.keys()]);
  const hint = stockIds().includes(check)
    ? `It is a ready-made rule: paste the block that \`harness-gc rules --catalog ${check}\` prints.`
    : `${near ? `Did you mean builtin:${near}? ` : ""}\`harness-gc rules --catalog\` lists them all.`;
  return {
    line: rule.line,
    message: `Rule "${rule.name}" names builtin:${check}, and there is no such check.`,
    hint,
  };
}

/** The built-in check that a runner uses, if any. */
export function checkOf(runner: Runner): string | undefined {
  return "check" in runner ? runner.check : undefined;
}
