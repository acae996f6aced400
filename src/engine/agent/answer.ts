import { parseAnswer } from "../../agent/answer.js";
import { rememberFindings } from "../../agent/open-findings.js";
import { reviewAnswer } from "../../agent/verify/answer.js";
import { InputError } from "../../domain/errors.js";
import type { Rule } from "../../domain/rule.js";
import { clip } from "../../domain/text.js";
import { readHead } from "../../repo/head.js";
import { shortHash } from "../../repo/history.js";
import type { Repo } from "../../repo/repo.js";
import type { Judge } from "./judge.js";
import { assignmentOf, emptyScope } from "./assignment.js";

const SHORTEST_HASH = 7;

/** The judge that gives an assistant's answer as its verdict. Refuses an answer about another rule or commit. */
export async function answerJudge(
  repo: Repo,
  rule: Rule,
  text: string,
  file: string,
): Promise<Judge> {
  const answer = parseAnswer(text, file);
  const names = [rule.id, rule.name.toLowerCase()];
  if (answer.rule && !names.includes(answer.rule.toLowerCase())) {
    throw new InputError(
      `${file}: The answer is about the rule "${clip(answer.rule, 100)}", not ${rule.id}.`,
      "Submit it to the rule that it answers.",
    );
  }
  const given = answer.commit;
  const { commit } = await readHead(repo);
  if (given && !(given.length >= SHORTEST_HASH && commit?.startsWith(given))) {
    const current = commit ? `is at ${shortHash(commit)}` : "has no commit";
    throw new InputError(
      `${file}: The answer is about commit ${clip(given, 40)}, but the repository ${current}.`,
      "Run `harness-gc brief` again, and answer that.",
    );
  }

  return async (context, proved) => {
    const assignment = await assignmentOf(context, proved);
    const { outcome, kept, rejected, fixes } = await reviewAnswer(assignment, answer);
    if (outcome.status === "ran") await rememberFindings(assignment, context.stateFolder, kept);
    const isEmpty = outcome.status === "ran" && kept.length === 0;
    const nothing = isEmpty ? await emptyScope(assignment) : undefined;
    return { outcome: nothing ?? outcome, judgement: { via: "submit" }, rejected, fixes };
  };
}
