import type { Gap } from "../../domain/outcome.js";
import type { Evidence, Metric } from "../../domain/score.js";
import { listed, rounded } from "../evidence.js";

export type MetricName = Pick<Metric, "id" | "name">;

export interface Reading {
  score: number;
  summary: string;
  evidence?: readonly Evidence[];
  /** Shown only while the score is under 5. */
  nextStep: string;
  gaps?: readonly Gap[];
  critical?: boolean;
}

const MOST_GAPS = 5;

export function measured(name: MetricName, reading: Reading): Metric {
  const { score, summary, evidence = [], nextStep, gaps = [], critical } = reading;
  const more = gaps.length > MOST_GAPS ? [`${gaps.length - MOST_GAPS} more like these.`] : [];
  return {
    ...name,
    score: rounded(score, 2),
    summary,
    ...listed(evidence),
    nextStep: score < 5 ? nextStep : null,
    ...(critical && { critical }),
    ...(gaps.length > 0 && { notChecked: [...gaps.slice(0, MOST_GAPS).map(describeGap), ...more] }),
  };
}

export function describeGap({ path, message }: Gap): string {
  return path === undefined || message.includes(path) ? message : `${path}: ${message}`;
}

/** There was something to measure, and it could not be done. */
export function notMeasured(name: MetricName, reason: string, nextStep: string | null): Metric {
  const withheld = { kind: "not-measured", reason } as const;
  return { ...name, score: null, summary: reason, withheld, evidence: [], nextStep };
}

/** There was nothing of the kind to measure. */
export function notApplicable(
  name: MetricName,
  reason: string,
  nextStep: string | null = null,
): Metric {
  return { ...notMeasured(name, reason, nextStep), withheld: { kind: "not-applicable", reason } };
}

export const NO_SOURCE = "There is no source code.";
