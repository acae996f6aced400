import type { Severity } from "./finding.js";
import type { Report } from "./report.js";

export const READINESS_IDS = [
  "agents-md",
  "agent-skills",
  "ci-pipeline",
  "root-readme",
  "documentation",
  "repo-structure",
  "source-of-truth",
  "testing-provision",
] as const;
export type ReadinessId = (typeof READINESS_IDS)[number];

export const CRITERION_IDS = [
  "boundaries",
  "apis",
  "observability",
  "tests",
  "deployment",
  "simplicity",
  "security",
] as const;
export type CriterionId = (typeof CRITERION_IDS)[number];

export const CRITERIA: Record<CriterionId, { name: string; about: string }> = {
  boundaries: {
    name: "Domain boundaries",
    about: "Import cycles and fan-out between modules, and modules that change together.",
  },
  apis: {
    name: "Documented APIs",
    about: "How much of the OpenAPI and GraphQL schemas has a description.",
  },
  observability: {
    name: "Observable state",
    about: "Logging, tracing and error tracking: declared, configured or called.",
  },
  tests: {
    name: "Test coverage",
    about: "The share of source files that have a test, and the coverage floor that CI enforces.",
  },
  deployment: {
    name: "Deployment safety",
    about: "Progressive delivery, rollback, pipeline safety and independent deployment.",
  },
  simplicity: {
    name: "Simplicity",
    about: "Complex functions, the gate that keeps them out, and duplicated code.",
  },
  security: {
    name: "Security",
    about: "Committed secrets, vulnerable dependencies and static analysis.",
  },
};

export type Tier = "critical" | "important" | "nice-to-have";
export type Band = "Poor" | "Needs Improvement" | "Good" | "Excellent";
export type Colour = "red" | "amber" | "green";

/** One fact behind a score. */
export interface Evidence {
  message: string;
  path?: string;
  line?: number;
  /** Only on a security finding. */
  severity?: Severity;
  /** On what can be allowed: its name in an allowance for the rule `scorecard`. */
  fingerprint?: string;
  /** A person accepted it, for this reason: it stays listed and leaves the score. */
  allowance?: string;
}

/** What every score carries, whatever its scale. */
export interface Scored {
  name: string;
  /** Null when it is withheld. */
  score: number | null;
  /** One sentence: what was found or, when it is withheld, why. */
  summary: string;
  /** Present exactly when the score is null. `not-applicable`: there was nothing of the kind to measure. */
  withheld?: { kind: "not-applicable" | "not-measured"; reason: string };
  /** The most telling facts first. */
  evidence: Evidence[];
  /** How many more facts there were than `evidence` lists. */
  moreEvidence?: number;
  /** What would raise the score, or let it be measured. Null when nothing would. */
  nextStep: string | null;
}

/** Scored from 0 to 1. */
export interface ReadinessCheck extends Scored {
  id: ReadinessId;
  category: string;
  tier: Tier;
  /** `pass` from 0.75, `partial` from 0.25. Null when the score is withheld. */
  status: "pass" | "partial" | "fail" | null;
}

export interface Readiness {
  /** A whole number out of 100. Null when no check was scored. */
  score: number | null;
  band: Band | null;
  /** Whether the repository holds software, which three of the checks need. */
  software: boolean;
  /** Those that were asked for and apply. */
  checks: ReadinessCheck[];
  /** Those that were asked for and apply only to software. */
  notApplicable: ReadinessId[];
  /** Each out of 100. */
  categories: { id: string; score: number }[];
  /** At most three, the most valuable first. */
  recommendations: { check: ReadinessId; nextStep: string }[];
}

/** One measurement of a criterion, scored from 0 to 5. */
export interface Metric extends Scored {
  id: string;
  /** It holds a Critical finding that is not allowed. */
  critical?: boolean;
  /** What a score that was given does not cover. */
  notChecked?: string[];
}

/** Scored from 0 to 5, to one decimal, from its metrics. Its `evidence` is their summaries. */
export interface Criterion extends Scored {
  id: CriterionId;
  /** Red to 2.0, amber to 3.5. Never green while most of its metrics are not measured. */
  colour: Colour | null;
  critical: boolean;
  metrics: Metric[];
}

export interface Scorecard {
  /** A whole number out of 100. Null when no criterion was scored. */
  score: number | null;
  /** Red to 40, amber to 70. */
  colour: Colour | null;
  /** A Critical finding multiplied the score by 0.4. */
  capped: boolean;
  /** How many of the seven criteria, and of the metrics of those asked for, the score rests on. */
  coverage: { criteria: number; ofCriteria: number; metrics: number; ofMetrics: number };
  /** What measured it. Scores are comparable only where these agree. `version` is null for one that did not run. */
  scanners: { name: string; version: string | null }[];
  /** Those that were asked for, scored or withheld. */
  criteria: Criterion[];
  /** The step that would raise the score most. */
  nextStep: string | null;
}

export interface ScoreReport extends Pick<
  Report,
  "repository" | "folder" | "branch" | "commit" | "dirty" | "startedAt"
> {
  schemaVersion: 1;
  readiness: Readiness;
  scorecard: Scorecard;
}

export function bandOf(percent: number): Band {
  if (percent <= 25) return "Poor";
  if (percent <= 50) return "Needs Improvement";
  return percent <= 75 ? "Good" : "Excellent";
}

/** The colour of a score out of 100. Multiply one out of 5 by 20. */
export function colourOf(percent: number): Colour {
  if (percent <= 40) return "red";
  return percent <= 70 ? "amber" : "green";
}

const CRITICAL_FACTOR = 0.4;

/** The score out of 100 that criteria out of 5 come to. `capped`: there is a Critical finding. */
export function totalOf(scores: readonly number[], capped: boolean): number | null {
  if (scores.length === 0) return null;
  const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
  // The small addition keeps 62.5 from rounding down where floating point makes it 62.4999….
  return Math.round(20 * mean * (capped ? CRITICAL_FACTOR : 1) + 1e-9);
}

/** How many metrics were scored, and how many should have been and were not. One that does not apply is neither. */
export function measuredShare(metrics: readonly Metric[]): {
  measured: number;
  unmeasured: number;
} {
  return {
    measured: metrics.filter(({ score }) => score !== null).length,
    unmeasured: metrics.filter(({ withheld }) => withheld?.kind === "not-measured").length,
  };
}

/** The colour of a score out of 5. With most of its metrics unmeasured, it is amber at best. */
export function criterionColour(
  score: number,
  { measured, unmeasured }: ReturnType<typeof measuredShare>,
): Colour {
  const colour = colourOf(Math.round(score * 20));
  return colour === "green" && unmeasured > measured ? "amber" : colour;
}

/** How much the composite covers, and what measured it. */
export function describeCoverage({ coverage, scanners }: Scorecard): string {
  const { criteria, ofCriteria, metrics, ofMetrics } = coverage;
  const used = scanners.flatMap(({ name, version }) => (version ? [`${name} ${version}`] : []));
  return `It covers ${criteria} of ${ofCriteria} criteria and ${metrics} of ${ofMetrics} metrics, measured with ${used.join(", ")}.`;
}
