import pc from "picocolors";
import { type Finding, isOpen, placeOf } from "../domain/finding.js";
import type { Report } from "../domain/report.js";
import type { Result } from "../domain/result.js";
import { printable } from "../domain/text.js";
import { plainLines, withoutWorkflowCommands } from "./escape-terminal.js";
import {
  actionLines,
  describeFix,
  describeGap,
  describeJudgement,
  describeRejected,
  extraEvidence,
  findingTags,
  inReadingOrder,
  plannedLines,
  statusWords,
  summaryLines,
} from "./wording.js";

export type Colours = ReturnType<typeof pc.createColors>;

const MAX_FINDINGS = 100;
const MAX_GAPS = 10;

export function textReport(report: Report, colour = false): string {
  const c = pc.createColors(colour);
  const { repository, branch, commit, dirty } = report;
  const where = [
    repository,
    branch,
    commit?.slice(0, 9),
    dirty && "with uncommitted changes",
  ].filter(Boolean);
  const blocks = [
    [`${c.bold("Garbage Collection Results")}  ${c.dim(printable(where.join(" · ")))}`.trimEnd()],
    ...report.results.map((result) => resultLines(report, result, c)),
    ...(report.missingConstraints ?? []).map(({ message, draft }) => [
      ...labelled("Constraint missing? ", message),
      ...labelled("  │ ", draft, "  │ "),
    ]),
    report.notes.flatMap((note) => labelled("Note: ", note)),
    report.failures.flatMap((failure) => labelled("Failed: ", failure).map(c.red)),
    summaryLines(report).map(c.bold),
  ];
  const text = blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
  return `${withoutWorkflowCommands(text)}\n`;
}

/** Text after a label, with its later lines under its first. */
export function labelled(
  label: string,
  text: string | undefined,
  hang = " ".repeat(label.length),
): string[] {
  return text
    ? plainLines(text).map((line, index) => `${index === 0 ? label : hang}${line}`.trimEnd())
    : [];
}

function resultLines(report: Report, result: Result, c: Colours): string[] {
  const { status, findings, notChecked, fix } = result;
  const isPartial = status === "clean" && notChecked.length > 0;
  const marks = {
    clean: ["✓", c.green],
    findings: ["✗", c.red],
    unknown: ["?", c.yellow],
    skipped: ["-", c.dim],
  } as const;
  const [mark, paint] = isPartial ? (["~", c.cyan] as const) : marks[status];
  const more = (all: readonly unknown[], shown: number): string[] =>
    all.length > shown ? [`  … and ${all.length - shown} more; --format json lists them all.`] : [];
  const remedies = findings.filter(isOpen).map(({ remedy }) => remedy);
  const shared = remedies.length > 1 && new Set(remedies).size === 1 ? remedies[0] : undefined;
  return [
    `${paint(mark)} ${c.bold(printable(result.name))}  ${paint(statusWords(result))}`,
    ...labelled("  ", result.detail),
    ...labelled("  → ", result.remedy),
    ...inReadingOrder(findings)
      .slice(0, MAX_FINDINGS)
      .flatMap((finding) => findingLines(shared ? { ...finding, remedy: "" } : finding, c)),
    ...more(findings, MAX_FINDINGS),
    ...labelled("  → For each: ", shared),
    ...notChecked
      .slice(0, MAX_GAPS)
      .flatMap((gap) => labelled("  Not checked: ", describeGap(gap)))
      .map(c.cyan),
    ...more(notChecked, MAX_GAPS),
    ...(result.rejected ?? [])
      .flatMap((claim) => labelled("  Rejected: ", describeRejected(claim)))
      .map(c.dim),
    ...[...result.notes, describeJudgement(result)]
      .flatMap((note) => labelled("  ", note))
      .map(c.dim),
    ...labelled("  Action: ", fix && describeFix(fix)),
    ...(fix?.state === "verified" && fix.diff
      ? diffLines(fix.diff, c).map((line) => `    ${line}`)
      : []),
    ...actionLines(report, result).map((line) => `  Action: ${line}`),
    ...plannedLines(report, result).flatMap((line) => labelled("    ", line)),
  ];
}

function findingLines(finding: Finding, c: Colours): string[] {
  const tags = findingTags(finding).map((tag) => `[${printable(tag)}]`);
  const headline = [
    c.bold(printable(placeOf(finding))),
    printable(finding.message),
    ...tags,
    c.dim(printable(finding.fingerprint)),
  ];
  const first = `  • ${headline.filter((part) => part !== c.bold("")).join(" ")}`;
  if (!isOpen(finding)) return [first];
  return [
    first,
    ...labelled("    │ ", extraEvidence(finding), "    │ ").map(c.dim),
    ...labelled("    → ", finding.remedy),
  ];
}

export function diffLines(diff: string, c: Colours): string[] {
  return plainLines(diff.trimEnd().replaceAll("\r\n", "\n")).map((line) =>
    line.startsWith("+") ? c.green(line) : line.startsWith("-") ? c.red(line) : line,
  );
}
