import { type Finding, isOpen, placeOf } from "../domain/finding.js";
import { ruleScope } from "../domain/globs.js";
import type { Outcome } from "../domain/outcome.js";
import { foldSpace, listSome } from "../domain/text.js";
import type { Copy } from "../fixes/copy.js";
import {
  type FileChange,
  FixStopped,
  isSameState,
  readState,
  writeChanges,
} from "../fixes/file-change.js";
import { pathsIn, planChanges } from "../fixes/plan.js";
import { checkOf } from "../runners/bind.js";
import { runBuiltin } from "../runners/builtin.js";
import type { Means } from "./evaluate.js";
import type { FixGate } from "./fix-gate.js";
import { rewriteIn } from "./rewriting.js";
import { type Evaluation, toEvaluation } from "./to-result.js";
import { contextFor } from "./workspace.js";

export interface Trial {
  changes: FileChange[];
  /** The findings that the changes mend. */
  mended: Finding[];
}

/** The open findings that the rule has a way to mend. */
export function fixableIn({ rule, result, fixes, rewrites = [] }: Evaluation): Finding[] {
  if (!rule.autoFix || result.status !== "findings") return [];
  const hasFix = ({ fingerprint, path }: Finding): boolean =>
    rule.fix !== undefined ||
    fixes.has(fingerprint) ||
    rewrites.some((change) => change.path === path);
  return result.findings.filter((finding) => isOpen(finding) && hasFix(finding));
}

/** Makes a rule's fix in a copy and runs the rule again there. Throws FixStopped unless the fix is in bounds and works. */
export async function tryFix(
  evaluation: Evaluation,
  copy: Copy,
  gate: FixGate,
  means: Means,
): Promise<Trial> {
  const mended = fixableIn(evaluation);
  const changes = await makeFix(evaluation, mended, copy, gate, means);
  if (changes.length === 0) throw new FixStopped("rolled-back", "The fix changes no file.");
  await gate.check(changes, copy.view());

  const { result } = toEvaluation(evaluation, await rerun(evaluation, copy, means));
  if (result.status === "unknown")
    throw new FixStopped("rolled-back", `With the fix, the rule cannot run: ${result.detail}`);
  const blind = result.notChecked.find(
    (gap) =>
      gap.source !== "agent" &&
      !evaluation.result.notChecked.some(
        ({ source, path }) => source === gap.source && path === gap.path,
      ),
  );
  if (blind)
    throw new FixStopped("rolled-back", `With the fix, the rule checks less: ${blind.message}`);
  const after = new Set(result.findings.map(({ fingerprint }) => fingerprint));
  const before = new Set(evaluation.result.findings.map(({ fingerprint }) => fingerprint));
  const left = mended.filter((finding) =>
    finding.source === "agent" ? stillStands(finding, changes) : after.has(finding.fingerprint),
  );
  const added = result.findings.filter(({ fingerprint }) => !before.has(fingerprint));
  if (added.length > 0)
    throw new FixStopped("rolled-back", `The fix brings a new finding: ${named(added)}`);
  if (left.length > 0)
    throw new FixStopped("rolled-back", `With the fix, the rule still finds: ${named(left)}`);
  return { changes, mended };
}

async function makeFix(
  evaluation: Evaluation,
  mended: Finding[],
  copy: Copy,
  gate: FixGate,
  means: Means,
): Promise<FileChange[]> {
  const { rule, fixes, rewrites } = evaluation;
  const { root } = copy.view();
  if (rule.fix !== undefined) return runFixCommand(rule.fix, evaluation, copy, means);
  const steps = mended.flatMap(({ fingerprint }) => fixes.get(fingerprint) ?? []);
  const own = rewrites?.filter((change) => mended.some(({ path }) => path === change.path));
  await gate.checkPaths(own?.map(({ path }) => path) ?? pathsIn(steps));
  const changes = own ?? planChanges(copy.view(), steps);
  const overtaken = changes.find(({ path, before }) => !isSameState(readState(root, path), before));
  if (overtaken)
    throw new FixStopped("declined", `${overtaken.path} changed after the rule ran. Run it again.`);
  writeChanges(root, changes);
  return changes;
}

async function runFixCommand(
  command: string,
  evaluation: Evaluation,
  copy: Copy,
  means: Means,
): Promise<FileChange[]> {
  const { rule } = evaluation;
  const commands = await means.commands();
  const refusal = await commands.refusal(evaluation);
  if (refusal?.status === "unknown")
    throw new FixStopped("declined", `${refusal.detail}\n${refusal.remedy}`);
  // Many fixers exit 1 when they have mended something, so the second run of the rule decides.
  const fixer = { ...rule, findingsWhen: "exit-code" as const };
  const { value, changes } = await copy.observe(commands.boundary, (view) =>
    commands.run(command, fixer, view),
  );
  if (value.status === "unknown") {
    throw new FixStopped(
      value.reason === "trust-violation" ? "refused" : "failed",
      `The Fix command failed. ${value.detail}`,
    );
  }
  const [failure] = value.observations;
  if (changes.length === 0 && failure)
    throw new FixStopped(
      "failed",
      `The Fix command failed. ${failure.message}\n${failure.evidence ?? ""}`.trim(),
    );
  const excluded = changes.filter(
    ({ path }) => !ruleScope({ paths: [], exclude: rule.exclude })(path),
  );
  writeChanges(
    copy.view().root,
    excluded.map(({ path, before }) => ({ path, after: before })),
  );
  return changes.filter((change) => !excluded.includes(change));
}

async function rerun(
  { rule, runner }: Evaluation,
  copy: Copy,
  means: Means,
): Promise<Outcome | undefined> {
  const check = checkOf(runner);
  const context = {
    ...contextFor(means.workspace, rule),
    repo: copy.view(),
    stateFolder: copy.stateFolder,
  };
  if (check) return runBuiltin(check, context);
  if (runner.kind !== "command") return undefined;
  return (await rewriteIn(copy, runner.command, rule, await means.commands())).outcome;
}

// A model is not asked twice: its finding is mended when what it quoted occurs less, or what it missed is touched.
function stillStands({ path, quote }: Finding, changes: readonly FileChange[]): boolean {
  const change = changes.find((each) => each.path === path);
  if (quote === undefined || !change) return quote !== undefined;
  const [before = 0, after = 0] = [change.before, change.after].map(
    (state) => foldSpace(state?.content.toString() ?? "").split(foldSpace(quote)).length,
  );
  return after >= before;
}

function named(findings: readonly Finding[]): string {
  return listSome(
    findings.map((finding) => `${placeOf(finding)} ${finding.message}`.trim()),
    3,
  );
}
