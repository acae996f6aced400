import { bySeverity, placeOf, type Severity } from "../../domain/finding.js";
import type { Metric } from "../../domain/score.js";
import { count } from "../../domain/text.js";
import type { Tree } from "../tree.js";
import { measured, type MetricName, notApplicable, notMeasured } from "./metric.js";
import { staticAnalysis } from "./semgrep.js";
import type { Inspection, Survey } from "./survey.js";

const SCORES: Record<Severity, number> = { critical: 1, error: 2.5, warning: 3.5, info: 5 };
const RATINGS: Record<Severity, string> = {
  critical: "critical",
  error: "high",
  warning: "medium",
  info: "low",
};

const SCANS = [
  { id: "secrets", name: "Secrets", scan: (_: Tree, survey: Survey) => survey.secrets() },
  {
    id: "dependencies",
    name: "Dependencies",
    scan: (_: Tree, survey: Survey) => survey.vulnerabilities(),
  },
  { id: "static-analysis", name: "Static analysis", scan: staticAnalysis },
];

export async function security(tree: Tree, survey: Survey): Promise<Metric[]> {
  const metrics: Metric[] = [];
  for (const { scan, ...name } of SCANS) {
    const inspection = await scan(tree, survey);
    const { scanner } = inspection.status === "ran" ? inspection : {};
    if (scanner) survey.versions.set(scanner.name, scanner.version);
    metrics.push(
      graded(name, inspection, name.id === "secrets" ? { ...SCORES, critical: 0 } : SCORES),
    );
  }
  return metrics;
}

/** The worst finding that is not allowed sets the score. */
function graded(name: MetricName, inspection: Inspection, scores: typeof SCORES): Metric {
  if (inspection.status !== "ran") {
    const withhold = inspection.status === "not-measured" ? notMeasured : notApplicable;
    return withhold(name, inspection.reason, inspection.nextStep);
  }
  const flaws = inspection.flaws
    .map((flaw) => ({ ...flaw, severity: flaw.severity ?? "warning" }))
    .sort(bySeverity);
  const open = flaws.filter(({ allowance }) => allowance === undefined);
  const allowed = flaws.filter(({ allowance }) => allowance !== undefined);
  const counted = open.filter(({ severity }) => severity !== "info");
  const [worst] = counted;
  const others = [
    ...(open.length > counted.length ? [`${open.length - counted.length} too minor to count`] : []),
    ...(allowed.length > 0 ? [`${allowed.length} allowed`] : []),
  ];
  const found = worst
    ? `${count(counted.length, "finding")}, the worst ${RATINGS[worst.severity]},`
    : "No findings";
  return measured(name, {
    score: worst ? scores[worst.severity] : 5,
    summary: `${found} in ${inspection.covered}${others.length > 0 ? `, besides ${others.join(" and ")}` : ""}.`,
    evidence: [...counted, ...allowed, ...open.slice(counted.length)].map(
      ({ path, line, message, severity, fingerprint, allowance }) => ({
        path,
        line,
        message,
        severity,
        fingerprint,
        allowance,
      }),
    ),
    nextStep: worst ? `${placeOf(worst)}: ${worst.remedy}` : "",
    critical: worst?.severity === "critical",
    gaps: inspection.gaps,
  });
}
