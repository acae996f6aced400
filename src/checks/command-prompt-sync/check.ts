import type { Observation } from "../../domain/finding.js";
import { splitFrontMatter } from "../../domain/front-matter.js";
import { pathMatcher, ruleScope } from "../../domain/globs.js";
import { type Gap, ran, skipped } from "../../domain/outcome.js";
import { count, foldSpace, listSome } from "../../domain/text.js";
import { commitsTouching } from "../../repo/history.js";
import type { Repo } from "../../repo/repo.js";
import type { Check } from "../check.js";
import { historyGap, noSubjects, readOrNote, withoutHistory } from "../shared/coverage.js";
import { describeCommit, type Edits, readEdits } from "../shared/edits.js";
import { gracePeriod } from "../shared/rule-text.js";
import { keywords, shareHeld } from "../shared/wording.js";
import { type Drift, pairDrift } from "./pair-drift.js";
import { commandName, type Layout, layoutOf, promptFiles } from "./prompt-pairs.js";

export const check: Check = async ({ repo, rule, now, signal }) => {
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

  const observations = await orphans(repo, alone, layout);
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
      repo,
      differing.flatMap(({ prompt, command }) => [prompt, command]),
      signal,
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
  repo: Repo,
  prompts: string[],
  { isCommand }: Layout,
): Promise<Observation[]> {
  if (prompts.length === 0) return [];
  const deletions = (await commitsTouching(repo, [], ["--diff-filter=D"])).flatMap((commit) =>
    commit.paths
      .filter(isCommand)
      .map((command) => ({ command, when: `on ${describeCommit(commit)}` })),
  );
  const pending = [...(await repo.tracked()).keys()].filter(isCommand);
  const gone = [
    ...pending.map((command) => ({ command, when: "from the working tree" })),
    ...deletions,
  ];
  return prompts.flatMap((path) => {
    const found = gone.find(({ command }) => commandName(command) === commandName(path));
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
