import { messageOf } from "../../domain/errors.js";
import type { BoundRule } from "../../domain/rule.js";
import { secretMasker } from "../../domain/secrets.js";
import { runOneRule, unattendedRules } from "../../engine/run-one-rule.js";
import { skipReason } from "../../engine/skip-reason.js";
import { openWorkspace, type Workspace, type WorkspaceOptions } from "../../engine/workspace.js";
import { checkOf } from "../../runners/bind.js";
import { nextInRotation, updateRotation } from "../../schedule/rotation.js";
import { failureNews, type News, newsOf, tooSlow } from "./news.js";
import { type Session, startWatch, writeWatch } from "./session.js";

/**
 * Checks the next rule in the rotation after a conversation's first turn, and its references after
 * every turn. `say` gets a message, empty for silence, and each call replaces the one before, so
 * that there is an answer whenever this process is ended.
 */
export async function takeTurn(
  options: WorkspaceOptions,
  say: (message: string, forModel?: string) => void,
  session?: Session,
): Promise<void> {
  const workspace = await openWorkspace({ ...options, cached: true, offline: true });
  const documentation = workspace.rules.find(
    (bound) =>
      checkOf(bound.runner) === "documentation-freshness" &&
      workspace.repo.isGit &&
      !skipReason(bound, workspace, { named: false, withAgent: false }),
  );
  if (session?.isFirstTurn && documentation) startWatch(session);
  const news = session?.isFirstTurn === false ? undefined : await checkNextRule(workspace, say);
  if (!session) return;
  if (!documentation) return session.isFirstTurn ? undefined : writeWatch(session.file, undefined);
  const { checkReferences } = await import("./references.js");
  await checkReferences(workspace, documentation, session.file, (broken) => {
    const isRepeat = news?.fingerprints?.every((each) => broken?.fingerprints.includes(each));
    say([broken?.message, !isRepeat && news?.message].filter(Boolean).join("\n"), broken?.forModel);
  });
}

/** Gives the news that it told. */
async function checkNextRule(
  workspace: Workspace,
  say: (message: string) => void,
): Promise<News | undefined> {
  const { stateFolder, now } = workspace;
  const rules = await unattendedRules(workspace);
  const ids = rules.map(({ rule }) => rule.id);
  const id = await updateRotation(stateFolder, now, (rotation) => {
    const next = nextInRotation(ids, rotation, now);
    if (next === undefined) return undefined;
    rotation.tried = [...rotation.tried.filter((other) => other !== next), next];
    // Until it proves otherwise, since a rule that is killed cannot record that it was.
    rotation.slow.set(next, now.toISOString());
    return next;
  });
  const chosen = rules.find(({ rule }) => rule.id === id);
  if (!chosen) return undefined;
  const { rule } = chosen;

  say(tooSlow(rule));
  const news = await check(chosen, workspace);
  const isNew = await updateRotation(stateFolder, now, ({ slow, told }) => {
    if (!news?.isSlow) slow.delete(rule.id);
    if (!news || told.has(news.digest)) return false;
    told.set(news.digest, now.toISOString());
    return true;
  });
  say(news && isNew ? news.message : "");
  return isNew ? news : undefined;
}

async function check(bound: BoundRule, workspace: Workspace): Promise<News | undefined> {
  try {
    return newsOf(await runOneRule(workspace, bound));
  } catch (error) {
    workspace.signal.throwIfAborted();
    return failureNews(bound.rule, secretMasker(workspace.env)(messageOf(error)));
  }
}
