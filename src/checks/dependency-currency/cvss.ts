import calculator from "ae-cvss-calculator";

/** The library leaves what `fromVector` gives untyped. */
interface Vector {
  isBaseFullyDefined: () => boolean;
  calculateScores: () => { base?: number; baseMetricsOnly?: number };
}

/** The base score of a CVSS 3 or 4 vector. */
export function cvssScore(vector: string): number | undefined {
  if (!/^CVSS:[34]\./.test(vector)) return undefined;
  const parsed = calculator.fromVector(vector) as Vector | undefined;
  const scores = parsed?.isBaseFullyDefined() ? parsed.calculateScores() : undefined;
  return scores?.baseMetricsOnly ?? scores?.base;
}
