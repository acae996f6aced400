import pc from "picocolors";
import { fingerprintShortener } from "../domain/fingerprint-prefix.js";
import type { Report } from "../domain/report.js";
import { printable } from "../domain/text.js";
import { withoutWorkflowCommands } from "./escape-terminal.js";
import { resultsInOrder } from "./reading-order.js";
import { labelled } from "./text-lines.js";
import { type Detail, resultLines, type View } from "./text-result.js";
import { fixHint, summaryLines } from "./wording.js";

export interface TextOptions {
  colour?: boolean;
  /** Fold nothing, and list the doubtful entries. */
  all?: boolean;
}

const SCREEN_LINES = 50;

const EVERYTHING: Detail = {
  all: true,
  findings: Infinity,
  perCause: Infinity,
  gaps: Infinity,
  background: true,
};

/** From most to least. The first at which the report fits the screen is used, or else the last. */
const DETAILS: Detail[] = [
  { findings: SCREEN_LINES, perCause: SCREEN_LINES, gaps: 10, background: true },
  { findings: SCREEN_LINES, perCause: SCREEN_LINES, gaps: 3, background: false },
  ...[50, 30, 24, 20, 16, 14, 12, 10, 8, 6, 5].map((findings) => ({
    findings,
    perCause: 3,
    gaps: 3,
    background: false,
  })),
];

export function textReport(report: Report, { colour = false, all }: TextOptions = {}): string {
  const ordered = { ...report, results: resultsInOrder(report.results) };
  const style = {
    c: pc.createColors(colour),
    shorten: fingerprintShortener(
      report.results.flatMap(({ findings }) => findings.map(({ fingerprint }) => fingerprint)),
    ),
  };
  let lines = reportLines(ordered, { ...style, ...EVERYTHING });
  const unfolded = lines.join("\n");
  for (const detail of all ? [] : DETAILS) {
    lines = reportLines(ordered, { ...style, ...detail });
    if (lines.join("\n") !== unfolded)
      lines.push("", style.c.dim("Add --all to see what is folded."));
    if (lines.length <= SCREEN_LINES) break;
  }
  return `${withoutWorkflowCommands(lines.join("\n"))}\n`;
}

function reportLines(report: Report, view: View): string[] {
  const { c } = view;
  const { repository, branch, commit, dirty } = report;
  const where = [repository, branch, commit?.slice(0, 9), dirty && "with uncommitted changes"]
    .filter(Boolean)
    .join(" · ");
  const opening = [
    `${c.bold("Garbage Collection Results")}  ${c.dim(printable(where))}`.trimEnd(),
    ...summaryLines(report).map(c.bold),
    ...report.failures.flatMap((failure) => labelled("Failed: ", failure).map(c.red)),
    ...labelled("", fixHint(report)),
  ];
  const results = report.results.map((result) => resultLines(report, result, view));
  const closing = [
    ...(report.missingConstraints ?? []).map(({ message, draft }) => [
      ...labelled("Constraint missing? ", message),
      ...labelled("  │ ", draft, "  │ "),
    ]),
    report.notes.flatMap((note) => labelled("Note: ", note)),
  ];
  // Rules that take one line each stand together.
  const needsGap = (index: number): boolean =>
    results[index]?.length !== 1 || results[index - 1]?.length !== 1;
  return [
    ...opening,
    ...results.flatMap((lines, index) => (needsGap(index) ? ["", ...lines] : lines)),
    ...closing.flatMap((lines) => (lines.length > 0 ? ["", ...lines] : [])),
  ];
}
