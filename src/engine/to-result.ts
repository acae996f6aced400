import type { FixStep } from "../domain/fix-step.js";
import {
  type Finding,
  fingerprint,
  type Observation,
  type Severity,
  type Source,
  toFinding,
} from "../domain/finding.js";
import type { Doubt, Gap, Outcome } from "../domain/outcome.js";
import { type Doubtful, type NotChecked, restate, type Result } from "../domain/result.js";
import type { BoundRule } from "../domain/rule.js";
import type { FileChange } from "../fixes/file-change.js";
import type { Ruling } from "./agent/judge.js";

/** A rule's result, and what a fix for it could be made from. */
export interface Evaluation extends BoundRule {
  result: Result;
  /** By the fingerprint of the finding that they fix. */
  fixes: Map<string, FixStep[]>;
  /** What the Tool of an Auto-fix rule changed in its copy. */
  rewrites?: FileChange[];
}

const NO_MODEL =
  "What takes judgement needs a model: pass --agent, or use `harness-gc brief` and `submit`.";

/** Joins what a rule's own runner proved with what the agent made of it. `carried` stands in for a run with no model. */
export function toEvaluation(
  bound: BoundRule,
  proved: Outcome | undefined,
  verdict?: Ruling,
  carried: Observation[] = [],
): Evaluation {
  const { rule, runner } = bound;
  const source: Source = runner.kind === "command" ? "command" : "builtin";
  const parts: [Source, Outcome][] = [];
  if (proved) parts.push([source, proved]);
  if (verdict) parts.push(["agent", verdict.outcome]);

  const findings = new Map<string, Finding>();
  const fixes = new Map<string, FixStep[]>();
  for (const [from, outcome] of [...parts, ["agent", { observations: carried }] as const]) {
    for (const observation of outcome.observations) {
      const finding = toFinding(rule.id, from, {
        ...observation,
        severity: severityOf(observation.severity, rule.severity, from),
      });
      if (findings.has(finding.fingerprint)) continue;
      findings.set(finding.fingerprint, finding);
      if (observation.fix) fixes.set(finding.fingerprint, observation.fix);
    }
  }
  for (const { path, subject, fix } of verdict?.fixes ?? []) {
    if (fix) fixes.set(fingerprint(rule.id, path, subject), fix);
  }

  const wasJudged = verdict?.outcome.status === "ran";
  const notChecked = parts.flatMap(([from, outcome]) =>
    (outcome.gaps ?? [])
      .filter((gap) => !(wasJudged && from !== "agent" && gap.needsJudgement))
      .map((gap) => toNotChecked(gap, from)),
  );
  if (wasJudged && proved?.status === "skipped" && proved.reason !== "not-applicable") {
    notChecked.push({ source, message: proved.detail });
  }
  const lacksModel = runner.kind === "agent" && !verdict && proved?.status === "ran";
  if (
    lacksModel &&
    !notChecked.some((entry) => entry.source === "agent" && entry.path === undefined)
  ) {
    notChecked.push({ source: "agent", message: NO_MODEL });
  }

  const outcomes = parts.map(([, outcome]) => outcome).reverse();
  const deciding = outcomes.find(({ status }) => status === "unknown") ?? outcomes[0];
  const notes = parts.flatMap(([, outcome]) => outcome.notes ?? []);
  if (wasJudged && runner.kind === "none")
    notes.push("Its Tool is no command, so a model judged it.");
  const isAbove = (it: Finding): boolean =>
    it.source === "builtin" && it.severity !== rule.severity;
  if (rule.severity && [...findings.values()].some(isAbove))
    notes.push("Its Severity does not lower what a built-in check rates as error or critical.");
  const doubtful = parts.flatMap(([, outcome]) =>
    (outcome.doubtful ?? []).map((doubt) => toDoubtful(rule.id, doubt)),
  );
  const result: Result = {
    rule: rule.id,
    name: rule.name,
    ...statusOf(deciding),
    notChecked,
    notes,
    durationMs: 0,
    findings: [...findings.values()],
    ...(doubtful.length > 0 && { doubtful }),
    runner,
    ...(verdict && { judgement: verdict.judgement, rejected: verdict.rejected }),
    ...(verdict?.coverage && { coverage: verdict.coverage, reviews: verdict.reviews }),
  };
  return { ...bound, result: restate(result), fixes };
}

/** A team's own tool can be told what to say. A built-in cannot, so the rule's Severity goes first. */
function severityOf(
  given: Severity | undefined,
  declared: Severity | undefined,
  source: Source,
): Severity | undefined {
  if (!given || !declared || source !== "builtin") return given ?? declared;
  return given === "critical" || (given === "error" && declared !== "critical") ? given : declared;
}

function toDoubtful(ruleId: string, { covers, ...doubt }: Doubt): Doubtful {
  const fingerprints = covers?.map(({ path, subject }) => fingerprint(ruleId, path, subject));
  return { ...doubt, ...(fingerprints && { fingerprints }) };
}

function toNotChecked({ path, kind, message, needsJudgement }: Gap, source: Source): NotChecked {
  return {
    source: needsJudgement ? "agent" : source,
    ...(path !== undefined && { path }),
    ...(kind !== undefined && { kind }),
    message,
  };
}

function statusOf(
  outcome: Outcome | undefined,
): Pick<Result, "status" | "reason" | "detail" | "remedy"> {
  if (!outcome) return { status: "skipped", reason: "needs-agent", detail: NO_MODEL };
  if (outcome.status === "ran") return { status: "clean" };
  const { status, reason, detail } = outcome;
  return {
    status,
    reason,
    detail,
    ...(outcome.status === "unknown" && { remedy: outcome.remedy }),
  };
}
