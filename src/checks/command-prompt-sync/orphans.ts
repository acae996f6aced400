import { groupBy } from "../../domain/collections.js";
import type { Observation } from "../../domain/finding.js";
import { describeCommit } from "../../repo/history.js";
import { textsAt } from "../../repo/history/contents.js";
import { readLog } from "../../repo/history/read-log.js";
import { readOrNote } from "../../repo/unread.js";
import type { CheckContext } from "../check.js";
import { areAlike } from "./in-step.js";
import { commandName, type Layout } from "./prompt-pairs.js";

interface Orphan {
  observation: Observation;
  /** The prompt has much the same text as the command last had. */
  wasCopy: boolean;
}

/** Prompts whose command git once had. One that never had a command, or whose command became a skill, stands on its own. */
export async function orphans(
  context: CheckContext,
  prompts: string[],
  { isCommand }: Layout,
): Promise<Orphan[]> {
  if (prompts.length === 0) return [];
  const { repo } = context;
  const deletions = (await readLog(context))
    .deletions()
    .filter(({ path }) => isCommand(path))
    .map(({ path, commit }) => ({
      command: path,
      when: `on ${describeCommit(commit)}`,
      lastVersion: `${commit.parents[0]}:${path}`,
    }));
  const pending = [...(await repo.tracked()).keys()]
    .filter(isCommand)
    .map((command) => ({ command, when: "from the working tree", lastVersion: `HEAD:${command}` }));
  const byName = groupBy([...pending, ...deletions], ({ command }) => commandName(command));
  const skills = new Set((await repo.files()).map((path) => /([^/]+)\/SKILL\.md$/.exec(path)?.[1]));
  const gone = prompts.flatMap((path) => {
    const [found] = byName.get(commandName(path)) ?? [];
    return found && !skills.has(commandName(path)) ? { ...found, path } : [];
  });
  const texts = await textsAt(
    context,
    gone.map(({ lastVersion }) => lastVersion),
  );
  return gone.map(({ path, command, when, lastVersion }) => ({
    wasCopy: areAlike(texts.get(lastVersion) ?? "", readOrNote(repo, path, []) ?? ""),
    observation: {
      subject: "command-gone",
      kind: "orphaned-prompt",
      path,
      line: 1,
      message: `The command of this prompt, ${command}, is gone.`,
      evidence: `It was removed ${when}.`,
      remedy:
        "If another command took over, bring the prompt in line with that one. If not, the prompt still works: retire it only if the task is gone too.",
    },
  }));
}
