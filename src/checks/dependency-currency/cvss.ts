const IMPACT = { H: 0.56, L: 0.22, N: 0 };
const WEIGHTS: Record<string, Record<string, number>> = {
  AV: { N: 0.85, A: 0.62, L: 0.55, P: 0.2 },
  AC: { L: 0.77, H: 0.44 },
  UI: { N: 0.85, R: 0.62 },
  C: IMPACT,
  I: IMPACT,
  A: IMPACT,
};

/** The base score of a CVSS 3 vector, by the formula of the 3.1 specification. */
export function cvssScore(vector: string): number | undefined {
  if (!vector.startsWith("CVSS:3.")) return undefined;
  const metrics = new Map(vector.split("/").map((part) => part.split(":") as [string, string]));
  const changesScope = metrics.get("S") === "C";
  const privileges = changesScope ? { N: 0.85, L: 0.68, H: 0.5 } : { N: 0.85, L: 0.62, H: 0.27 };
  const weights: typeof WEIGHTS = { ...WEIGHTS, PR: privileges };
  const weight = (metric: string): number => weights[metric]?.[metrics.get(metric) ?? ""] ?? NaN;
  const harm = 1 - (1 - weight("C")) * (1 - weight("I")) * (1 - weight("A"));
  const impact = changesScope ? 7.52 * (harm - 0.029) - 3.25 * (harm - 0.02) ** 15 : 6.42 * harm;
  const ease = 8.22 * weight("AV") * weight("AC") * weight("PR") * weight("UI");
  if (Number.isNaN(impact + ease)) return undefined;
  if (impact <= 0) return 0;
  const score = Math.min((changesScope ? 1.08 : 1) * (impact + ease), 10);
  return Math.ceil(Math.round(score * 100_000) / 10_000) / 10;
}
