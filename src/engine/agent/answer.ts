import { parseAnswer } from "../../agent/answer.js";
import { InputError } from "../../domain/errors.js";
import type { Rule } from "../../domain/rule.js";
import { clip } from "../../domain/text.js";
import { TRAILER } from "../../fixes/message.js";
import { readHead } from "../../repo/head.js";
import { shortHash } from "../../repo/history.js";
import { messagesSince, pathsChangedSince } from "../../repo/history/since.js";
import type { Repo } from "../../repo/repo.js";
import type { Judge } from "./judge.js";
import { assignmentOf, emptyScope, type FiledFindings } from "./assignment.js";
import { conclude } from "./conclude.js";

const HASH = /^[0-9a-f]{7,64}$/;

/** The judge that gives an assistant's answer as its verdict. Refuses an answer about another rule or commit. */
export async function answerJudge(
  repo: Repo,
  rule: Rule,
  text: string,
  file: string,
  filed?: FiledFindings,
): Promise<Judge> {
  const answer = parseAnswer(text, file);
  const names = [rule.id, rule.name.toLowerCase()];
  if (answer.rule && !names.includes(answer.rule.toLowerCase())) {
    throw new InputError(
      `${file}: The answer is about the rule "${clip(answer.rule, 100)}", not ${rule.id}.`,
      "Submit it to the rule that it answers.",
    );
  }
  const fixed = await fixedSince(repo, answer.commit, file);

  return async (context, proved) => {
    const assignment = await assignmentOf(context, proved, await filed?.(rule.id));
    const outdated = (await assignment.subjects())
      .filter(({ path, code }) => fixed.has(path) || code.some((each) => fixed.has(each.path)))
      .map(({ path }) => path);
    const read = answer.read?.filter((path) => !outdated.includes(repo.inside(path) ?? path));
    // Only the edits of the answer that was handed in are applied.
    for (const { observation } of assignment.carried) delete observation.fix;
    const ruling = await conclude(assignment, { ...answer, read }, {}, context.stateFolder);
    const isEmpty = ruling.outcome.status === "ran" && ruling.outcome.observations.length === 0;
    const nothing = isEmpty ? await emptyScope(assignment) : undefined;
    return { ...ruling, outcome: nothing ?? ruling.outcome, judgement: { via: "submit" } };
  };
}

/** The files that our own fixes have changed since an answer's commit. Any other commit since then voids the answer. */
async function fixedSince(
  repo: Repo,
  given: string | undefined,
  file: string,
): Promise<Set<string>> {
  const { commit } = await readHead(repo);
  if (!given) return new Set();
  if (HASH.test(given)) {
    if (commit?.startsWith(given)) return new Set();
    const messages = await messagesSince(repo, given);
    if (messages?.every((message) => message.includes(`\n${TRAILER}: `)))
      return new Set(await pathsChangedSince(repo, given));
  }
  const current = commit ? `is at ${shortHash(commit)}` : "has no commit";
  throw new InputError(
    `${file}: The answer is about commit ${clip(given, 40)}, but the repository ${current}.`,
    "Run `harness-gc brief` again, and answer that.",
  );
}
