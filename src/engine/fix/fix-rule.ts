import type { Finding } from "../../domain/finding.js";
import type { FixRecord, Result } from "../../domain/result.js";
import { count } from "../../domain/text.js";
import { FixStopped } from "../../fixes/file-change.js";
import type { Evaluation } from "../to-result.js";
import { fixInBatches } from "./batches.js";
import { keepingTheirText } from "./control.js";
import { assertApproved } from "./make.js";
import type { FixAgent } from "./options.js";
import { tryOwnFix } from "./own-fix.js";
import { rerun } from "./rerun.js";
import { RuleWork } from "./rule-work.js";
import type { Session } from "./session.js";
import { TOO_MANY_FILES } from "./tally.js";
import { among, hasOwnFix, openIn, whyNotForAgent, without } from "./targets.js";

/** Fixes one rule's findings: first with what the rule has, and then with the agent. */
export async function fixRule(first: Evaluation, session: Session): Promise<Result> {
  const wanted = wantedIn(first, session);
  if (wanted.length === 0) return first.result;
  const work = new RuleWork(first, session);
  try {
    const targets = withinLimit(session.room > 0 ? await prepare(wanted, work) : wanted, work);
    const later = await fixByRule(targets, work);
    const agent = agentFor(first, session);
    const rest = work
      .stillOpen(without(targets, later))
      .filter((finding) => !whyNotForAgent(first, finding, session.gate.boundary));
    if (agent) await fixInBatches(agent, rest, work);
  } catch (error) {
    work.tally.rejections.push(work.rejection(wanted, error));
  }
  return work.tally.applyTo(first.result);
}

function agentFor({ rule }: Evaluation, { options }: Session): FixAgent | undefined {
  return options.requested || rule.fixByAgent ? options.agent : undefined;
}

/** The findings that were asked for, and that something can try to fix. */
function wantedIn(evaluation: Evaluation, session: Session): Finding[] {
  const { requested, only } = session.options;
  if (!requested && !evaluation.rule.autoFix) return [];
  const asked = only?.get(evaluation.rule.id);
  const hasAgent = agentFor(evaluation, session) !== undefined;
  return openIn(evaluation, requested).filter((finding) => {
    if (asked && !asked.includes(finding.fingerprint)) return false;
    return (
      hasOwnFix(evaluation, finding) ||
      (hasAgent && !whyNotForAgent(evaluation, finding, session.gate.boundary))
    );
  });
}

/** Sees that the build is green, and runs the rule in a copy where an earlier fix or the copy itself could make a finding vanish. */
async function prepare(wanted: Finding[], work: RuleWork): Promise<Finding[]> {
  const { session, tally, current: first } = work;
  if (first.rule.verify !== undefined)
    await assertApproved(first, await session.runContext.commands());
  await session.verifier.assertGreen(first.rule, session.inCopy);
  const hasEarlier = session.changes().length > 0;
  if (!hasEarlier && first.rule.autoFix && !agentFor(first, session)) return wanted;

  const where = hasEarlier ? "With the earlier fixes" : "In a copy of the repository";
  work.current = await session.inCopy((copy) => rerun(first, copy, session.runContext, where));
  const vanished = without(wanted, work.current.result.findings);
  const targets = wantedIn(work.current, session);
  if (!hasEarlier) {
    const error = new FixStopped(
      "declined",
      "The rule does not find it in a copy, so no fix could be proved.",
    );
    if (vanished.length > 0) {
      tally.rejections.push({ findings: vanished, paths: [], error });
      session.options.onProgress?.(
        `${first.rule.name}: leaving ${count(vanished.length, "finding")} that the rule does not find in a copy`,
      );
    }
    return among(targets, wanted);
  }
  tally.arisen = without(work.current.result.findings, first.result.findings);
  const state = session.hasPending() ? "verified" : "applied";
  const record: FixRecord = { state, detail: "An earlier rule's fix covers it.", paths: [] };
  // The earlier commits may only have made a finding too old to report.
  const gone = without(vanished, keepingTheirText(vanished, session.changes()));
  if (gone.length > 0) tally.kept.push({ record, gone, proof: [] });
  return targets;
}

/** Under `--limit`, the fixes that need no agent go first. */
function withinLimit(findings: Finding[], { session, tally, current }: RuleWork): Finding[] {
  const own = findings.filter((finding) => hasOwnFix(current, finding));
  const targets = [...own, ...without(findings, own)].slice(0, session.room);
  session.room -= targets.length;
  tally.wait(findings.length - targets.length, "finding", "of --limit");
  return targets;
}

/** Gives the findings whose fix is left for another run. */
async function fixByRule(findings: Finding[], work: RuleWork): Promise<Finding[]> {
  const { session, tally, current } = work;
  const targets = findings.filter((finding) => hasOwnFix(current, finding));
  if (targets.length === 0) return [];
  const keptBefore = tally.kept.length;
  const rejectedBefore = tally.rejections.length;
  let later: Finding[] = [];
  session.options.onProgress?.(
    `${current.rule.name}: trying the rule's own fix for ${count(targets.length, "finding")}`,
  );
  try {
    const { origin, waiting, ...sifted } = await tryOwnFix(current, targets, session);
    const waits = waiting.flatMap((edit) => edit.findings);
    tally.wait(waiting.length, "edit", TOO_MANY_FILES);
    const model =
      origin === "freehand" ? (current.result.judgement?.model ?? "a submitted answer") : undefined;
    tally.rejections.push(...(await work.settle(sifted, without(targets, waits), model)));
    later = waits;
  } catch (error) {
    const rejection = work.rejection(targets, error);
    if (rejection.error.state === "refused") throw error;
    tally.rejections.push(rejection);
  }
  work.showProgress(targets, tally.kept.slice(keptBefore), tally.rejections.slice(rejectedBefore));
  return later;
}
