import { groupBy, unique } from "../../../domain/collections.js";
import { folderOf, nameOf } from "../../../domain/paths.js";
import { remembered } from "../../../repo/history/cache.js";
import { textsAt } from "../../../repo/history/contents.js";
import type { LogCommit } from "../../../repo/history/log.js";
import type { DocHistory } from "../doc-history.js";
import type { Tree } from "../tree.js";
import { traceMoves } from "./moves.js";

/** What stands today where a removed file or folder stood. */
export interface Successors {
  how: "moved" | "replaced" | "split";
  places: string[];
}

const TWINS = [
  /\.[cm]?[jt]sx?$/,
  /\.ya?ml$/,
  /\.(mdx?|markdown|rst|adoc|txt)$/,
  /\.json[c5]?$/,
  /\.gradle(\.kts)?$/,
];
const MOST_PARTS = 30;
/** Another file is a part of the old one if it alone took this share of its lines. */
const LEAST_SHARE = 0.15;

export async function successorsOf(
  paths: readonly string[],
  tree: Tree,
  past: DocHistory,
): Promise<Map<string, Successors>> {
  if (paths.length === 0) return new Map();
  const [moves, { files }, log] = await Promise.all([
    traceMoves(paths, tree, past),
    past.removals(),
    past.log(),
  ]);
  const commitOf = (path: string): LogCommit | undefined => log?.commit(files.get(path) ?? "");
  const parts = await partsOf(
    unique(paths).flatMap((path) => {
      const commit = commitOf(path);
      return commit ? { path, commit } : [];
    }),
    past,
  );
  const found = new Map<string, Successors>();
  for (const path of paths) {
    const moved = moves.get(path) ?? [];
    const kept = parts.get(path)?.filter((part) => tree.has(part)) ?? [];
    const twins = files.has(path) ? twinsOf(path, commitOf(path), tree) : [];
    if (kept.length > 1 && moved.length < 2 && !twins.includes(moved[0] ?? ""))
      found.set(path, { how: "split", places: kept });
    else if (moved.length > 0) found.set(path, { how: "moved", places: moved });
    else if (twins.length > 0) found.set(path, { how: "replaced", places: twins });
  }
  return found;
}

function addedBy(commit: LogCommit | undefined): string[] {
  return commit?.changes.filter(({ status }) => status === "added").map(({ path }) => path) ?? [];
}

/** The file of the same name in a kindred format, or else the one namesake that the removal itself added. Git pairs neither once it is rewritten. */
function twinsOf(path: string, commit: LogCommit | undefined, tree: Tree): string[] {
  const family = TWINS.find((extension) => extension.test(path));
  const stem = family && path.replace(family, "");
  const twins = family
    ? tree
        .filesIn(folderOf(path))
        .filter((file) => family.test(file) && file.replace(family, "") === stem)
    : [];
  if (twins.length > 0) return twins;
  const namesakes = commit?.changes.filter((change) => nameOf(change.path) === nameOf(path)) ?? [];
  const isOnly = namesakes.length === 2 && tree.endingIn(nameOf(path)).length === 1;
  const isTelling = !/^(readme|index|main|mod|lib|skill|package|__init__)\./i.test(nameOf(path));
  return isOnly && isTelling
    ? namesakes.filter((one) => one.status === "added" && tree.has(one.path)).map((one) => one.path)
    : [];
}

/** The new files among which each removal shared out the lines of the old one. */
async function partsOf(
  removed: readonly { path: string; commit: LogCommit }[],
  past: DocHistory,
): Promise<Map<string, string[]>> {
  const asked = new Map<string, { path: string; hash: string; near: string[] }>(
    removed.flatMap(({ path, commit }) => {
      const extension = /\.\w+$/.exec(path)?.[0] ?? "/";
      const alike = addedBy(commit).filter((file) => file.endsWith(extension));
      const near =
        alike.length > MOST_PARTS
          ? alike.filter((file) => file.startsWith(path.slice(0, -extension.length)))
          : alike;
      return near.length < 2 || near.length > MOST_PARTS
        ? []
        : [[`${commit.hash}^:${path}`, { path, hash: commit.hash, near }] as const];
    }),
  );
  const answers = await past.ask("Where files were moved to", () =>
    remembered(past, { name: "parts" }, [...asked.keys()], async (open) => {
      const names = open.flatMap((old) => [
        old,
        ...(asked.get(old)?.near.map((file) => `${asked.get(old)?.hash}:${file}`) ?? []),
      ]);
      const texts = await textsAt(past, names);
      return open.map((old) => {
        const { hash, near = [] } = asked.get(old) ?? {};
        return [
          old,
          sharers(
            texts.get(old) ?? "",
            near.map((file) => [file, texts.get(`${hash}:${file}`) ?? ""]),
          ),
        ] as const;
      });
    }),
  );
  return new Map([...asked].map(([old, { path }]) => [path, answers?.get(old) ?? []]));
}

function sharers(old: string, added: readonly (readonly [string, string])[]): string[] {
  const linesOf = (text: string): Set<string> =>
    new Set(
      text
        .split("\n")
        .map((line) => line.trim())
        .filter((line) => line.length > 12),
    );
  const files = added.map(([file, text]) => ({ file, lines: linesOf(text) }));
  const lines = [...linesOf(old)];
  const takers = lines
    .map((line) => files.filter((one) => one.lines.has(line)))
    .filter((all) => all.length === 1);
  const shares = [...groupBy(takers.flat(), ({ file }) => file)];
  return shares
    .filter(([, taken]) => taken.length >= Math.max(3, lines.length * LEAST_SHARE))
    .map(([file]) => file);
}
