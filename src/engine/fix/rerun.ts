import type { Finding } from "../../domain/finding.js";
import { restate } from "../../domain/result.js";
import type { BoundRule } from "../../domain/rule.js";
import { foldSpace } from "../../domain/text.js";
import type { Copy } from "../../fixes/copy.js";
import { type FileChange, FixStopped, textOf } from "../../fixes/file-change.js";
import { checkOf } from "../../runners/bind.js";
import { runBuiltin } from "../../runners/builtin.js";
import { applyAllowances, readAllowances } from "../../trust/allowances.js";
import type { RunContext } from "../evaluate.js";
import { type Evaluation, toEvaluation } from "../to-result.js";
import { withEarlierFingerprints } from "../tool-fingerprints.js";
import { contextFor } from "../workspace.js";
import { rewriteIn } from "./rewriting.js";
import { named, without } from "./targets.js";

/** Runs a rule's command or built-in check in a copy. */
export async function runInCopy(
  bound: BoundRule,
  copy: Copy,
  runContext: RunContext,
): Promise<Evaluation> {
  const { rule, runner } = bound;
  if (runner.kind === "command") {
    const commands = await runContext.commands();
    if (!rule.autoFix)
      return toEvaluation(bound, await commands.run(runner.command, rule, copy.view()));
    const { outcome, rewrites } = await rewriteIn(copy, runner.command, rule, commands);
    return { ...toEvaluation(bound, outcome), rewrites };
  }
  const check = checkOf(runner);
  const context = {
    ...contextFor(runContext.workspace, rule),
    repo: copy.view(),
    stateFolder: copy.stateFolder,
  };
  return toEvaluation(bound, check ? await runBuiltin(check, context) : undefined);
}

/** Runs the rule again, where it must see as much as it did. A model is not asked twice, so its findings carry over. */
export async function rerun(
  before: Evaluation,
  copy: Copy,
  runContext: RunContext,
  where = "With the fix",
): Promise<Evaluation> {
  const { workspace } = runContext;
  const { result, fixes, rewrites } = await runInCopy(before, copy, runContext);
  if (result.status === "unknown")
    throw new FixStopped("rolled-back", `${where}, the rule cannot run: ${result.detail}`);
  const blind = result.notChecked.find(
    (gap) =>
      gap.source !== "agent" &&
      !before.result.notChecked.some(
        ({ source, path }) => source === gap.source && path === gap.path,
      ),
  );
  if (blind)
    throw new FixStopped("rolled-back", `${where}, the rule checks less: ${blind.message}`);
  result.findings = await withEarlierFingerprints(result.findings, workspace);
  const allowed = applyAllowances([result], await readAllowances(workspace.repo), {
    now: workspace.now,
    everyRule: false,
  });
  const baselined = new Set(
    before.result.findings.flatMap((each) => (each.baselined ? each.fingerprint : [])),
  );
  const findings = [
    ...allowed.results
      .flatMap((each) => each.findings)
      .map((finding) =>
        baselined.has(finding.fingerprint)
          ? { ...finding, allowed: true, baselined: true }
          : finding,
      ),
    ...before.result.findings.filter(({ source }) => source === "agent"),
  ];
  return {
    ...before,
    result: restate({ ...before.result, findings }),
    fixes: new Map([...before.fixes, ...fixes]),
    rewrites,
  };
}

export function assertNothingNew(before: Evaluation, after: Evaluation): void {
  const added = without(after.result.findings, before.result.findings);
  if (added.length > 0)
    throw new FixStopped("rolled-back", `The fix brings a new finding: ${named(added)}`);
}

/** Whether the changes leave fewer of what a model's finding quoted. */
export function losesQuote({ path, quote = "" }: Finding, changes: readonly FileChange[]): boolean {
  const change = changes.find((each) => each.path === path);
  const [before = 0, after = 0] = [change?.before, change?.after].map(
    (state) => foldSpace(textOf(state)).split(foldSpace(quote)).length,
  );
  return after < before;
}
