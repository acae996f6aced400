import { type Finding, isOpen, placeOf } from "../domain/finding.js";
import type { Report } from "../domain/report.js";
import type { Result } from "../domain/result.js";
import { printable } from "../domain/text.js";
import { ADVICE_IN_VIEW, firstOf, isAdvice, openGroups } from "./reading-order.js";
import { type Colours, diffLines, labelled } from "./text-lines.js";
import {
  actionLines,
  describeDoubt,
  describeFix,
  describeGap,
  describeRejected,
  extraEvidence,
  findingTags,
  plannedLines,
  remarksOn,
  statusWords,
} from "./wording.js";

/** How much of each rule is shown. */
export interface Detail {
  /** Nothing is folded. */
  all?: boolean;
  /** Findings of drift for each rule, and for each cause. */
  findings: number;
  perCause: number;
  gaps: number;
  /** A built-in check's evidence and notes, which its messages can do without. */
  background: boolean;
}

export interface View extends Detail {
  c: Colours;
  shorten: (fingerprint: string) => string;
}

const MOST_CRITICAL = 100;

export function resultLines(report: Report, result: Result, view: View): string[] {
  const { c, all } = view;
  const { notChecked, fix, findings } = result;
  const fixed = findings.filter((finding) => finding.fixed);
  const allowed = all ? findings.filter((finding) => finding.allowed && !finding.fixed) : [];
  const notes = view.background || result.runner.kind === "command" ? result.notes : [];
  return [
    heading(result, c),
    ...labelled("  ", result.detail),
    ...labelled("  → ", result.remedy),
    ...openLines(result, view),
    ...fixed.slice(0, view.findings).map((finding) => headline(finding, "  ", view)),
    ...more(fixed.length - view.findings, "more fixed"),
    ...allowed.map((finding) => headline(finding, "  ", view)),
    ...(all ? (result.doubtful ?? []) : []).flatMap((doubt) =>
      labelled("  Doubtful: ", describeDoubt(doubt)),
    ),
    ...notChecked
      .slice(0, view.gaps)
      .flatMap((gap) => labelled("  Not checked: ", describeGap(gap)))
      .map(c.cyan),
    ...more(notChecked.length - view.gaps, "more not checked"),
    ...(result.rejected ?? [])
      .flatMap((claim) => labelled("  Rejected: ", describeRejected(claim)))
      .map(c.dim),
    ...[...notes, ...remarksOn(result)].flatMap((note) => labelled("  ", note)).map(c.dim),
    ...labelled("  Action: ", fix && describeFix(fix)),
    ...(fix?.state === "verified" && fix.diff
      ? diffLines(fix.diff, c).map((line) => `    ${line}`)
      : []),
    ...actionLines(report, result).map((line) => `  Action: ${line}`),
    ...plannedLines(report, result).flatMap((line) => labelled("    ", line)),
  ];
}

function heading(result: Result, c: Colours): string {
  const { status, notChecked } = result;
  const marks = {
    clean: notChecked.length > 0 ? (["~", c.cyan] as const) : (["✓", c.green] as const),
    findings: isAdvice(result) ? (["!", c.yellow] as const) : (["✗", c.red] as const),
    unknown: ["?", c.yellow],
    skipped: ["-", c.dim],
  } as const;
  const [mark, paint] = marks[status];
  const words = `${statusWords(result)}${isAdvice(result) ? " (advice)" : ""}`;
  return `${paint(mark)} ${c.bold(printable(result.name))}  ${paint(words)}`;
}

function more(hidden: number, what: string, indent = "  "): string[] {
  return hidden > 0 ? [`${indent}… and ${hidden} ${what}`] : [];
}

function openLines(result: Result, view: View): string[] {
  const open = result.findings.filter(isOpen);
  const isFoldedAdvice = isAdvice(result) && !view.all && open.length > ADVICE_IN_VIEW;
  const critical = open.filter(({ severity }) => severity === "critical").length;
  const least = Math.min(critical, MOST_CRITICAL);
  const most = isFoldedAdvice ? ADVICE_IN_VIEW : Math.max(view.findings, least);
  const groups = firstOf(openGroups(open), most, Math.max(view.perCause, least));
  const shown = groups.flatMap((group) => group.findings);
  const ownView = isFoldedAdvice ? { ...view, background: false } : view;
  const shared = sharedRemedy(shown);
  const lines = groups.flatMap(({ cause, findings, total }) => {
    const indent = cause === undefined ? "  " : "    ";
    const ofGroup = shared === undefined ? sharedRemedy(findings) : undefined;
    return [
      ...labelled("  ▸ ", cause && `${total} with one cause: ${cause}`),
      ...findings.flatMap((finding) => [
        headline(
          finding.message === `${cause}.` ? { ...finding, message: "" } : finding,
          indent,
          view,
        ),
        ...evidenceLines(finding, `${indent}  │ `, ownView),
        ...((shared ?? ofGroup) === undefined ? labelled(`${indent}  → `, finding.remedy) : []),
      ]),
      ...more(total - findings.length, "more with this cause", indent),
      ...labelled(`${indent}→ For each: `, ofGroup),
    ];
  });
  const covered = groups.reduce((sum, { total }) => sum + total, 0);
  return [...lines, ...more(open.length - covered, "more"), ...labelled("  → For each: ", shared)];
}

function sharedRemedy(findings: readonly Finding[]): string | undefined {
  const remedies = new Set(findings.map(({ remedy }) => remedy));
  return findings.length > 1 && remedies.size === 1 ? findings[0]?.remedy : undefined;
}

function evidenceLines(finding: Finding, label: string, view: View): string[] {
  if (!view.background && finding.source === "builtin") return [];
  return labelled(label, extraEvidence(finding), label).map(view.c.dim);
}

function headline(finding: Finding, indent: string, { c, shorten }: View): string {
  const place = placeOf(finding);
  const parts = [
    place && c.bold(printable(place)),
    printable(finding.message),
    ...findingTags(finding).map((tag) => `[${printable(tag)}]`),
    c.dim(printable(shorten(finding.fingerprint))),
  ];
  return `${indent}• ${parts.filter(Boolean).join(" ")}`;
}
