import { bySeverity, type Finding, fingerprint, isOpen, SECRET_KIND } from "./finding.js";
import { type Report, summarised } from "./report.js";
import type { Result } from "./result.js";
import type { Metric, Scored, ScoreReport } from "./score.js";
import { isAboutSecrets, MASK, type Mask, secretMasker } from "./secrets.js";
import { shellWord } from "./text.js";

export const NEEDS_ATTENTION = "This rule needs attention.";
const RUN_LOCALLY = "The details are not shown in public. To see them, run this in a clone:";
// semgrep finds credentials too, under rule names that cannot be told from its others.
const SECRET_METRICS = ["secrets", "static-analysis"];

/** Whether a finding's place is where a credential can be read. */
export function pointsAtSecret({ kind, message, evidence, quote }: Finding): boolean {
  return tellsOfSecret(kind, `${message}\n${evidence}\n${quote ?? ""}`);
}

/** As `pointsAtSecret`, for a finding that may not be masked yet. */
export function holdsSecret(finding: Finding, mask: Mask = secretMasker()): boolean {
  const { kind, message, evidence, quote = "", remedy } = finding;
  return tellsOfSecret(kind, [message, evidence, quote, remedy].map(mask).join("\n"));
}

/** As `pointsAtSecret`, for a finding that is known only by its kind and its text. */
export function tellsOfSecret(kind: string | undefined, text: string): boolean {
  // The scorecard's remedy for Security names its worst finding.
  const isScore = kind === "security" && /^(?:Secrets|Static analysis): \d/m.test(text);
  return kind === SECRET_KIND || isScore || text.includes(MASK);
}

/** The fingerprint of the one finding that stands in public for all of a rule's secrets. */
export function withheldFingerprint(ruleId: string): string {
  return fingerprint(ruleId, undefined, "withheld from the public");
}

/** The report as anyone may read it: nothing in it says where a secret is, or how many there are. */
export function publicReport(report: Report): Report {
  const results = report.results.map(publicResult);
  const sensitive = new Set(report.results.filter(isSensitive).map(({ rule }) => rule));
  const shown = new Set(results.flatMap(({ findings }) => findings.map((it) => it.fingerprint)));
  const publication = report.publication && {
    ...report.publication,
    actions: report.publication.actions.map((action) =>
      sensitive.has(action.rule) && !shown.has(action.fingerprint)
        ? { ...action, fingerprint: withheldFingerprint(action.rule), title: action.rule }
        : action,
    ),
  };
  return summarised({ ...report, results, ...(publication && { publication }) });
}

/** Whether a rule looks for secrets, or has found one. */
export function isSensitive({ name, runner, findings }: Result): boolean {
  const tool = "command" in runner ? runner.command : "check" in runner ? runner.check : "";
  return isAboutSecrets(`${name} ${tool ?? ""}`) || findings.some(pointsAtSecret);
}

function publicResult(result: Result): Result {
  const findings = result.findings
    .filter((finding) => !pointsAtSecret(finding))
    .map((finding) => (holdsMask(finding.excerpt) ? { ...finding, excerpt: undefined } : finding));
  const secrets = result.findings.filter(pointsAtSecret);
  const shown: Result = {
    ...result,
    findings: [...standIn(result.rule, secrets), ...findings],
    reviews: result.reviews?.filter((review) => !holdsMask(review)),
    doubtful: result.doubtful?.filter((doubt) => !holdsMask(doubt)),
    rejected: result.rejected?.filter((claim) => !holdsMask(claim)),
    fix: holdsMask(result.fix) ? undefined : result.fix,
  };
  if (!isSensitive(result)) return shown;
  const hint = howToSee(result.rule);
  // What a scanner printed may name the places. A built-in's own wording does not.
  const isQuoting = result.runner.kind === "command" && result.reason !== "needs-approval";
  return {
    ...shown,
    ...(isQuoting && result.status === "unknown" && { detail: NEEDS_ATTENTION, remedy: hint }),
    notChecked: result.notChecked.map((gap) =>
      isQuoting ? { source: gap.source, message: hint } : gap,
    ),
    notes: [],
    baseline: undefined,
    doubtful: undefined,
    rejected: undefined,
    fix: undefined,
  };
}

function standIn(ruleId: string, secrets: Finding[]): Finding[] {
  const open = secrets.filter(isOpen);
  const [worst] = (open.length > 0 ? open : secrets).toSorted(bySeverity);
  if (!worst) return [];
  const { severity, source, allowed, fixed, issue } = worst;
  return [
    {
      fingerprint: withheldFingerprint(ruleId),
      kind: SECRET_KIND,
      message: NEEDS_ATTENTION,
      evidence: NEEDS_ATTENTION,
      remedy: howToSee(ruleId, source === "agent"),
      ...{ severity, source, allowed, fixed, issue },
    },
  ];
}

export function howToSee(ruleId: string, needsAgent = false): string {
  return `${RUN_LOCALLY} \`harness-gc run ${shellWord(ruleId)}${needsAgent ? " --agent" : ""}\``;
}

function holdsMask(data: object | undefined): boolean {
  return JSON.stringify(data ?? "").includes(MASK);
}

/** A score report without the places that its secret scanners list, nor a fact that quotes a credential. */
export function publicScore(report: ScoreReport): ScoreReport {
  const { scorecard, readiness } = report;
  const hint = `${RUN_LOCALLY} \`harness-gc score --only security\``;
  const isTelling = ({ id, evidence }: Metric): boolean =>
    SECRET_METRICS.includes(id) && evidence.length > 0;
  const telling = scorecard.criteria.flatMap(({ metrics }) => metrics.filter(isTelling));
  const stepFor = (step: string | null): string | null =>
    step !== null && telling.some(({ nextStep }) => nextStep === step) ? hint : step;
  const cut = <T extends Scored>(scored: T): T => ({
    ...scored,
    evidence: scored.evidence.filter((fact) => !holdsMask(fact)),
    nextStep: stepFor(scored.nextStep),
  });
  const criteria = scorecard.criteria.map((criterion) => ({
    ...cut(criterion),
    metrics: criterion.metrics.map((metric) =>
      isTelling(metric)
        ? { ...metric, evidence: [], moreEvidence: undefined, nextStep: hint }
        : cut(metric),
    ),
  }));
  return {
    ...report,
    readiness: { ...readiness, checks: readiness.checks.map(cut) },
    scorecard: { ...scorecard, criteria, nextStep: stepFor(scorecard.nextStep) },
  };
}
