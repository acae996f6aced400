import { type Age, cutoff } from "../../domain/age.js";
import { newestCommits } from "../../repo/history/commits.js";
import type { HistoryContext } from "../../repo/history/context.js";
import type { Log, LogCommit } from "../../repo/history/log.js";
import { languageOf } from "../../repo/languages.js";

const NEW = { commits: 10, files: 50 };
const LATER_COMMITS = 10;

/** Such a project has no history or habits to go by, so what its files say is taken as it stands. */
export async function isSmallAndNew(context: HistoryContext): Promise<boolean> {
  const { repo } = context;
  if ((await repo.files()).length >= NEW.files) return false;
  const history = await repo.history();
  if (history !== "full") return history === "none";
  return (await newestCommits(context, NEW.commits)).length < NEW.commits;
}

/** Tells whether work on the code went on after a commit landed: ten commits, the last of them over `age` later. */
export function workAfter({ commits }: Log, age: Age): (commit: LogCommit) => boolean {
  const work: LogCommit[] = [];
  for (const commit of commits) {
    if (!commit.isMerge && commit.paths.some(languageOf)) work.push(commit);
    if (work.length === LATER_COMMITS) break;
  }
  const [first, last] = [work[LATER_COMMITS - 1], work[0]];
  if (!first || !last) return () => false;
  const limit = cutoff(last.landed.authored, age);
  return ({ landed }) => first.landed.rank < landed.rank && landed.authored < limit;
}
