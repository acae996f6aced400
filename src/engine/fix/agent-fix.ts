import type { Finding } from "../../domain/finding.js";
import { pathMatcher } from "../../domain/globs.js";
import type { TokenUsage } from "../../domain/result.js";
import { clip, listSome } from "../../domain/text.js";
import { FixStopped, withMovesPaired } from "../../fixes/file-change.js";
import { observe } from "../../fixes/observe.js";
import type { Evaluation } from "../to-result.js";
import { splitChanges } from "./edits.js";
import { DEFAULT_TIMEOUT_MS, type FixAgent } from "./options.js";
import type { Session } from "./session.js";
import { sift, type Sifted } from "./sift.js";
import { fixTask } from "./task.js";
import { Trial } from "./trial.js";

export interface Batch {
  agent: FixAgent;
  before: Evaluation;
  targets: Finding[];
  /** Why the last try failed. */
  complaints: string[];
  /** How many more files the rule's fixes may touch. */
  filesLeft: number;
  onUsage: (usage: TokenUsage) => void;
}

/** Has an agent fix a batch in one copy, and proves its changes in another, where nothing else that it did can count. */
export async function tryAgentFix(batch: Batch, session: Session): Promise<Sifted> {
  const { agent, before, targets, complaints, filesLeft, onUsage } = batch;
  const { gate, runContext, verifier, options } = session;
  const { workspace } = runContext;
  const guard = (await runContext.commands()).guardOptions();
  const { value: lastWords, changes } = await session.inCopy(async (copy) => {
    const context = { ...workspace, repo: copy.view(), stateFolder: copy.stateFolder };
    const verify = verifier.commandsFor(before.rule);
    const task = await fixTask(context, {
      rule: before.rule,
      targets,
      boundary: gate.boundary,
      verify,
      complaints,
    });
    const timeoutMs = options.timeoutMs ?? DEFAULT_TIMEOUT_MS;
    const job = {
      task,
      guard,
      timeoutMs,
      onUsage,
      signal: workspace.signal,
      stateFolder: copy.stateFolder,
    };
    return observe(copy, gate.boundary, (view) => agent.work({ ...job, copy: view }));
  });
  const said = lastWords && ` It said: ${clip(lastWords, 600)}`;
  if (changes.length === 0)
    throw new FixStopped("rolled-back", `The agent changed no file.${said}`);
  await gate.checkFiles(changes);
  const files = withMovesPaired(changes).length;
  if (files > filesLeft)
    throw new FixStopped(
      "rolled-back",
      `The agent changed ${files} files, and the limit leaves room for ${filesLeft}.`,
    );
  const excluded = changes.map(({ path }) => path).filter(pathMatcher(before.rule.exclude));
  if (excluded.length > 0)
    throw new FixStopped(
      "rolled-back",
      `The agent changed files in the rule's Exclude: ${listSome(excluded)}.`,
    );
  const sifted = await session.inCopy(async (copy) =>
    sift(
      splitChanges(changes, targets),
      await Trial.open(session, copy, { before, targets, origin: "freehand" }),
      session,
    ),
  );
  return { ...sifted, said };
}
