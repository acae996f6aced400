import { posix } from "node:path";
import { groupBy, once, unique } from "../../../domain/collections.js";
import { type Rename, renamesIn } from "../../../repo/history/renames.js";
import type { DocHistory } from "../doc-history.js";
import { foldersAbove } from "../../../domain/paths.js";
import { type Tree } from "../tree.js";

/** The places to which one commit moved or copied each file. */
type Renames = Map<string, string[]>;

const WHAT = "Where files were moved to";
const MOST_MOVES = 10;

/** Where each removed file or folder is today, through any number of moves. One that was copied has several places. */
export async function traceMoves(
  paths: readonly string[],
  tree: Tree,
  past: DocHistory,
): Promise<Map<string, string[]>> {
  const { commits, files } = await past.removals();
  const removedBy = once(() => groupBy(files.keys(), (file) => files.get(file)));
  const known = new Map<string, Renames>();
  const arrived: { origin: string; path: string }[] = [];
  let trails = unique(paths).map((path) => ({ origin: path, path }));
  for (let moves = 0; moves < MOST_MOVES && trails.length > 0; moves++) {
    const unread = unique(trails.flatMap(({ path }) => commits.get(path) ?? [])).filter(
      (commit) => !known.has(commit),
    );
    const found = await past.ask(WHAT, () => renamesIn(past, unread, { copies: true }));
    if (found?.isComplete === false) past.lacks(WHAT);
    for (const commit of unread) {
      known.set(
        commit,
        withFolders(found?.byCommit.get(commit) ?? [], removedBy().get(commit) ?? []),
      );
    }
    const next = trails.flatMap(({ origin, path }) => {
      const places = known.get(commits.get(path) ?? "")?.get(path) ?? [];
      return places.map((place) => ({ origin, path: place }));
    });
    arrived.push(...next.filter(({ path }) => tree.has(path)));
    trails = next.filter(({ path }) => !tree.has(path));
  }
  const byOrigin = [...groupBy(arrived, ({ origin }) => origin)];
  return new Map(byOrigin.map(([origin, ends]) => [origin, unique(ends.map(({ path }) => path))]));
}

/** Adds the folders that moved: those of which at least half the files kept their place inside. */
function withFolders(moved: readonly Rename[], gone: readonly string[]): Renames {
  const bySource = [...groupBy(moved, ({ from }) => from)];
  const renames = new Map(bySource.map(([from, group]) => [from, group.map(({ to }) => to)]));
  if (renames.size === 0) return renames;
  const all = new Map(renames);
  const members = gone.flatMap((file) => foldersAbove(file).map((folder) => ({ folder, file })));
  for (const [folder, group] of groupBy(members, (member) => member.folder)) {
    const places = group.flatMap(({ file }) => {
      const inside = file.slice(folder.length);
      const moved = (renames.get(file) ?? []).filter((place) => place.endsWith(inside));
      return moved.map((place) => posix.normalize(place.slice(0, -inside.length)));
    });
    if (!all.has(folder) && places.length * 2 >= group.length) all.set(folder, unique(places));
  }
  return all;
}
