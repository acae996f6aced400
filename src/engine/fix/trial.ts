import { type Finding, isOpen, placeOf } from "../../domain/finding.js";
import type { Result } from "../../domain/result.js";
import { foldSpace, listSome } from "../../domain/text.js";
import { Copy } from "../../fixes/copy.js";
import { type FileChange, FixStopped } from "../../fixes/file-change.js";
import { checkOf } from "../../runners/bind.js";
import { runBuiltin } from "../../runners/builtin.js";
import { applyAllowances, readAllowances } from "../../trust/allowances.js";
import type { RunContext } from "../evaluate.js";
import type { FixGate } from "./gate.js";
import { fixableIn, makeFix } from "./make.js";
import { rewriteIn } from "./rewriting.js";
import { type Evaluation, toEvaluation } from "../to-result.js";
import { contextFor } from "../workspace.js";

export interface Trial {
  /** None where the earlier fixes have left nothing to do. */
  changes: FileChange[];
  /** The findings that the changes are for. */
  targets: Finding[];
  /** Those of the rule's first run that are now gone, by the changes or by an earlier fix. */
  fixed: Finding[];
  /** What the earlier fixes brought about and this one leaves, such as a finding in a file that has moved. */
  arisen: Finding[];
}

/** The fixes that this run has already made. */
export interface Earlier {
  any: boolean;
  /** Those that wait in a patch or a dry run, as one set of changes. */
  pending: FileChange[];
}

/** Makes a rule's fix in a copy and runs the rule again there. Throws FixStopped unless the fix is in bounds and works. */
export async function tryFix(
  first: Evaluation,
  earlier: Earlier,
  gate: FixGate,
  runContext: RunContext,
): Promise<Trial> {
  const inCopy = <T>(use: (copy: Copy) => Promise<T>): Promise<T> =>
    Copy.of(runContext.workspace.repo, async (copy) => {
      await copy.commit(earlier.pending);
      return use(copy);
    });
  // An earlier fix may have moved, changed or fixed what the rule found.
  const current = earlier.any ? await inCopy((copy) => rerun(first, copy, runContext)) : first;
  const targets = fixableIn(current);
  const trial = (changes: FileChange[], last: Result): Trial => {
    const left = without(last.findings, targets);
    const fixed = without(first.result.findings.filter(isOpen), left);
    return { changes, targets, fixed, arisen: without(left, first.result.findings) };
  };
  if (targets.length === 0) {
    assertGone(fixableIn(first), current.result, []);
    return trial([], current.result);
  }
  return inCopy(async (copy) => {
    const changes = await makeFix(current, copy, gate, await runContext.commands());
    if (changes.length === 0) throw new FixStopped("rolled-back", "The fix changes no file.");
    await gate.checkChanges(changes);
    await copy.commit(changes);
    gate.checkScripts(copy.view());
    const { result } = await rerun(current, copy, runContext);
    const added = without(result.findings, current.result.findings);
    if (added.length > 0)
      throw new FixStopped("rolled-back", `The fix brings a new finding: ${named(added)}`);
    assertGone(targets, result, changes);
    return trial(changes, result);
  });
}

/** Runs the rule in a copy, where it must see as much as it did. A model is not asked twice, so its findings carry over. */
async function rerun(before: Evaluation, copy: Copy, runContext: RunContext): Promise<Evaluation> {
  const { workspace } = runContext;
  const { result, fixes, rewrites } = await runIn(copy, before, runContext);
  if (result.status === "unknown")
    throw new FixStopped("rolled-back", `With the fix, the rule cannot run: ${result.detail}`);
  const blind = result.notChecked.find(
    (gap) =>
      gap.source !== "agent" &&
      !before.result.notChecked.some(
        ({ source, path }) => source === gap.source && path === gap.path,
      ),
  );
  if (blind)
    throw new FixStopped("rolled-back", `With the fix, the rule checks less: ${blind.message}`);
  const allowed = applyAllowances([result], await readAllowances(workspace.repo), {
    now: workspace.now,
    everyRule: false,
  });
  const findings = [
    ...allowed.results.flatMap((each) => each.findings),
    ...before.result.findings.filter(({ source }) => source === "agent"),
  ];
  return {
    ...before,
    result: { ...before.result, findings },
    fixes: new Map([...before.fixes, ...fixes]),
    rewrites,
  };
}

async function runIn(copy: Copy, bound: Evaluation, runContext: RunContext): Promise<Evaluation> {
  const { rule, runner } = bound;
  if (runner.kind === "command") {
    const { outcome, rewrites } = await rewriteIn(
      copy,
      runner.command,
      rule,
      await runContext.commands(),
    );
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

function assertGone(targets: Finding[], { findings }: Result, changes: FileChange[]): void {
  const found = new Set(findings.map(({ fingerprint }) => fingerprint));
  const left = targets.filter((finding) =>
    finding.source === "agent" ? stillStands(finding, changes) : found.has(finding.fingerprint),
  );
  if (left.length > 0)
    throw new FixStopped("rolled-back", `With the fix, the rule still finds: ${named(left)}`);
}

// A model's finding is fixed when what it quoted occurs less, or what it missed is touched.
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

function without(findings: readonly Finding[], others: readonly Finding[]): Finding[] {
  const known = new Set(others.map(({ fingerprint }) => fingerprint));
  return findings.filter(({ fingerprint }) => !known.has(fingerprint));
}
