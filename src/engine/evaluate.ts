import { BUILTINS } from "../checks/registry.js";
import { type Gap, type Outcome, unknown } from "../domain/outcome.js";
import type { BoundRule, Rule } from "../domain/rule.js";
import type { FileChange } from "../fixes/file-change.js";
import { unreadGaps } from "../repo/unread.js";
import { checkOf, unusedExpression } from "../runners/bind.js";
import { failed, runBuiltin } from "../runners/builtin.js";
import { unlessOwnSubject } from "../runners/own-subject.js";
import type { CommandGate } from "./command-gate.js";
import { carriedObservations } from "./agent/carried.js";
import type { Judge } from "./agent/judge.js";
import { type Evaluation, toEvaluation } from "./to-result.js";
import { contextFor, type Workspace } from "./workspace.js";

export interface RunContext {
  workspace: Workspace;
  /** Loaded only for a run that has commands. */
  commands: () => Promise<CommandGate>;
  judge?: Judge;
}

/** Runs one rule by whatever it is bound to. Only an interruption is thrown. */
export async function evaluate(bound: BoundRule, runContext: RunContext): Promise<Evaluation> {
  const { workspace, judge } = runContext;
  const { rule, runner } = bound;
  const start = process.uptime();
  let evaluation: Evaluation;
  let proved: Outcome | undefined;
  try {
    const { outcome, rewrites } = await runDeterministicPart(bound, runContext);
    proved = outcome;
    const isForAgent = runner.kind === "agent" || runner.kind === "none";
    const verdict = isForAgent ? await judge?.(contextFor(workspace, rule), proved) : undefined;
    const unread = await unreadBy(bound, workspace);
    const judged = verdict && { ...verdict, outcome: withGaps(verdict.outcome, unread) };
    const carried =
      isForAgent && !verdict ? await carriedObservations(contextFor(workspace, rule), proved) : [];
    evaluation = {
      ...toEvaluation(bound, proved && withGaps(proved, unread), judged, carried),
      rewrites,
    };
    const { result } = evaluation;
    const unused = !verdict && unusedExpression(bound);
    if (unused) result.notes.push(unused);
    if (result.findings.some(({ toolFingerprint }) => toolFingerprint)) {
      const { withEarlierFingerprints } = await import("./tool-fingerprints.js");
      result.findings = await withEarlierFingerprints(result.findings, workspace);
    }
  } catch (error) {
    workspace.signal.throwIfAborted();
    evaluation = toEvaluation(bound, {
      ...failed(error),
      observations: proved?.observations ?? [],
    });
  }
  evaluation.result.durationMs = Math.round((process.uptime() - start) * 1000);
  return evaluation;
}

async function unreadBy({ rule, runner }: BoundRule, { repo }: Workspace): Promise<Gap[]> {
  const readsNoFiles = BUILTINS.get(checkOf(runner) ?? "")?.readsNoFiles;
  return runner.kind === "attestation" || readsNoFiles ? [] : unreadGaps(repo, rule);
}

function withGaps(outcome: Outcome, gaps: Gap[]): Outcome {
  if (gaps.length === 0) return outcome;
  const own = (outcome.gaps ?? []).filter(
    (it) => !gaps.some(({ message }) => message === it.message),
  );
  return { ...outcome, gaps: [...own, ...gaps] };
}

async function runDeterministicPart(
  bound: BoundRule,
  runContext: RunContext,
): Promise<{ outcome?: Outcome; rewrites?: FileChange[] }> {
  const { workspace } = runContext;
  const { rule, runner } = bound;
  const check = checkOf(runner);
  if (check) {
    const outcome = await runBuiltin(check, contextFor(workspace, rule));
    const isJudged = runner.kind === "agent" && runContext.judge !== undefined;
    return { outcome: isJudged ? outcome : await unlessOwnSubject(bound, workspace.repo, outcome) };
  }
  if (runner.kind === "attestation") {
    const { attestedOutcome, readAttestations } = await import("../trust/attestations.js");
    return { outcome: attestedOutcome(rule, readAttestations(workspace.repo), workspace.now) };
  }
  if (runner.kind === "none") return { outcome: runContext.judge ? undefined : noCommand(rule) };
  if (runner.kind !== "command") return {};
  const gate = await runContext.commands();
  if (!rule.autoFix) return { outcome: await gate.run(runner.command, rule) };
  return (await import("./fix/rewriting.js")).runRewritingTool(
    runner.command,
    rule,
    workspace.repo,
    gate,
  );
}

function noCommand({ tool, id }: Rule): Outcome {
  return unknown(
    "no-command",
    tool === "" ? "It has no Tool." : `Its Tool is no command: ${tool}`,
    `Put a command in backticks, or have a model judge it: pass --agent, or use \`harness-gc brief ${id}\`.`,
  );
}
