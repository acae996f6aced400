import { unique } from "../../domain/collections.js";
import type { Finding } from "../../domain/finding.js";
import { didRun } from "../../domain/result.js";
import { type BoundRule, newRule, type Rule } from "../../domain/rule.js";
import { type FileChange, FixStopped } from "../../fixes/file-change.js";
import { checkpoint } from "../../fixes/observe.js";
import { checkOf } from "../../runners/bind.js";
import { carriedObservations } from "../agent/carried.js";
import { findRule } from "../select.js";
import { skipReason } from "../skip-reason.js";
import { type Evaluation, toEvaluation } from "../to-result.js";
import { contextFor } from "../workspace.js";
import { controlFor, withUnproved } from "./control.js";
import { splitChanges } from "./edits.js";
import { proofLines } from "./proposal.js";
import { assertNothingNew, losesQuote, rerun, runInCopy } from "./rerun.js";
import { type Origin, screen } from "./screen.js";
import type { Session } from "./session.js";
import { isAboutFiles, without } from "./targets.js";
import { assertNotHidden, stillFinds } from "./trial.js";

export interface PatchClaims {
  /** The rules that the patch says it fixes. With none, it must only break no declared rule. */
  rules: readonly string[];
  origin: Origin;
  /** A run of harness-gc wrote it, so it may hold a check's own fixes beside a model's. */
  hasHeader: boolean;
}

export interface Rechecked {
  gone: Finding[];
  proof: string[];
  /** The names of the rules whose findings it fixes. */
  fixedRules: string[];
}

/** Proves a patch by running its rules without and with it, where they can run here. Throws FixStopped if it fails. */
export async function recheck(
  changes: FileChange[],
  claims: PatchClaims,
  session: Session,
): Promise<Rechecked> {
  const { runContext, verifier } = session;
  const isNamed = claims.rules.length > 0;
  const { runnable, judged, tested, skipped } = await rulesFor(claims, session);
  const befores: Evaluation[] = [];
  for (const bound of runnable) {
    const before = await session.inCopy((copy) => runInCopy(bound, copy, runContext));
    if (didRun(before.result)) befores.push(before);
    else if (isNamed)
      skipped.push(
        `The rule "${bound.rule.name}" was not run again: ${before.result.detail?.split("\n")[0]}`,
      );
  }
  const targets = befores.flatMap(({ result }) => result.findings);
  for (const edit of splitChanges(changes, targets)) {
    const isRulesOwn =
      edit.findings.length > 0 &&
      edit.findings.every((finding) =>
        befores.some(
          (before) =>
            before.fixes.has(finding.fingerprint) ||
            before.rewrites?.some(({ path }) => path === finding.path),
        ),
      );
    await screen(edit.changes, targets, isRulesOwn && claims.hasHeader ? "tool" : claims.origin);
  }
  for (const rule of tested) await verifier.assertGreen(rule, session.inCopy);

  const rechecked: Rechecked = { gone: [], proof: [], fixedRules: [] };
  for (const bound of judged) {
    const carried = await carriedObservations(
      contextFor(runContext.workspace, bound.rule),
      undefined,
    );
    const { findings } = toEvaluation(bound, undefined, undefined, carried).result;
    const gone = findings.filter((finding) => finding.quote && losesQuote(finding, changes));
    if (gone.length > 0) rechecked.fixedRules.push(bound.rule.name);
    rechecked.gone.push(...gone);
  }
  await session.inCopy(async (copy) => {
    await copy.commit(changes);
    session.gate.checkScripts(copy.view());
    const restore = await checkpoint(copy);
    for (const before of befores) {
      const again = await rerun(before, copy, runContext);
      const after = await withUnproved(before, again, changes, controlFor(before, session));
      assertNothingNew(before, after);
      const gone = without(before.result.findings, after.result.findings);
      if (claims.origin !== "tool") assertNotHidden(after, gone, changes);
      if (gone.length > 0) rechecked.fixedRules.push(before.rule.name);
      rechecked.gone.push(...gone);
      await restore();
    }
    // A model's findings are not looked for again, and one with no place goes only with the last part of its fix.
    const isFullyKnown =
      skipped.length === 0 &&
      befores.every(({ runner }) => runner.kind !== "agent") &&
      targets.every(({ path }) => path);
    if (isNamed && isFullyKnown && rechecked.gone.length === 0)
      throw targets.length > 0
        ? stillFinds(targets)
        : new FixStopped("declined", "Its rules find nothing to fix now.");
    for (const rule of tested) await verifier.assertStillGreen(rule, copy);
  });
  const verify = unique(tested.flatMap((rule) => verifier.commandsFor(rule)));
  const names = befores.map(({ rule }) => rule.name);
  const notRun =
    names.length === 0 && skipped.length === 0 ? ["No rule could run again here."] : skipped;
  return {
    ...rechecked,
    proof: [...proofLines(names, rechecked.gone, changes, verify), ...notRun],
  };
}

interface Involved {
  runnable: BoundRule[];
  /** Those that may have a model's findings. */
  judged: BoundRule[];
  /** Those whose Verify commands are to run. */
  tested: Rule[];
  /** Why each other rule cannot run here. */
  skipped: string[];
}

async function rulesFor({ rules: ids }: PatchClaims, { runContext }: Session): Promise<Involved> {
  const { workspace } = runContext;
  const isNamed = ids.length > 0;
  const [runnable, tested, skipped]: [BoundRule[], Rule[], string[]] = [[], [], []];
  const found = await Promise.all(
    ids.map((id) =>
      findRule(workspace, id).catch(() => void skipped.push(`There is no rule ${id} here.`)),
    ),
  );
  for (const bound of isNamed ? found.flatMap((each) => each ?? []) : workspace.rules) {
    const { rule, runner } = bound;
    if (skipReason(bound, workspace, { named: isNamed, withAgent: false }) && !isNamed) continue;
    const hasCommands = runner.kind === "command" || rule.verify !== undefined;
    const mayRun = !hasCommands || !(await (await runContext.commands()).refusal(bound));
    const isRunnable =
      runner.kind === "command" ? mayRun : checkOf(runner) !== undefined && isAboutFiles(bound);
    if (isRunnable) runnable.push(bound);
    else if (isNamed || runner.kind === "command")
      skipped.push(
        `The rule "${rule.name}" was not run again: ${mayRun ? "no command or check here can prove it" : "its command is not approved"}.`,
      );
    if (isNamed && mayRun && rule.verify !== undefined) tested.push(rule);
  }
  const judged = found.flatMap((bound) =>
    bound?.runner.kind === "agent" || bound?.runner.kind === "none" ? bound : [],
  );
  // `--verify` holds whatever the rules are.
  return {
    runnable,
    judged,
    tested: tested.length > 0 ? tested : [newRule({ name: "The patch" })],
    skipped,
  };
}
