import { resolve } from "node:path";
import { isDocument } from "../../domain/fix-step.js";
import { messageOf } from "../../domain/errors.js";
import { placeOf } from "../../domain/finding.js";
import { type FixRecord, restate, type Result } from "../../domain/result.js";
import { pointsAtSecret } from "../../domain/secret-places.js";
import { secretMasker } from "../../domain/secrets.js";
import { count } from "../../domain/text.js";
import { patchOf } from "../../fixes/diff.js";
import { combined, type FileChange, FixStopped } from "../../fixes/file-change.js";
import { writeAtomically } from "../../state/stored.js";
import { isPublicWorkflow } from "../../tracker/visibility.js";
import type { RunContext } from "../evaluate.js";
import { type Confirm, FixGate, type Proposal, verified } from "./gate.js";
import { fixableIn } from "./make.js";
import { type Trial, tryFix } from "./trial.js";
import { trustViolation } from "./rewriting.js";
import type { Evaluation } from "../to-result.js";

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

const MAX_REASONS = 50;

/** Tries each rule's fix on top of those before it, then commits it or adds it to the patch. */
export async function fixAll(
  evaluations: readonly Evaluation[],
  runContext: RunContext,
  options: FixOptions,
): Promise<Fixed> {
  const { workspace } = runContext;
  const isPatchPublic = options.patch !== undefined && isPublicWorkflow(workspace.env);
  const secrets = evaluations.flatMap(({ result }) => result.findings.filter(pointsAtSecret));
  const secretFiles = new Set(isPatchPublic ? secrets.map(({ path }) => path) : []);
  const fixer = new Fixer(runContext, await FixGate.open(workspace), options, secretFiles);
  const results: Result[] = [];
  for (const evaluation of evaluations) results.push(await fixer.fix(evaluation));

  const { apply, patch, dryRun } = options;
  const failures = results
    .filter(({ fix }) => apply && !dryRun && fix && !["applied", "verified"].includes(fix.state))
    .map(({ name }) => `The fix for "${name}" was not applied.`);
  const fixed: Fixed = { results, notes: [], failures };
  if (patch && !dryRun) await writePatch(patch, fixer.changes(), fixed);
  return fixed;
}

/** The fixes of one run, in order. */
class Fixer {
  readonly #runContext: RunContext;
  readonly #gate: FixGate;
  readonly #options: FixOptions;
  /** Those that a patch must not show. */
  readonly #secretFiles: Set<string | undefined>;
  readonly #applied: FileChange[][] = [];
  readonly #pending: FileChange[][] = [];

  constructor(
    runContext: RunContext,
    gate: FixGate,
    options: FixOptions,
    secretFiles: Set<string | undefined>,
  ) {
    this.#secretFiles = secretFiles;
    this.#runContext = runContext;
    this.#gate = gate;
    this.#options = options;
  }

  changes(): FileChange[] {
    return combined([...this.#applied, ...this.#pending]);
  }

  async fix(evaluation: Evaluation): Promise<Result> {
    const { result } = evaluation;
    if (fixableIn(evaluation).length === 0) return result;
    try {
      const earlier = { any: this.changes().length > 0, pending: combined(this.#pending) };
      const trial = await tryFix(evaluation, earlier, this.#gate, this.#runContext);
      if (trial.changes.some(({ path }) => this.#secretFiles.has(path))) {
        throw new FixStopped(
          "declined",
          "This fix is left out of a public workflow's patch. Make it in a clone.",
        );
      }
      const fix = await this.#decide(result.name, trial);
      if (fix.state === "applied") this.#applied.push(trial.changes);
      else if (this.#options.patch || this.#options.dryRun) this.#pending.push(trial.changes);
      return withFix(result, fix, trial);
    } catch (error) {
      this.#runContext.workspace.signal.throwIfAborted();
      return withoutFix(result, error);
    }
  }

  async #decide(ruleName: string, trial: Trial): Promise<FixRecord> {
    const { apply, patch, yes, confirm, dryRun } = this.#options;
    const { changes, targets } = trial;
    if (changes.length === 0) {
      const state = this.#pending.length > 0 ? "verified" : "applied";
      return { state, detail: "An earlier rule's fix covers it.", paths: [] };
    }
    if (!apply)
      return verified(changes, dryRun ? `It would be in ${patch}.` : `It is in ${patch}.`);
    const isModelsCode =
      targets.some(({ source }) => source === "agent") &&
      changes.some(({ path }) => !isDocument(path));
    if (isModelsCode && !yes && !confirm && !dryRun) {
      return verified(
        changes,
        "A model's edit to source code needs a person's yes: run it on a terminal, pass --yes, or use --patch FILE.",
      );
    }
    return this.#gate.apply(
      proposalOf(ruleName, trial, this.#runContext.workspace.env),
      this.#options,
    );
  }
}

function proposalOf(name: string, { changes, targets }: Trial, env: NodeJS.ProcessEnv): Proposal {
  const reasons = targets
    .slice(0, MAX_REASONS)
    .map((finding) => `${placeOf(finding)} ${finding.message}`.trim())
    .map(secretMasker(env));
  return { title: `Fix ${count(targets.length, "finding")} of ${name}`, reasons, changes };
}

function withFix(result: Result, fix: FixRecord, { fixed, arisen }: Trial): Result {
  const isApplied = fix.state === "applied";
  const findings = result.findings.map((finding) =>
    fixed.includes(finding)
      ? { ...finding, fixable: true, ...(isApplied && { fixed: true }) }
      : finding,
  );
  return restate({ ...result, findings: isApplied ? [...findings, ...arisen] : findings, fix });
}

function withoutFix(result: Result, error: unknown): Result {
  const state = error instanceof FixStopped ? error.state : "failed";
  const stopped: Result = { ...result, fix: { state, detail: messageOf(error), paths: [] } };
  if (state !== "refused") return stopped;
  const { status, reason, detail, remedy } = trustViolation(messageOf(error));
  return { ...stopped, status, reason, detail, remedy };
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
