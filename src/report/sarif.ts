import { unique } from "../domain/collections.js";
import { type Finding, isOpen, type Severity } from "../domain/finding.js";
import type { Report } from "../domain/report.js";
import { didRun, type Result } from "../domain/result.js";
import { printable } from "../domain/text.js";
import { VERSION } from "../domain/version.js";
import { inertJson } from "./escape-terminal.js";
import { describeDoubt, describeGap, statusWords } from "./wording.js";

const LEVELS: Record<Severity, string> = {
  critical: "error",
  error: "error",
  warning: "warning",
  info: "note",
};

/**
 * SARIF 2.1.0. What did not run, or ran in part, is among the invocation's notifications.
 * Allowed findings are left out, since code scanning ignores suppressions and would open alerts.
 */
export function sarifReport(report: Report): string {
  const { results, rules, failures, notes } = report;
  const descriptors = results.map((result) => {
    const { rule, name } = result;
    const about = rules.find(({ id }) => id === rule)?.whatItChecks || name;
    return {
      id: rule,
      name,
      shortDescription: message(name),
      fullDescription: message(about),
      help: message(help(result)),
    };
  });
  const invocation = {
    executionSuccessful:
      failures.length === 0 && results.every(({ status }) => status !== "unknown"),
    startTimeUtc: report.startedAt,
    toolExecutionNotifications: [
      ...results.flatMap(notifications),
      ...notes.map((note) => ({ level: "note", message: message(note) })),
      ...failures.map((failure) => ({ level: "error", message: message(failure) })),
    ],
  };
  const run = {
    tool: { driver: { name: "harness-gc", version: VERSION, rules: descriptors } },
    invocations: [invocation],
    results: results.flatMap((result, ruleIndex) =>
      result.findings
        .filter(isOpen)
        .map((finding) => toResult(finding, result.rule, ruleIndex, report)),
    ),
  };
  return inertJson({
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [run],
  });
}

function help({ rule, findings }: Result): string {
  const remedies = unique(findings.filter(isOpen).map(({ remedy }) => remedy));
  const remedy =
    remedies.length === 1 ? remedies.join() : "Each alert's message ends with its remedy.";
  return `${remedy} To see the evidence, run: harness-gc run ${rule}`;
}

function toResult(
  finding: Finding,
  ruleId: string,
  ruleIndex: number,
  { harness, rules }: Report,
): object {
  const { path, line, remedy, evidence, severity, source, fingerprint } = finding;
  // Code scanning refuses a result with no location, so one that has none points at its rule.
  const [file, startLine] = path
    ? [path, line]
    : [harness ?? ".", rules.find(({ id }) => id === ruleId)?.line];
  const uri = file
    .split("/")
    .map((step) => encodeURIComponent(Buffer.from(step).toString()))
    .join("/");
  return {
    ruleId,
    ruleIndex,
    level: LEVELS[severity],
    message: message(`${finding.message} ${remedy}`.trim()),
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri },
          ...(startLine && { region: { startLine } }),
        },
      },
    ],
    // Code scanning reads no fingerprint but the line hash.
    partialFingerprints: {
      "harnessGc/v1": fingerprint,
      primaryLocationLineHash: `${fingerprint}:1`,
    },
    properties: { remedy, evidence, severity, source },
  };
}

function notifications(result: Result): object[] {
  const { name, status, detail = "", remedy = "" } = result;
  const about = (level: string, text: string): object => ({
    level,
    message: message(text),
    associatedRule: { id: result.rule },
  });
  const whole = about(
    status === "unknown" ? "error" : "note",
    `${name}: ${statusWords(result)}. ${detail} ${remedy}`.trim(),
  );
  return [
    ...(didRun(result) ? [] : [whole]),
    ...result.notChecked.map((gap) =>
      about("warning", `${name}: not checked. ${describeGap(gap)}`),
    ),
    ...(result.doubtful ?? []).map((doubt) =>
      about("note", `${name}: doubtful. ${describeDoubt(doubt)}`),
    ),
  ];
}

// In a SARIF message, `[text](target)` is a link.
function message(text: string): { text: string } {
  return { text: printable(text.replaceAll("\n", " ")).replace(/\[([^[\]]*)\]\(/g, "\\[$1\\](") };
}
