import { type Finding, isOpen, placeOf } from "../domain/finding.js";
import { codeBlock, codeSpan, markdownText } from "../domain/markdown-text.js";
import type { Report } from "../domain/report.js";
import type { Result } from "../domain/result.js";
import { withoutWorkflowCommands } from "./escape-terminal.js";
import { inReadingOrder } from "./reading-order.js";
import {
  actionLines,
  describeDoubt,
  describeFix,
  describeGap,
  describeRejected,
  extraEvidence,
  findingTags,
  fixHint,
  plannedLines,
  remarksOn,
  statusWords,
  summaryLines,
} from "./wording.js";

/** `most` bounds each rule's lists, for a place with a size limit. */
export function markdownReport(report: Report, most = Infinity): string {
  const hint = fixHint(report);
  const blocks = [
    "## Garbage Collection Results",
    ...report.results.flatMap((result) => resultBlocks(report, result, most)),
    ...(report.missingConstraints ?? []).flatMap(({ message, draft }) => [
      markdownText(message),
      codeBlock(draft, "markdown"),
    ]),
    ...(hint ? [prose("", hint)] : []),
    ...report.notes.slice(0, most + 10).map((note) => prose("Note: ", note)),
    ...report.failures.map((failure) => prose("Failed: ", failure)),
    `---\n${summaryLines(report).join("\n\n")}`,
  ];
  return `${withoutWorkflowCommands(blocks.join("\n\n"))}\n`;
}

function resultBlocks(report: Report, result: Result, most: number): string[] {
  const { detail, remedy, findings, notChecked, doubtful = [], rejected = [], fix } = result;
  const some = <T>(items: readonly T[], write: (item: T) => string): string[] => [
    ...items.slice(0, most).map(write),
    ...(items.length > most ? [`- … and ${items.length - most} more`] : []),
  ];
  const items = [
    ...some(inReadingOrder(findings), findingItem),
    ...some(doubtful, (doubt) => `- Doubtful: ${markdownText(describeDoubt(doubt))}`),
    ...some(notChecked, (gap) => `- Not checked: ${markdownText(describeGap(gap))}`),
    ...some(rejected, (claim) => `- Rejected: ${markdownText(describeRejected(claim))}`),
  ];
  return [
    `### ${markdownText(result.name)} -- ${statusWords(result)}`,
    detail && prose("", detail),
    remedy && prose("Remedy: ", remedy),
    items.join("\n"),
    ...[...result.notes, ...remarksOn(result)].map((note) => note && prose("", note)),
    fix && prose("Action: ", describeFix(fix)),
    fix?.state === "verified" &&
      fix.diff &&
      most === Infinity &&
      codeBlock(fix.diff.trimEnd(), "diff"),
    ...actionLines(report, result).map((line) => `Action: ${line}`),
    some(plannedLines(report, result), (line) => `- ${markdownText(line)}`).join("\n"),
  ].filter((block): block is string => Boolean(block));
}

function findingItem(finding: Finding): string {
  const tags = findingTags(finding);
  const headline = `${placeOf(finding)} ${finding.message}${tags.length > 0 ? ` (${tags.join("; ")})` : ""}`;
  const first = `- ${markdownText(headline)}`;
  if (!isOpen(finding)) return first;
  const evidence = extraEvidence(finding);
  const shown = evidence?.includes("\n")
    ? `\n${codeBlock(evidence).replace(/^/gm, "    ")}`
    : evidence && ` ${codeSpan(evidence)}`;
  return [first, shown && `  - Evidence:${shown}`, `  - Remedy: ${withCode(finding.remedy)}`]
    .filter(Boolean)
    .join("\n");
}

/** The first line as text, and any more, such as a command or its output, as a block. */
function prose(label: string, text: string): string {
  const [first = "", ...rest] = text.split("\n");
  return [label + withCode(first), ...(rest.length > 0 ? [codeBlock(rest.join("\n"))] : [])].join(
    "\n\n",
  );
}

/** Text in which backticked words stay code, as our remedies write commands. Nothing acts in either. */
function withCode(text: string): string {
  return text
    .split(/(?<=^|\s)`([^`]+)`(?=$|[\s.,])/)
    .map((part, index) =>
      index % 2 === 1
        ? codeSpan(part)
        : `${part.startsWith(" ") && index > 0 ? " " : ""}${markdownText(part)}`,
    )
    .join("");
}
