import { placeOf } from "../domain/finding.js";
import { codeSpan, markdownText } from "../domain/markdown-text.js";
import {
  describeCoverage,
  type Metric,
  type Readiness,
  type Scorecard,
  type Scored,
  type ScoreReport,
} from "../domain/score.js";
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

const MOST_FACTS = 10;

export function scoreMarkdown(report: ScoreReport): string {
  const { readiness, scorecard } = report;
  const asked = readiness.checks.length + readiness.notApplicable.length > 0;
  const blocks = [
    `# ${markdownText(scoreSubject(report))}`,
    ...(asked ? readinessBlocks(readiness) : []),
    ...(scorecard.criteria.length > 0 ? scorecardBlocks(scorecard) : []),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function readinessBlocks(readiness: Readiness): string[] {
  const { checks, recommendations } = readiness;
  return [
    `## Agent readiness: ${readinessTotal(readiness)}`,
    notApplicableNote(readiness) ?? "",
    table(
      ["Check", "Out of 1", "Status", "Tier"],
      checks.map((check) => [
        codeSpan(check.id),
        figure(check, 2),
        check.status ?? "withheld",
        check.tier,
      ]),
    ),
    recommendations.length > 0 ? "Do first:" : "",
    recommendations.map(({ nextStep }, index) => `${index + 1}. ${advice(nextStep)}`).join("\n"),
    checks.length > 0 ? "### Evidence" : "",
    checks.map((check) => item(check, figure(check, 2))).join("\n"),
  ];
}

function scorecardBlocks(scorecard: Scorecard): string[] {
  const { criteria, nextStep } = scorecard;
  return [
    `## Scorecard: ${scorecardTotal(scorecard)}`,
    markdownText(describeCoverage(scorecard)),
    table(
      ["Criterion", "Out of 5", "Colour"],
      criteria.map((one) => [
        one.name,
        figure(one, 1),
        `${criterionVerdict(one)}${one.critical ? ", Critical" : ""}`,
      ]),
    ),
    nextStep ? `Do first: ${advice(nextStep)}` : "",
    ...criteria.flatMap(({ name, metrics }) => [
      `### ${name}`,
      metrics.map((metric) => item(metric, figure(metric, 1))).join("\n"),
    ]),
  ];
}

function item(scored: Scored & Pick<Metric, "notChecked">, score: string): string {
  const { name, summary, withheld, evidence, moreEvidence = 0, notChecked = [], nextStep } = scored;
  const shown = evidence.slice(0, MOST_FACTS);
  const more = evidence.length + moreEvidence - shown.length;
  const details = [
    ...shown.map(
      (fact) =>
        `${fact.path ? `${codeSpan(placeOf(fact))} ` : ""}${markdownText(describeFact(fact))}`,
    ),
    ...(more > 0 ? [`and ${more} more`] : []),
    ...notChecked.map((gap) => `Not checked: ${markdownText(gap)}`),
    ...(nextStep ? [`**Next:** ${advice(nextStep)}`] : []),
  ];
  const head = `- **${name}, ${withheld ? whyWithheld(scored) : score}.** ${markdownText(summary)}`;
  return [head, ...details.map((detail) => `  - ${detail}`)].join("\n");
}

function table(heads: string[], rows: string[][]): string {
  if (rows.length === 0) return "";
  return [heads, heads.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}

/** A next step, with the commands in it as code. */
function advice(step: string): string {
  const parts = step.split(/ ?`([^`]+)` ?/);
  const shown = parts.map((part, index) => (index % 2 === 1 ? codeSpan(part) : markdownText(part)));
  return shown.reduce((text, part) => (/^[.,]|^$/.test(part) ? text + part : `${text} ${part}`));
}
