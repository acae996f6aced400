import { nameOf } from "../../domain/paths.js";
import { textsAt } from "../../repo/history/contents.js";
import { type HistoryContext, UNCOMMITTED } from "../../repo/history/context.js";
import { renamesIn } from "../../repo/history/renames.js";
import { versionsOf } from "../../repo/history/versions.js";

/** The recorded counts under the names that their files have now. `present` are the files that have findings. */
export async function followMoves(
  context: HistoryContext,
  recorded: ReadonlyMap<string, number>,
  present: readonly string[],
): Promise<Map<string, number>> {
  const counts = new Map(recorded);
  const gone = new Set([...recorded.keys()].filter((path) => !context.repo.kindOf(path)));
  const unlisted = present.filter((path) => !recorded.has(path));
  if (gone.size === 0 || unlisted.length === 0) return counts;
  const history = await context.repo.history();
  const former = history === "none" ? undefined : await formerNames(context, unlisted, [...gone]);
  for (const path of unlisted) {
    // Without history, a file that kept its name is the best evidence of a move.
    const namesakes =
      history === "full" ? [] : [...gone].filter((old) => nameOf(old) === nameOf(path));
    const names = [...(former?.get(path) ?? []), ...(namesakes.length === 1 ? namesakes : [])];
    const old = names.find((name) => gone.has(name));
    if (old === undefined) continue;
    counts.set(path, counts.get(old) ?? 0);
    counts.delete(old);
    gone.delete(old);
  }
  return counts;
}

async function formerNames(
  context: HistoryContext,
  paths: readonly string[],
  gone: readonly string[],
): Promise<Map<string, string[]>> {
  const { repo } = context;
  const staged = (await renamesIn(context, [UNCOMMITTED])).byCommit.get(UNCOMMITTED) ?? [];
  const tracked = await repo.tracked();
  // Git pairs nothing with an untracked file.
  const deleted = await textsAt(
    context,
    gone.map((path) => `HEAD:${path}`),
  );
  const nameAtHead = (path: string): string => {
    if (tracked.has(path)) return staged.find(({ to }) => to === path)?.from ?? path;
    const text = repo.text(path);
    const twin =
      [...deleted.keys()].find((name) => deleted.get(name) === text) ??
      [...deleted.keys()].find((name) => nameOf(name.slice("HEAD:".length)) === nameOf(path));
    return twin?.slice("HEAD:".length) ?? path;
  };
  const atHead = new Map(paths.map((path) => [path, nameAtHead(path)]));
  const versions = await versionsOf(context, [...atHead.values()]);
  return new Map(
    [...atHead].map(([path, name]) => [
      path,
      [name, ...(versions.get(name) ?? []).map((it) => it.path)],
    ]),
  );
}
