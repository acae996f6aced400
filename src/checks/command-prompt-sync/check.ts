import type { Observation } from "../../domain/finding.js";
import { splitFrontMatter } from "../../domain/front-matter.js";
import { pathMatcher, ruleScope } from "../../domain/globs.js";
import { type Doubt, type Gap, ran, skipped } from "../../domain/outcome.js";
import { count, foldSpace, listSome } from "../../domain/text.js";
import { describeCommit } from "../../repo/history.js";
import { type Edits, readEdits } from "../../repo/history/edits.js";
import type { Check } from "../check.js";
import { historyGap, noSubjects, readOrNote, withoutHistory } from "../shared/coverage.js";
import { gracePeriod } from "../shared/rule-text.js";
import { keywords, shareHeld } from "../shared/wording.js";
import { keptInStep } from "./in-step.js";
import { orphans } from "./orphans.js";
import { type Drift, pairDrift } from "./pair-drift.js";
import { layoutOf, promptFiles } from "./prompt-pairs.js";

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

  // `init` declares the rule wherever there are prompts, so that counts only if they mirror the commands.
  const isPromised = rule.line > 0 && alone.length <= pairs.length + 1;
  const observations: Observation[] = [];
  const doubtful: Doubt[] = [];
  const report = (observation: Observation, isInStep: boolean): void => {
    if (isPromised || isInStep) observations.push(observation);
    else doubtful.push(doubt(observation));
  };
  const orphaned = await orphans(context, alone, layout);
  // With no pair left, the project may have kept its prompts and given up its commands.
  for (const { observation, wasCopy } of orphaned) report(observation, wasCopy && pairs.length > 0);
  if (pairs.length + orphaned.length === 0) {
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
    const drifts = differing.flatMap(({ prompt, command }) => {
      const drift = pairDrift(edits, command, prompt);
      if (drift?.unmatched.some(({ date }) => grace.isOver(date))) return [drift];
      leads.push(`${command} and ${prompt} were both kept up, but their wording differs.`);
      return [];
    });
    const inStep = isPromised ? drifts : await keptInStep(context, drifts, edits);
    for (const drift of drifts) report(diverged(drift, edits), inStep.includes(drift));
    gaps.push({
      message: "Whether pairs that are worded differently mean the same.",
      needsJudgement: true,
    });
  }
  return ran(observations, { doubtful, gaps, leads, notes: [...notes, ...grace.notes] });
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

function doubt({ path, line, message, subject }: Observation): Doubt {
  const why = "The two share a name, but nothing shows that the project keeps them in step.";
  return { path, line, message, why, covers: [{ path, subject }] };
}
