import { posix } from "node:path";
import { groupBy, once, unique } from "../../../domain/collections.js";
import { type Rename, renamesIn } from "../../../repo/history/renames.js";
import type { DocHistory } from "../doc-history.js";
import { foldersAbove, nameOf } from "../../../domain/paths.js";
import { languageOf } from "../../../repo/languages.js";
import { isUnder, type Tree } from "../tree.js";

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
      const moved = toSources(found?.byCommit.get(commit) ?? []);
      known.set(commit, withFolders(moved, removedBy().get(commit) ?? [], tree));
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

/** Git may pair `a.rst` with a build's copy of its successor, `b.rst.txt`, when the commit has `b.rst` too. */
function toSources(moved: readonly Rename[]): Rename[] {
  const byName = groupBy(moved, ({ to }) => nameOf(to));
  return moved.map((one) => {
    const [source, another] = byName.get(posix.parse(one.to).name) ?? [];
    const keepsFormat = ({ to }: Rename): boolean => posix.extname(to) === posix.extname(one.from);
    const isMeant = source && !another && keepsFormat(source) && !keepsFormat(one);
    return isMeant ? { ...one, to: source.to } : one;
  });
}

/** Adds the folders that moved: those of which at least half the files went to one folder, and kept their place inside. Where most of its code went elsewhere, it has both places. */
function withFolders(moved: readonly Rename[], gone: readonly string[], tree: Tree): Renames {
  const bySource = [...groupBy(moved, ({ from }) => from)];
  const renames = new Map(bySource.map(([from, group]) => [from, group.map(({ to }) => to)]));
  if (renames.size === 0) return renames;
  const all = new Map(renames);
  const members = gone.flatMap((file) => foldersAbove(file).map((folder) => ({ folder, file })));
  for (const [folder, group] of groupBy(members, (member) => member.folder)) {
    const places = group.flatMap(({ file }) => {
      const inside = file.slice(folder.length);
      const moved = (renames.get(file) ?? []).filter((place) => place.endsWith(inside));
      const step = /^\/[^/]+\//.exec(inside)?.[0] ?? "/\0";
      // `site/docs/old/docs/a.md` to `site/docs/a.md` is no move of `old` to `site`.
      return moved
        .map((place) => posix.normalize(place.slice(0, -inside.length)))
        .filter((place) => !folder.startsWith(place + step))
        .map((place) => ({ place, file }));
    });
    const shares = [...groupBy(places, ({ place }) => place)];
    const most = shares
      .filter(
        ([place, { length }]) =>
          length * 2 >= group.length && !isMerged(folder, place, length, tree),
      )
      .map(([place]) => place);
    if (all.has(folder) || most.length === 0) continue;
    // Assets may outnumber the code that a page means by the folder.
    const code = group.filter(({ file }) => languageOf(file)).length;
    const others = shares.flatMap(([place, took]) =>
      took.filter(({ file }) => languageOf(file)).length * 2 > code &&
      !most.some((one) => isUnder(place, one))
        ? place
        : [],
    );
    all.set(folder, unique([...most, ...others]));
  }
  return all;
}

/** Its last file or two joined a larger folder of another name, which does not stand for it. */
function isMerged(folder: string, place: string, files: number, tree: Tree): boolean {
  return files <= 2 && nameOf(place) !== nameOf(folder) && tree.filesIn(place).length > files * 2;
}
