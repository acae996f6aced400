import picocolors from "picocolors";
import { placeOf } from "../domain/finding.js";
import {
  type Colour,
  describeCoverage,
  type Readiness,
  type Scorecard,
  type Scored,
  type ScoreReport,
} from "../domain/score.js";
import { printable } from "../domain/text.js";
import {
  criterionVerdict,
  whyWithheld,
  describeFact,
  figure,
  notApplicableNote,
  readinessTotal,
  scorecardTotal,
  scoreSubject,
} from "./score-words.js";

type Palette = ReturnType<typeof picocolors.createColors>;

const MOST_FACTS = 3;
const COLOURS = { pass: "green", partial: "amber", fail: "red" } as const;

export function scoreText(report: ScoreReport, { colour }: { colour: boolean }): string {
  const palette = picocolors.createColors(colour);
  const { readiness, scorecard } = report;
  const asked = readiness.checks.length + readiness.notApplicable.length > 0;
  const sections = [
    [palette.bold(printable(scoreSubject(report)))],
    asked ? readinessLines(readiness, palette) : [],
    scorecard.criteria.length > 0 ? scorecardLines(scorecard, palette) : [],
  ];
  return `${sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n")}\n`;
}

function readinessLines(readiness: Readiness, palette: Palette): string[] {
  const { checks, recommendations } = readiness;
  const note = notApplicableNote(readiness);
  return [
    palette.bold(`Agent readiness: ${readinessTotal(readiness)}`),
    ...(note ? [note] : []),
    "",
    ...checks.flatMap((check) => [
      `  ${badge(`${figure(check, 2)} ${(check.status ?? "").padEnd(7)}`, check.status && COLOURS[check.status], palette)} ${check.id}: ${printable(check.summary)}`,
      ...details(check, " ".repeat(15), palette),
    ]),
    ...(recommendations.length > 0 ? ["", "  Do first:"] : []),
    ...recommendations.map(({ nextStep }, index) => `  ${index + 1}. ${printable(nextStep)}`),
  ];
}

function scorecardLines(scorecard: Scorecard, palette: Palette): string[] {
  return [
    badge(palette.bold(`Scorecard: ${scorecardTotal(scorecard)}`), scorecard.colour, palette),
    printable(describeCoverage(scorecard)),
    ...scorecard.criteria.flatMap((criterion) => [
      "",
      `  ${badge(`${figure(criterion, 1)} ${criterionVerdict(criterion)}`, criterion.colour, palette)}` +
        `  ${palette.bold(criterion.name)} (${criterion.id})${criterion.critical ? ", with a Critical finding" : ""}`,
      ...criterion.metrics.flatMap((metric) => [
        `    ${figure(metric, 1)}  ${metric.name}${metric.withheld ? `, ${whyWithheld(metric)}` : ""}: ${printable(metric.summary)}`,
        ...(metric.notChecked ?? [])
          .slice(0, 2)
          .map((gap) => `         Not checked: ${printable(gap)}`),
        ...details(metric, " ".repeat(9), palette),
      ]),
    ]),
    ...(scorecard.nextStep ? ["", `  Do first: ${printable(scorecard.nextStep)}`] : []),
  ];
}

function details(
  { evidence, moreEvidence = 0, nextStep }: Scored,
  indent: string,
  palette: Palette,
): string[] {
  const shown = evidence.slice(0, MOST_FACTS);
  const more = evidence.length + moreEvidence - shown.length;
  const facts = [
    ...shown.map((fact) => [placeOf(fact), describeFact(fact)].filter(Boolean).join("  ")),
    ...(more > 0 ? [`and ${more} more`] : []),
  ];
  return [
    ...facts.map((fact) => indent + palette.dim(printable(fact))),
    ...(nextStep ? [`${indent}Next: ${printable(nextStep)}`] : []),
  ];
}

function badge(text: string, colour: Colour | null, palette: Palette): string {
  return colour === null ? text : palette[colour === "amber" ? "yellow" : colour](text);
}
