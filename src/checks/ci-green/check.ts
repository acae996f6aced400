import { unique } from "../../domain/collections.js";
import type { Observation } from "../../domain/finding.js";
import { pathMatcher } from "../../domain/globs.js";
import { type Outcome, ran, skipped, unknown } from "../../domain/outcome.js";
import { count, listSome } from "../../domain/text.js";
import { connect, type Client } from "../../tracker/client.js";
import { type CommitCheck, commitChecks } from "../../tracker/github/commit-checks.js";
import { targetRepository } from "../../tracker/connection.js";
import { TrackerError } from "../../tracker/errors.js";
import { readRemote } from "../../repo/head.js";
import { shortHash } from "../../repo/history.js";
import { newestCommits } from "../../repo/history/commits.js";
import type { Check, CheckContext } from "../check.js";
import { othersChecks, readWorkflows } from "./workflows.js";

const MOST_COMMITS = 20;
const FAILED = ["failure", "error", "timed_out", "startup_failure"];
const NO_VERDICT_NEEDED = ["skipped", "neutral"];

export const check: Check = async (context) => {
  const { repo, env, signal } = context;
  if (context.offline)
    return skipped("offline", "CI results come from GitHub, and this run is offline.");
  const remote = await readRemote(repo);
  if ((await repo.history()) === "none" || !targetRepository({ env, remote })) {
    return skipped(
      "not-applicable",
      "There are no commits here that a GitHub repository could hold.",
    );
  }
  try {
    return await newestVerdict(await connect({ env, remote, signal }), context);
  } catch (error) {
    if (!(error instanceof TrackerError)) throw error;
    const permissions = "Give the token `checks: read` and `statuses: read` on the repository.";
    return unknown("unreachable", error.message, error.status === 403 ? permissions : error.remedy);
  }
};

async function newestVerdict(github: Client, { repo, rule, env }: CheckContext): Promise<Outcome> {
  const commits = await newestCommits({ repo }, MOST_COMMITS);
  const isExcluded = pathMatcher(rule.exclude);
  const workflows = await readWorkflows(repo);
  for (const [newer, commit] of commits.entries()) {
    const all = (await commitChecks(github, commit)) ?? [];
    const checks = othersChecks(all, workflows, env).filter(
      ({ name, state }) => !isExcluded(name) && !NO_VERDICT_NEEDED.includes(state),
    );
    if (checks.some(hasVerdict)) return judge(shortHash(commit), checks, newer);
  }
  return unknown(
    "nothing-to-check",
    `${github.repository} shows no finished CI for the last ${count(commits.length, "commit")}.`,
    "Push the branch and let CI finish. In Actions, fetch enough history to reach a commit that it has tested.",
  );
}

function hasVerdict({ state }: CommitCheck): boolean {
  return state === "success" || FAILED.includes(state);
}

function judge(commit: string, checks: CommitCheck[], newer: number): Outcome {
  const passed = checks.filter(({ state }) => state === "success");
  // A scheduled workflow runs on one commit many times.
  const hasPassedSince = ({ name, endedAt, workflow, suite }: CommitCheck): boolean =>
    passed.some(
      (later) =>
        later.name === name &&
        (workflow ? later.workflow === workflow : later.suite === suite) &&
        endedAt &&
        (later.startedAt ?? "") > endedAt,
    );
  const current = checks.filter((it) => it.state !== "success" && !hasPassedSince(it));
  const failed = new Map(current.filter(hasVerdict).map((it) => [it.name, failure(commit, it)]));
  const open = unique(
    current.filter((it) => !hasVerdict(it)).map(({ name, state }) => `${name} (${state})`),
  );
  const gaps = [
    ...(open.length > 0 ? [`CI has no verdict at ${commit} from ${listSome(open)}.`] : []),
    ...(newer > 0 ? [`CI has not finished on ${count(newer, "newer commit")}.`] : []),
  ].map((message) => ({ message }));
  return ran([...failed.values()], {
    gaps,
    notes: [`Read ${count(checks.length, "CI result")} of commit ${commit}.`],
  });
}

function failure(commit: string, { name, state, url, workflow }: CommitCheck): Observation {
  return {
    subject: name,
    severity: "error",
    message: `The CI check "${name}"${workflow ? ` of ${workflow}` : ""} did not pass at commit ${commit} (${state}).`,
    evidence: url,
    remedy: "Read its log, fix the cause and push again.",
  };
}
