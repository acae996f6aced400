import type { Finding } from "../../domain/finding.js";
import { count } from "../../domain/text.js";
import { AgentUnusable, FixStopped } from "../../fixes/file-change.js";
import {
  assertIdentity,
  assertReady,
  uncommitted,
  uncommittedAmong,
} from "../../fixes/readiness.js";
import { MAX_FIX_FILES } from "../../trust/fix-limits.js";
import { tryAgentFix } from "./agent-fix.js";
import type { Rejection } from "./edits.js";
import { DEFAULT_BATCH_SIZE, type FixAgent } from "./options.js";
import type { RuleWork } from "./rule-work.js";
import type { Session } from "./session.js";
import { complaintOf, TOO_MANY_FILES } from "./tally.js";
import { nextBatch, without } from "./targets.js";

/** An agent that fails this many tries in a row, as when it is not logged in, is asked no more. */
const MAX_CRASHES = 4;
/** A hook may refuse one edit. When it refuses the next too, more of the agent's work would be lost. */
const MAX_FAILED_COMMITS = 2;

/** Hands findings to the agent a batch at a time. What a batch leaves gets one more try. */
export async function fixInBatches(
  agent: FixAgent,
  targets: Finding[],
  work: RuleWork,
): Promise<void> {
  const { session, tally } = work;
  const { batchSize = DEFAULT_BATCH_SIZE, onProgress } = session.options;
  let queue = await committable(targets, work);
  const total = queue.length;
  while (queue.length > 0 && tally.paths().length < MAX_FIX_FILES) {
    const obstacle = whyNotAsked(session);
    if (obstacle) {
      const error = new FixStopped("failed", `The agent was not asked, because ${obstacle}.`);
      return void tally.rejections.push({ findings: queue, paths: [], error });
    }
    const batch = nextBatch(queue, batchSize);
    const done = total - queue.length;
    const keptBefore = tally.kept.length;
    onProgress?.(
      `${work.current.rule.name}: ${agent.name} has findings ${done + 1} to ${done + batch.length} of ${total}`,
    );
    let rejections = await tryBatch(agent, batch, [], work);
    const again = work.stillOpen(batch);
    // A commit that git or the person's own work has stopped is not the agent's to fix.
    const isWorthRetry = rejections.some(
      ({ error, isFinal }) => !isFinal && error.state !== "declined",
    );
    if (again.length > 0 && isWorthRetry && !whyNotAsked(session)) {
      onProgress?.(`  trying ${count(again.length, "finding")} once more`);
      rejections = await tryBatch(agent, again, rejections.map(complaintOf), work);
    }
    tally.rejections.push(...rejections);
    work.showProgress(batch, tally.kept.slice(keptBefore), rejections);
    queue = work.stillOpen(without(queue, batch));
  }
  tally.wait(queue.length, "finding", TOO_MANY_FILES);
}

function whyNotAsked({ agentTrouble, failedCommits }: Session): string | undefined {
  if (agentTrouble) return "it failed on earlier findings";
  return failedCommits >= MAX_FAILED_COMMITS ? "earlier fixes could not be committed" : undefined;
}

/** What could not be committed is left out before an agent is paid for it. */
async function committable(targets: Finding[], { session, tally }: RuleWork): Promise<Finding[]> {
  const { options, runContext } = session;
  const { repo } = runContext.workspace;
  if (!options.apply || targets.length === 0) return targets;
  await assertReady(repo);
  if (!options.dryRun) await assertIdentity(repo);
  const dirty = await uncommittedAmong(
    repo,
    targets.flatMap(({ path }) => path ?? []),
  );
  const mixed = targets.filter(({ path }) => path && dirty.includes(path));
  if (mixed.length > 0)
    tally.rejections.push({ findings: mixed, paths: dirty, error: uncommitted(dirty) });
  return without(targets, mixed);
}

async function tryBatch(
  agent: FixAgent,
  targets: Finding[],
  complaints: string[],
  work: RuleWork,
): Promise<Rejection[]> {
  const { session, tally, current: before } = work;
  const filesLeft = MAX_FIX_FILES - tally.paths().length;
  try {
    const sifted = await tryAgentFix(
      { agent, before, targets, complaints, filesLeft, onUsage: tally.spend },
      session,
    );
    session.agentCrashes = 0;
    return await work.settle(sifted, targets, agent.name);
  } catch (error) {
    const rejection = work.rejection(targets, error);
    session.agentCrashes = rejection.error.state === "failed" ? session.agentCrashes + 1 : 0;
    session.agentTrouble = error instanceof AgentUnusable || session.agentCrashes >= MAX_CRASHES;
    return [rejection];
  }
}
