import calculator from "ae-cvss-calculator";

/** The base score of a CVSS 3 or 4 vector. */
export function cvssScore(vector: string): number | undefined {
  const parsed = /^CVSS:[34]\./.test(vector) ? calculator.fromVector(vector) : undefined;
  if (!parsed?.isBaseFullyDefined()) return undefined;
  const scores = parsed.calculateScores() as { base?: number; baseMetricsOnly?: number };
  return scores.baseMetricsOnly ?? scores.base;
}
