import { BUILTINS } from "../checks/registry.js";
import { patternReadings } from "../checks/shared/expression.js";
import type { Diagnosis } from "../domain/listing.js";
import type { BoundRule, Rule } from "../domain/rule.js";
import { simpleCommands } from "../domain/shell.js";
import type { Workspace } from "../engine/workspace.js";
import { checkOf, unusedExpression } from "../runners/bind.js";
import { ownSubjectOf } from "../runners/own-subject.js";

/** The fields of a rule that its runner makes no use of. */
export function* diagnoseIdleFields({ rule, runner }: BoundRule): Generator<Diagnosis> {
  const check = checkOf(runner);
  const isCommand = runner.kind === "command";
  // A model is shown every field.
  const isJudged = runner.kind === "agent" || runner.kind === "none";
  const isGeneral = BUILTINS.get(check ?? "")?.isGeneral;
  const uses = (id: string): string => `Only builtin:${id} reads it.`;
  const idle: [field: string, isIdle: unknown, why: string][] = [
    [
      "Threshold",
      rule.threshold && isCommand,
      "A command is not told of it. Put the limit in the command.",
    ],
    [
      "Threshold",
      rule.threshold && !isJudged && BUILTINS.get(check ?? "")?.hasNoThreshold,
      "This check has no limit.",
    ],
    ["Findings when", rule.findingsWhen && !isCommand, "It says how a command is read."],
    ["Remedy", rule.remedy && runner.kind === "builtin" && !isGeneral, "This check gives its own."],
    ["Pattern", rule.pattern && check !== "pattern" && !isJudged, uses("pattern")],
    ["Each", rule.each && check !== "cross-reference" && !isJudged, uses("cross-reference")],
    [
      "Appears in",
      rule.appearsIn && check !== "cross-reference" && !isJudged,
      uses("cross-reference"),
    ],
  ];
  for (const [field, isIdle, why] of idle) {
    if (isIdle)
      yield {
        level: "advice",
        message: `Its ${field} has no effect. ${why}`,
        remedy: `Remove ${field}.`,
      };
  }
  const toolCanFix = isCommand ? mayWrite(runner.command) : BUILTINS.get(check ?? "")?.fixes;
  if (rule.autoFix && !isJudged && !toolCanFix && !rule.fix && !rule.fixByAgent) {
    yield {
      level: "advice",
      message: "Its Auto-fix has no effect, because nothing in the rule can fix a finding.",
      remedy: "Add a Fix command or `Fix: agent`, or turn it off.",
      write: "- **Auto-fix**: false",
    };
  }
}

/** Where a rule may have been read otherwise than its writer meant. */
export async function* diagnoseReading(
  bound: BoundRule,
  { repo }: Workspace,
): AsyncGenerator<Diagnosis> {
  const own = await ownSubjectOf(bound, repo);
  if (own) yield { level: "advice", ...own };
  const unused = unusedExpression(bound);
  if (unused)
    yield {
      level: "advice",
      message: unused,
      remedy: "Ignore this if it is a note for the model.",
    };
  if (checkOf(bound.runner) !== "pattern") return;
  for (const { message, isSure } of patternReadings(bound.rule.pattern)) {
    if (!isSure) yield { level: "advice", message: `Its ${message}`, remedy: "Correct Pattern." };
  }
}

const ONLY_READS = new RegExp(
  String.raw`^(?:[ef]?grep|rg|test|\[|true|false|exit|echo|printf|cat|ls|wc|head|tail|cut|tr` +
    "|uniq|diff|cmp|comm|shellcheck|vulture|jscpd|git (?:grep|diff|log|status" +
    "|ls-files)|find(?!.* -(?:exec|delete|ok|fprint)))(?: |$)",
);

function mayWrite(command: string): boolean {
  if (/>(?!&| ?\/dev\/null)/.test(command)) return true;
  return !simpleCommands(command).every((words) => ONLY_READS.test(words.join(" ")));
}

/** What people call a rule that a stock rule answers. The first that fits is suggested. */
const ANSWERED_BY: [check: string, words: RegExp][] = [
  [
    "documentation-freshness",
    /\b(?:broken|dead|stale) (?:\w+ )?(?:links?|references?)|\blink (?:rot|check)|\bdoc(?:s|umentation)? (?:drift|rot|stale)|\b(?:stale|outdated) (?:doc|readme|agents\.md|claude\.md)/i,
  ],
  ["stale-todos", /\b(?:todos?|fixmes?)\b/i],
  ["skipped-tests", /\b(?:skipped|disabled|ignored) (?:tests?|specs?)\b/i],
  ["lint-suppressions", /\bsuppressions?\b|eslint-disable|\bnoqa\b|\bnolint\b/i],
  ["environment-variables", /\benv(?:ironment)? var|\.env\.example/i],
  [
    "dependency-currency",
    /\b(?:outdated|stale|vulnerable) (?:dependenc|packages)|\bdependency (?:age|audit|drift|freshness|updates?)|\bvulnerabilit/i,
  ],
  ["orphaned-code", /\b(?:dead|unused|orphan(?:ed)?) (?:code|files?|exports?|functions?)\b/i],
  [
    "duplicate-code",
    /\bcopy[- /]?(?:and[- ])?past|\bduplicated? (?:code|blocks?|logic)|\bcode (?:duplicat|clones?)/i,
  ],
  ["git-secrets", /\b(?:leaked|committed|hard-?coded) (?:secrets?|credentials?)|\bsecrets? in\b/i],
  ["release-tag-completeness", /\b(?:release|git|missing) tags?\b/i],
  ["plugin-manifest-currency", /\bmarketplace (?:listing|version)|\bplugin\.json/i],
  ["complexity-hotspots", /\bcomplexity\b/i],
  [
    "architecture",
    /\blayer (?:boundar|violation)|\b(?:import|dependency) cycles?|\bcircular (?:imports?|dependenc)/i,
  ],
  [
    "shell-strict-mode",
    /\bstrict mode\b.*\b(?:shell|scripts?)\b|\b(?:shell|scripts?)\b.*\bstrict mode\b/i,
  ],
];

/** The stock rule that would give a verdict, with no model, on a rule of another name. */
export async function* suggestBuiltin(
  { rule, runner }: BoundRule,
  { rules, repo }: Workspace,
): AsyncGenerator<Diagnosis> {
  // A team that wrote a command has chosen its tool.
  if (checkOf(runner) || (runner.kind !== "agent" && runner.kind !== "none")) return;
  const check = answerTo(rule);
  if (!check) return;
  if (!BUILTINS.has(check)) {
    if (rules.some((other) => other.rule.id === check && other.runner.kind === "command")) return;
    yield {
      level: "advice",
      message: `The ready-made rule ${check} may answer this rule, with no model.`,
      remedy: `Copy the Tool and Enforcement that \`harness-gc rules --catalog ${check}\` prints.`,
    };
    return;
  }
  for (const other of rules.filter((it) => it.rule.enabled && checkOf(it.runner) === check)) {
    if (!(await ownSubjectOf(other, repo))) return;
  }
  yield {
    level: "advice",
    message: `The built-in check ${check} may answer this rule, with no model.`,
    remedy: `Try \`harness-gc run ${check}\`. If it does, make it the rule's Tool.`,
    write: `- **Tool**: builtin:${check}`,
  };
}

function answerTo({ name, whatItChecks }: Rule): string | undefined {
  const [answer] = [name, whatItChecks].flatMap((text) =>
    ANSWERED_BY.filter(([, words]) => words.test(text)),
  );
  return answer?.[0];
}
