import { resolve } from "node:path";
import { messageOf } from "../domain/errors.js";
import { type Finding, placeOf } from "../domain/finding.js";
import { type FixRecord, restate, type Result } from "../domain/result.js";
import { secretMasker } from "../domain/secrets.js";
import { count } from "../domain/text.js";
import { Copy } from "../fixes/copy.js";
import { patchOf } from "../fixes/diff.js";
import { type FileChange, FixStopped, isSameState, writeChanges } from "../fixes/file-change.js";
import { writeAtomically } from "../state/stored.js";
import type { Means } from "./evaluate.js";
import { type Confirm, describe, FixGate } from "./fix-gate.js";
import { fixableIn, type Trial, tryFix } from "./fix-trial.js";
import { rewriteIn, trustViolation } from "./rewriting.js";
import type { Evaluation } from "./to-result.js";

export interface FixOptions {
  /** Commit each fix that works. */
  apply?: boolean;
  /** Write the fixes that work to this file. */
  patch?: string;
  confirm?: Confirm;
  /** A person has said yes beforehand, which a model's edit to source code needs. */
  yes?: boolean;
  dryRun?: boolean;
}

export interface Fixed {
  results: Result[];
  notes: string[];
  failures: string[];
}

const PROSE = /\.(?:md|mdx|mdc|markdown|rst|txt|adoc)$/i;

/** Tries each rule's fix on top of those before it, then commits it or adds it to the patch. */
export async function fixAll(
  evaluations: readonly Evaluation[],
  means: Means,
  options: FixOptions,
): Promise<Fixed> {
  const { workspace } = means;
  const gate = new FixGate(workspace, (await means.commands()).boundary);
  const fixed: Fixed = { results: [], notes: [], failures: [] };
  const kept: FileChange[][] = [];
  const pending: FileChange[][] = [];
  for (const evaluation of evaluations) {
    const { result, rule } = evaluation;
    if (fixableIn(evaluation).length === 0) {
      fixed.results.push(result);
      continue;
    }
    try {
      const trial = await Copy.of(workspace.repo, async (copy) => {
        for (const changes of pending) writeChanges(copy.view().root, changes);
        return tryFix(
          kept.length > 0 ? await refreshed(evaluation, copy, means) : evaluation,
          copy,
          gate,
          means,
        );
      });
      const fix = await keep(evaluation, trial, gate, means, options);
      fixed.results.push(withFix(result, fix, trial.mended));
      if (fix.state === "applied" || options.patch || options.dryRun) kept.push(trial.changes);
      if (fix.state !== "applied" && (options.patch || options.dryRun)) pending.push(trial.changes);
    } catch (error) {
      workspace.signal.throwIfAborted();
      const [state, detail] = [
        error instanceof FixStopped ? error.state : "failed",
        messageOf(error),
      ];
      const stopped = withFix(result, { state, detail, paths: [] }, []);
      const { status, reason, remedy, detail: refusal } = trustViolation(detail);
      fixed.results.push(
        state === "refused" ? { ...stopped, status, reason, remedy, detail: refusal } : stopped,
      );
      if (options.apply && !options.dryRun)
        fixed.failures.push(`The fix for "${rule.name}" was not applied.`);
    }
  }
  if (options.patch && !options.dryRun) await writePatch(options.patch, combined(kept), fixed);
  return fixed;
}

/** A Tool's rewrites are whole files, so after an earlier fix they are made again on top of it. */
async function refreshed(evaluation: Evaluation, copy: Copy, means: Means): Promise<Evaluation> {
  const { rule, runner } = evaluation;
  if (runner.kind !== "command" || rule.fix !== undefined) return evaluation;
  const { rewrites } = await rewriteIn(copy, runner.command, rule, await means.commands());
  writeChanges(
    copy.view().root,
    rewrites.map(({ path, before }) => ({ path, after: before })),
  );
  return { ...evaluation, rewrites };
}

async function keep(
  { rule }: Evaluation,
  { changes, mended }: Trial,
  gate: FixGate,
  means: Means,
  options: FixOptions,
): Promise<FixRecord> {
  if (!options.apply)
    return {
      state: "verified",
      detail: `It is in ${options.patch}.`,
      ...(await describe(changes)),
    };
  const isModelsCode =
    mended.some(({ source }) => source === "agent") &&
    changes.some(({ path }) => !PROSE.test(path));
  if (isModelsCode && !options.yes && !options.confirm && !options.dryRun) {
    const detail =
      "A model's edit to source code needs a person's yes: run it on a terminal, pass --yes, or use --patch FILE.";
    return { state: "verified", detail, ...(await describe(changes)) };
  }
  const mask = secretMasker(means.workspace.env);
  const reasons = mended
    .slice(0, 50)
    .map((finding) => mask(`${placeOf(finding)} ${finding.message}`.trim()));
  const title = `Fix ${count(mended.length, "finding")} of ${rule.name}`;
  return gate.apply({ title, reasons, changes }, options);
}

function withFix(result: Result, fix: FixRecord, mended: readonly Finding[]): Result {
  const mark = fix.state === "applied" ? { fixable: true, fixed: true } : { fixable: true };
  const findings = result.findings.map((finding) =>
    mended.includes(finding) ? { ...finding, ...mark } : finding,
  );
  return restate({ ...result, findings, fix });
}

function combined(fixes: readonly FileChange[][]): FileChange[] {
  const files = new Map<string, FileChange>();
  for (const change of fixes.flat())
    files.set(change.path, { ...(files.get(change.path) ?? change), after: change.after });
  return [...files.values()].filter(({ before, after }) => !isSameState(before, after));
}

// An empty patch is written too, so that last week's is never taken for this week's.
async function writePatch(file: string, changes: FileChange[], fixed: Fixed): Promise<void> {
  try {
    writeAtomically(resolve(file), changes.length > 0 ? await patchOf(changes) : "");
    if (changes.length === 0) fixed.notes.push(`There is nothing to fix, so ${file} is empty.`);
  } catch (error) {
    fixed.failures.push(`The patch could not be written to ${file}: ${messageOf(error)}`);
  }
}
