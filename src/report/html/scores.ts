import { placeOf } from "../../domain/finding.js";
import {
  type Band,
  type Criterion,
  criterionColour,
  describeCoverage,
  measuredShare,
  type Evidence,
  type Metric,
  type Readiness,
  type ReadinessCheck,
  type Scorecard,
  type Scored,
  type ScoreReport,
} from "../../domain/score.js";
import {
  describeFact,
  figure,
  notApplicableNote,
  readinessTotal,
  scorecardTotal,
  whyWithheld,
} from "../score-words.js";
import { type Content, type Markup, markup } from "./markup.js";
import {
  badge,
  list,
  meter,
  prose,
  section,
  type Tile,
  type Tone,
  toneOf,
  withCode,
} from "./parts.js";
import { table } from "./table.js";

const BANDS: Record<Band, Tone> = {
  Poor: "bad",
  "Needs Improvement": "warn",
  Good: "good",
  Excellent: "good",
};
const STATUSES = { pass: "good", partial: "warn", fail: "bad" } as const;

const wasAsked = ({ checks, notApplicable }: Readiness): boolean =>
  checks.length + notApplicable.length > 0;

export function scoreTiles({ scorecard, readiness }: ScoreReport): Tile[] {
  const { score, colour, capped, coverage, criteria } = scorecard;
  const ofScorecard: Tile = {
    value: score === null ? "Withheld" : `${score} / 100`,
    label: `Scorecard${colour ? `: ${colour}` : ""}`,
    note: `On ${coverage.criteria} of ${coverage.ofCriteria} criteria${capped ? "; times 0.4, for a Critical finding" : ""}`,
    tone: toneOf(colour),
    href: "#scorecard",
  };
  const ofReadiness: Tile = {
    value: readiness.score === null ? "Withheld" : `${readiness.score} / 100`,
    label: "Agent readiness",
    note: readiness.band ?? undefined,
    tone: readiness.band ? BANDS[readiness.band] : "quiet",
    href: "#readiness",
  };
  return [
    ...(criteria.length > 0 ? [ofScorecard] : []),
    ...(wasAsked(readiness) ? [ofReadiness] : []),
  ];
}

/** Each criterion's metrics and each readiness check, with their evidence. */
export function scoreDetails({ scorecard, readiness }: ScoreReport): Content {
  return [
    scorecard.criteria.length > 0 &&
      section("metrics", "Metrics", scorecard.criteria.map(criterionCard)),
    wasAsked(readiness) && readinessSection(readiness),
  ];
}

/** A criterion without its metrics, but for how many were measured. */
export type CriterionBrief = Omit<Criterion, "metrics" | "evidence"> &
  ReturnType<typeof measuredShare>;

/** The colour is worked out anew, since a stored score may be green on too few metrics. */
export function briefOf({ metrics, evidence, ...criterion }: Criterion): CriterionBrief {
  const share = measuredShare(metrics);
  const colour = criterion.score === null ? null : criterionColour(criterion.score, share);
  return { ...criterion, ...share, colour };
}

/** A Critical finding first, then the lowest score. Those with no score are last. */
export function weakestFirst(criteria: readonly CriterionBrief[]): CriterionBrief[] {
  return criteria.toSorted(
    (a, b) => Number(b.critical) - Number(a.critical) || (a.score ?? 6) - (b.score ?? 6),
  );
}

/** A criterion's score as a bar, a figure and a word. */
export function criterionScore(criterion: CriterionBrief): Content {
  const { score, colour, critical, measured, unmeasured } = criterion;
  if (score === null) return withheld(criterion);
  const words = `${score.toFixed(1)} ${colour}${critical ? ", Critical" : ""}`;
  return [
    meter(score / 5, toneOf(colour)),
    badge(toneOf(colour), words),
    unmeasured > 0 &&
      markup`<small>in part: ${measured} of ${measured + unmeasured} metrics</small>`,
  ];
}

function withheld(scored: Pick<Scored, "withheld">): Markup {
  return badge(scored.withheld?.kind === "not-applicable" ? "quiet" : "doubt", whyWithheld(scored));
}

/** Why the score is what it is: the criteria, the weakest first. */
export function scorecardSection(scorecard: Scorecard): Content {
  if (scorecard.criteria.length === 0) return undefined;
  const overview = table<CriterionBrief>(
    [
      {
        label: "Criterion",
        cell: ({ id, name }) => markup`<a href="#criterion-${id}">${name}</a>`,
      },
      { label: "Out of 5", long: true, cell: criterionScore, sortKey: ({ score }) => score },
      { label: "Why", long: true, cell: ({ summary }) => withCode(summary) },
    ],
    weakestFirst(scorecard.criteria.map(briefOf)),
  );
  return section("scorecard", `Scorecard: ${scorecardTotal(scorecard)}`, [
    prose(scorecard.nextStep, "Do first"),
    overview,
    markup`<p class="soft">${describeCoverage(scorecard)}</p>`,
  ]);
}

function criterionCard(criterion: Criterion): Markup {
  const brief = briefOf(criterion);
  return markup`<article class="card ${toneOf(brief.colour)}" id="criterion-${brief.id}">
<div class="head"><h3>${brief.name}</h3> <span>${criterionScore(brief)}</span></div>
${criterion.metrics.map(metricPart)}</article>\n`;
}

function metricPart(metric: Metric): Markup {
  const score = metric.score === null ? withheld(metric) : `${figure(metric, 1)} / 5`;
  return markup`<div class="part-of"><div class="head"><b>${metric.name}</b> <span>${score}</span> ${metric.critical && badge("bad", "Critical")}</div>
${prose(metric.summary)}${metric.notChecked?.map((gap) => prose(gap, "Not checked"))}${grounds(metric)}</div>`;
}

function readinessSection(readiness: Readiness): Markup {
  const steps = readiness.recommendations.map(
    ({ nextStep }) => markup`<li>${withCode(nextStep)}</li>`,
  );
  return section("readiness", `Agent readiness: ${readinessTotal(readiness)}`, [
    prose(notApplicableNote(readiness)),
    steps.length > 0 && markup`<p><b>Do first:</b></p><ol>${steps}</ol>`,
    readiness.checks.map(readinessCard),
  ]);
}

function readinessCard(check: ReadinessCheck): Markup {
  const { id, name, tier, status, summary } = check;
  const tone = status ? STATUSES[status] : "quiet";
  return markup`<article class="card ${tone}" id="check-${id}">
<div class="head"><h3>${name}</h3> ${status ? badge(tone, `${figure(check, 2)} ${status}`) : withheld(check)} <span class="soft">${id} · ${tier}</span></div>
${prose(summary)}${grounds(check)}</article>\n`;
}

function grounds({ evidence, moreEvidence = 0, nextStep }: Scored): Content {
  const facts = [...evidence.map(fact), ...(moreEvidence > 0 ? [`and ${moreEvidence} more`] : [])];
  return [
    prose(nextStep, "Next"),
    facts.length > 0 &&
      markup`<details><summary>Evidence (${evidence.length + moreEvidence})</summary>${list(facts)}</details>`,
  ];
}

function fact(evidence: Evidence): Content {
  const place = placeOf(evidence);
  return [place && markup`<code>${place}</code> `, withCode(describeFact(evidence))];
}
