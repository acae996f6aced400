import { nameOf } from "../../domain/paths.js";
import { unlessGitFails } from "../../repo/git.js";
import { MISSING_HISTORY } from "../../repo/history.js";
import type { HistoryContext } from "../../repo/history/context.js";
import type { RuleCounts } from "../../trust/counts.js";
import { type FormerName, formerNames, PENDING } from "./former-names.js";
import { readOwners } from "./owners.js";

const LACKING = {
  ...MISSING_HISTORY,
  full: { cause: "this clone lacks old files", remedy: "Clone without `--filter`." },
};

export interface Followed {
  /** The recorded counts, under the names that their files have now. */
  files: Map<string, number>;
  /** The present name of each recorded file that has moved. */
  moves: Map<string, string>;
  /** Set where a file with no count may have been moved: why that cannot be told, and what to do. */
  missingHistory?: string;
}

/** `today` has the findings of each file. History is read only for a file that is over its count. */
export async function followMoves(
  context: HistoryContext,
  counts: RuleCounts,
  today: ReadonlyMap<string, readonly unknown[]>,
): Promise<Followed> {
  const { repo } = context;
  const recorded = counts.files;
  const over = [...today]
    .filter(([path, { length }]) => length > (recorded.get(path) ?? 0))
    .map(([path]) => path);
  if (recorded.size === 0 || over.length === 0)
    return { files: new Map(recorded), moves: new Map() };
  const history = await repo.history();
  const { moves, untraced } =
    history === "none"
      ? { moves: new Map<string, string>(), untraced: over }
      : await traceMoves(context, counts, over, today);

  const unexplained = untraced.filter((path) => {
    if (recorded.has(path) && !moves.has(path)) return false;
    // Without history, a file that kept its name is the best evidence of a move.
    const [old, ...others] = [...recorded.keys()].filter(
      (it) => nameOf(it) === nameOf(path) && !moves.has(it) && !repo.kindOf(it),
    );
    if (old === undefined || others.length > 0) return true;
    moves.set(old, path);
    return false;
  });
  const files = new Map([...recorded].filter(([path]) => !moves.has(path)));
  for (const [from, to] of moves) files.set(to, recorded.get(from) ?? 0);
  const { cause, remedy } = LACKING[history];
  return { files, moves, ...(unexplained.length > 0 && { missingHistory: `${cause}. ${remedy}` }) };
}

/** Today's name for each recorded one that history shows to have moved, and the files whose history is cut short. */
async function traceMoves(
  context: HistoryContext,
  counts: RuleCounts,
  over: readonly string[],
  today: ReadonlyMap<string, unknown>,
): Promise<{ moves: Map<string, string>; untraced: string[] }> {
  const moves = new Map<string, string>();
  const moved = new Set<string>();
  const cut = new Set<string>();
  const isGone = ({ path }: FormerName): boolean => !context.repo.kindOf(path);
  const { isOwner, writtenAt = PENDING } =
    (await unlessGitFails(readOwners(context, counts))) ?? {};
  for (let paths = over; paths.length > 0;) {
    const pasts = await formerNames(context, paths, counts.files, writtenAt);
    const claims = [...pasts].flatMap(([to, { names, isCut }]) => {
      if (isCut) cut.add(to);
      return names
        .filter(({ path }) => path !== to && counts.files.has(path))
        .map((name) => ({ ...name, to }));
    });
    if (!isOwner) for (const { to } of claims) cut.add(to);
    const owned = isOwner ? claims.filter(isOwner) : [];
    const unlisted = claims.filter(({ to }) => !counts.files.has(to));
    const displaced: string[] = [];
    // A count whose file is gone is of use to no other, even where history cannot show whose it was.
    for (const { path, to } of [...owned, ...unlisted.filter(isGone)]) {
      if (moves.has(path) || moved.has(to)) continue;
      moves.set(path, to);
      moved.add(to);
      displaced.push(path);
    }
    // The file that now has such a name may have brought a count of its own.
    paths = displaced.filter((path) => today.has(path) && !moved.has(path));
  }
  return { moves, untraced: [...cut].filter((path) => !moved.has(path)) };
}
