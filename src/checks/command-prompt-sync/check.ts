import { groupBy } from "../../domain/collections.js";
import type { Observation } from "../../domain/finding.js";
import { splitFrontMatter } from "../../domain/front-matter.js";
import { pathMatcher, ruleScope } from "../../domain/globs.js";
import { type Gap, ran, skipped } from "../../domain/outcome.js";
import { count, foldSpace, listSome } from "../../domain/text.js";
import { describeCommit } from "../../repo/history.js";
import { type Edits, readEdits } from "../../repo/history/edits.js";
import { readLog } from "../../repo/history/read-log.js";
import type { Check, CheckContext } from "../check.js";
import { historyGap, noSubjects, readOrNote, withoutHistory } from "../shared/coverage.js";
import { gracePeriod } from "../shared/rule-text.js";
import { keywords, shareHeld } from "../shared/wording.js";
import { type Drift, pairDrift } from "./pair-drift.js";
import { commandName, type Layout, layoutOf, promptFiles } from "./prompt-pairs.js";

export const check: Check = async (context) => {
  const { repo, rule, now } = context;
  const layout = layoutOf(repo, rule);
  const [inScope, isExcluded] = [ruleScope(rule), pathMatcher(rule.exclude)];
  const prompts = promptFiles(await repo.files(), layout).filter(
    ({ prompt, commands }) => !isExcluded(prompt) && [prompt, ...commands].some(inScope),
  );
  if (prompts.length === 0) return noSubjects(rule, `prompt files in ${layout.promptFolder}/`);

  const gaps: Gap[] = [];
  const body = (path: string): string =>
    foldSpace(splitFrontMatter(readOrNote(repo, path, gaps) ?? "").body);
  const pairs = prompts.flatMap(({ prompt, commands }) => {
    const text = body(prompt);
    const words = keywords(text);
    const [closest] = commands
      .filter((command) => !isExcluded(command))
      .map((command) => ({ command, text: body(command) }))
      .sort((a, b) => shareHeld(words, keywords(b.text)) - shareHeld(words, keywords(a.text)));
    if (!closest) return [];
    // A prompt that only sends its reader to the command cannot fall behind it.
    const isPointer = text.length < 500 && text.includes(closest.command);
    return [{ prompt, command: closest.command, agree: isPointer || text === closest.text }];
  });
  const differing = pairs.filter(({ agree }) => !agree);
  const alone = prompts.flatMap(({ prompt, commands }) => (commands.length > 0 ? [] : [prompt]));
  const notes = [
    `Paired ${pairs.length} of ${count(prompts.length, "prompt")} in ${layout.promptFolder}/ with a command.`,
  ];

  const history = await repo.history();
  if (history !== "full") {
    const what = "Changes to commands and prompts";
    if (differing.length > 0) return withoutHistory(history, what);
    return ran([], { gaps: alone.length > 0 ? [...gaps, historyGap(history, what)] : gaps, notes });
  }

  const observations = await orphans(context, alone, layout);
  if (pairs.length + observations.length === 0) {
    return skipped(
      "not-applicable",
      `No prompt in ${layout.promptFolder}/ has ever had a command.`,
    );
  }
  const leads = alone.length > 0 ? [`Prompts with no command: ${listSome(alone, 20)}.`] : [];
  const grace = gracePeriod(rule, now);
  if (differing.length > 0) {
    const edits = await readEdits(
      context,
      differing.flatMap(({ prompt, command }) => [prompt, command]),
    );
    for (const { prompt, command } of differing) {
      const drift = pairDrift(edits, command, prompt);
      if (drift?.unmatched.some(({ date }) => grace.isOver(date)))
        observations.push(diverged(drift, edits));
      else leads.push(`${command} and ${prompt} were both kept up, but their wording differs.`);
    }
    gaps.push({
      message: "Whether pairs that are worded differently mean the same.",
      needsJudgement: true,
    });
  }
  return ran(observations, { gaps, leads, notes: [...notes, ...grace.notes] });
};

function diverged({ ahead, behind, unmatched }: Drift, edits: Edits): Observation {
  return {
    subject: "behind",
    kind: "diverged-pair",
    path: behind,
    line: 1,
    message: `${ahead} has changed ${count(unmatched.length, "time")} since ${behind} last did.`,
    evidence: `${ahead} last changed on ${describeCommit(unmatched[0])}, and ${behind} on ${describeCommit(edits.of(behind)[0])}.`,
    remedy: `Carry the change over to ${behind}.`,
  };
}

/** Prompts whose command git once had. One that never had a command stands on its own. */
async function orphans(
  context: CheckContext,
  prompts: string[],
  { isCommand }: Layout,
): Promise<Observation[]> {
  if (prompts.length === 0) return [];
  const deletions = (await readLog(context))
    .deletions()
    .filter(({ path }) => isCommand(path))
    .map(({ path, commit }) => ({ command: path, when: `on ${describeCommit(commit)}` }));
  const pending = [...(await context.repo.tracked()).keys()].filter(isCommand);
  const gone = [
    ...pending.map((command) => ({ command, when: "from the working tree" })),
    ...deletions,
  ];
  const byName = groupBy(gone, ({ command }) => commandName(command));
  return prompts.flatMap((path) => {
    const [found] = byName.get(commandName(path)) ?? [];
    if (!found) return [];
    return {
      subject: "command-gone",
      kind: "orphaned-prompt",
      path,
      line: 1,
      message: `The command of this prompt, ${found.command}, is gone.`,
      evidence: `It was removed ${found.when}.`,
      remedy: "Delete the prompt, or rename it after the command that took over.",
    };
  });
}
