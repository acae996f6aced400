import { bySeverity, isOpen, type Severity } from "../domain/finding.js";
import type { Report } from "../domain/report.js";
import { didRun } from "../domain/result.js";
import { clip, printable } from "../domain/text.js";
import { withoutWorkflowCommands } from "./escape-terminal.js";
import { markdownReport } from "./markdown.js";
import { describeDoubt, describeGap, fixHint, statusWords, summaryLines } from "./wording.js";

const LEVELS: Record<Severity, string> = {
  critical: "error",
  error: "error",
  warning: "warning",
  info: "notice",
};
const SUMMARY_LIMIT = 1024 * 1024;

/** Workflow commands. GitHub shows ten of each level, so rules that did not run come first, then the most severe. */
export function annotations(report: Report): string {
  const atRule = (rule: string): { file?: string; line?: number } => ({
    file: report.harness ?? undefined,
    line: report.rules.find(({ id }) => id === rule)?.line || undefined,
  });
  const findings = report.results
    .flatMap(({ rule, name, findings: all }) =>
      all.filter(isOpen).map((finding) => ({ ...finding, rule, name })),
    )
    .sort(bySeverity);
  const hint = fixHint(report);
  const lines = [
    ...report.failures.map((failure) => command("error", { title: "harness-gc" }, failure)),
    ...report.results
      .filter(({ status }) => status === "unknown")
      .map((result) =>
        command(
          result.broken ? "error" : "warning",
          { ...atRule(result.rule), title: `${result.name}: ${statusWords(result)}` },
          `${result.detail}\n${result.remedy}`,
        ),
      ),
    ...findings.map(({ path, line, rule, name, severity, message, remedy }) =>
      command(
        LEVELS[severity],
        { ...(path ? { file: path, line } : atRule(rule)), title: name },
        `${message}\n${remedy}`,
      ),
    ),
    ...report.results
      .filter((result) => didRun(result) && result.notChecked.length > 0)
      .map(({ rule, name, notChecked }) =>
        command(
          "notice",
          { ...atRule(rule), title: `${name}: partly not checked` },
          notChecked.map(describeGap).join("\n"),
        ),
      ),
    ...report.results.map((result) =>
      withoutWorkflowCommands(`- ${printable(result.name)}: ${statusWords(result)}`),
    ),
    // They do not count, so they take none of the ten annotations.
    ...report.results
      .flatMap(({ doubtful = [] }) => doubtful)
      .map((doubt) => withoutWorkflowCommands(`Doubtful: ${printable(describeDoubt(doubt))}`)),
    ...(hint ? [hint] : []),
    ...report.notes.map((note) => withoutWorkflowCommands(`Note: ${printable(note)}`)),
    ...summaryLines(report),
  ];
  return `${lines.join("\n")}\n`;
}

function command(
  level: string,
  properties: Record<string, string | number | undefined>,
  message: string,
): string {
  const given = Object.entries(properties).flatMap(([name, value]) =>
    value === undefined
      ? []
      : [`${name}=${escaped(String(value)).replaceAll(":", "%3A").replaceAll(",", "%2C")}`],
  );
  return `::${level} ${given.join(",")}::${escaped(clip(message, 4000))}`;
}

function escaped(text: string): string {
  return text
    .replaceAll("%", "%25")
    .replaceAll("\r", "%0D")
    .split("\n")
    .map(printable)
    .join("%0A")
    .replaceAll("##[", "##\\[");
}

/** The Markdown report, with its lists cut until it fits. GitHub drops a larger summary without a word. */
export function stepSummary(report: Report): string {
  for (const most of [Infinity, 200, 50, 10, 1]) {
    const text = markdownReport(report, most);
    if (Buffer.byteLength(text) < SUMMARY_LIMIT) return text;
  }
  return `## Garbage Collection Results\n\nThe report is too large to show here.\n\n${summaryLines(report).join("\n\n")}\n`;
}
