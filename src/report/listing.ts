import pc from "picocolors";
import type { Checkup, Diagnosis, ListedRule, RuleListing } from "../domain/listing.js";
import { codeSpan, markdownText } from "../domain/markdown-text.js";
import type { Runner } from "../domain/rule.js";
import { count, foldSpace, printable } from "../domain/text.js";
import { withoutWorkflowCommands } from "./escape-terminal.js";
import { labelled } from "./text-lines.js";

function describeRunner(runner: Runner): string {
  switch (runner.kind) {
    case "builtin":
      return `builtin:${runner.check}`;
    case "agent":
      return runner.check ? `builtin:${runner.check}, then the agent` : "the agent";
    case "command":
      return `$ ${runner.command}`;
    case "attestation":
      return "a person's attestation";
    case "none":
      return "no command; a model can judge it";
  }
}

function describeStanding({
  valid,
  enabled,
  frequency,
  overdue,
  lastRun,
  nextDue,
}: ListedRule): string {
  if (!enabled) return "disabled";
  if (!valid) return "cannot be read";
  if (frequency === "manual") return "runs by name";
  if (overdue) return `overdue, last run ${lastRun?.slice(0, 10)}`;
  return nextDue ? `next due ${nextDue.slice(0, 10)}` : "due";
}

function remarks({ harness, problems, notes }: RuleListing): string[] {
  return [
    ...problems.map(({ line, message, hint = "" }) => `${harness}:${line}: ${message}\n${hint}`),
    ...notes,
    ...(harness === null
      ? [
          "There is no HARNESS.md. `harness-gc init` writes one, and `harness-gc rules --catalog` lists the stock rules.",
        ]
      : []),
  ];
}

export function listingText(listing: RuleListing, colour: boolean): string {
  const c = pc.createColors(colour);
  const rules = listing.rules.flatMap((rule) => [
    `${c.bold(printable(rule.name))}  ${c.dim(`${rule.id}, line ${rule.line}`)}`,
    `  ${rule.frequency}, ${rule.enforcement}${rule.autoFix ? ", auto-fix" : ""}: ${describeStanding(rule)}`,
    ...labelled("  ", describeRunner(rule.runner), "    "),
  ]);
  const total = listing.harness
    ? [`${count(listing.rules.length, "rule")} in ${printable(listing.harness)}`]
    : [];
  const blocks = [rules, remarks(listing).flatMap((remark) => labelled("", remark, "  ")), total];
  return paragraphs(blocks);
}

export function listingMarkdown(listing: RuleListing): string {
  const rows = listing.rules.map((rule) => {
    const runner = codeSpan(foldSpace(describeRunner(rule.runner))).replaceAll("|", "\\|");
    return `| ${markdownText(rule.name)} | ${rule.frequency} | ${runner} | ${describeStanding(rule)} |`;
  });
  const table = ["| Rule | Frequency | Runner | Schedule |", "| - | - | - | - |", ...rows];
  return paragraphs([
    table,
    remarks(listing).map((remark) => `- ${markdownText(foldSpace(remark))}`),
  ]);
}

const HEADINGS: Record<Diagnosis["level"], string> = {
  "cannot-run": "Cannot run",
  "cannot-fail": "Cannot fail",
  advice: "Advice",
};

export function checkupText(
  { harness, rules, diagnoses, notes }: Checkup,
  colour: boolean,
): string {
  const c = pc.createColors(colour);
  const entries = diagnoses.map(({ level, name, line, message, remedy, write }) => {
    const about = [line && `${harness}:${line}`, name].filter(Boolean).join(" ");
    return [
      `${(level === "advice" ? c.cyan : c.red)(HEADINGS[level])}${about && `: ${c.bold(printable(about))}`}`,
      ...labelled("  ", message),
      ...labelled("  → ", remedy),
      ...labelled("  Write: ", write),
    ];
  });
  const rulesAt = (level: Diagnosis["level"]): number =>
    new Set(diagnoses.flatMap((each) => (each.level === level && each.rule ? [each.rule] : [])))
      .size;
  const total = `${count(rules, "rule")}: ${rulesAt("cannot-run")} cannot run, ${rulesAt("cannot-fail")} cannot fail.`;
  return paragraphs([...entries, notes.flatMap((note) => labelled("", note)), [c.bold(total)]]);
}

function paragraphs(blocks: string[][]): string {
  return `${withoutWorkflowCommands(
    blocks
      .filter((lines) => lines.length > 0)
      .map((lines) => lines.join("\n"))
      .join("\n\n"),
  )}\n`;
}
