import type { Repo } from "../repo.js";

const MOST_MOVES = 200;

/**
 * The newest commit of HEAD's line that was made by `time`. An earlier answer, `known`, holds while
 * HEAD has moved only by commits made here, whatever their dates. Undefined before the first commit.
 */
export async function headAt(
  repo: Repo,
  time: number,
  known?: string,
): Promise<string | undefined> {
  const { head } = await repo.tip();
  if (head === "") return undefined;
  if (head === known || (known && (await hasOnlyCommittedSince(repo, known)))) return known;
  const line = ["rev-list", "--first-parent", "--max-count=1"];
  const made = await repo.git([...line, `--min-age=${Math.floor(time / 1000)}`, head, "--"]);
  return made.trim() || (await repo.git([...line, "--max-parents=0", head, "--"])).trim();
}

async function hasOnlyCommittedSince(repo: Repo, commit: string): Promise<boolean> {
  const moves = ["log", "--walk-reflogs", `--max-count=${MOST_MOVES}`, "--format=%H %gs", "HEAD"];
  const first = (await repo.git([...moves, "--"], { ok: [0, 128] }))
    .split("\n")
    .find((move) => move.startsWith(commit) || !/^\w+ commit(?: \(amend\))?:/.test(move));
  return first?.startsWith(commit) === true;
}
