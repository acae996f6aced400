import { posix } from "node:path";
import { groupBy, memoize, unique } from "../../../domain/collections.js";
import { nameOf } from "../../../domain/paths.js";
import { remembered } from "../../../repo/history/cache.js";
import { textsAt } from "../../../repo/history/contents.js";
import type { Change, LogCommit } from "../../../repo/history/log.js";
import { renamesIn } from "../../../repo/history/renames.js";
import type { DocHistory } from "../doc-history.js";
import type { Tree } from "../tree.js";
import { traceMoves } from "./moves.js";

/** What stands today where a removed file or folder stood. */
export interface Successors {
  how: "moved" | "replaced" | "split";
  places: string[];
}

const TWINS = [
  "js mjs cjs jsx ts mts cts tsx",
  "yml yaml",
  "md mdx markdown rst adoc txt",
  "json jsonc json5",
  "gradle gradle.kts",
].map((family) => family.split(" ").map((extension) => `.${extension}`));
const WHAT = "Where files were moved to";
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
  const changesIn = memoize((hash: string) => {
    const commit = log?.commit(hash);
    return commit && indexed(commit);
  });
  const commitOf = (path: string): Changes | undefined => changesIn(files.get(path) ?? "");
  const hashes = unique(paths.flatMap((path) => files.get(path) ?? []));
  const renames = await past.ask(WHAT, () => renamesIn(past, hashes, { copies: true }));
  const whole = new Set(
    [...(renames?.byCommit.values() ?? [])]
      .flat()
      .flatMap(({ from, isExact }) => (isExact ? from : [])),
  );
  const rewritten = unique(paths).flatMap((path) => {
    const commit = whole.has(path) ? undefined : commitOf(path);
    return commit ? { path, commit } : [];
  });
  const parts = await partsOf(rewritten, past);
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

/** What a commit did, indexed once however many files it removed. */
interface Changes {
  hash: string;
  named: (name: string) => Change[];
  added: (extension: string) => string[];
}

function indexed(commit: LogCommit): Changes {
  const { hash, changes } = commit;
  const byName = groupBy(changes, ({ path }) => nameOf(path));
  const added = changes.filter(({ status }) => status === "added").map(({ path }) => path);
  const byExtension = groupBy(added, (path) => posix.extname(path));
  return {
    hash,
    named: (name) => byName.get(name) ?? [],
    added: (extension) => byExtension.get(extension) ?? [],
  };
}

export function inKindredFormats(path: string, tree: Tree): string[] {
  const extension = /(\.gradle)?\.\w+$/.exec(path)?.[0] ?? "";
  const family = TWINS.find((one) => one.includes(extension)) ?? [];
  return family
    .map((other) => path.slice(0, -extension.length) + other)
    .filter((twin) => tree.has(twin));
}

/** The file of the same name in a kindred format, or else the one namesake that the removal itself added. Git pairs neither once it is rewritten. */
function twinsOf(path: string, commit: Changes | undefined, tree: Tree): string[] {
  const twins = inKindredFormats(path, tree);
  if (twins.length > 0) return twins;
  const namesakes = commit?.named(nameOf(path)) ?? [];
  const isOnly = namesakes.length === 2 && tree.endingIn(nameOf(path)).length === 1;
  const isTelling = !/^(readme|index|main|mod|lib|skill|package|__init__)\./i.test(nameOf(path));
  return isOnly && isTelling
    ? namesakes.filter((one) => one.status === "added" && tree.has(one.path)).map((one) => one.path)
    : [];
}

/** The new files among which each removal shared out the lines of the old one. */
async function partsOf(
  removed: readonly { path: string; commit: Changes }[],
  past: DocHistory,
): Promise<Map<string, string[]>> {
  const asked = new Map<string, { path: string; hash: string; near: string[] }>(
    removed.flatMap(({ path, commit }) => {
      const extension = posix.extname(path);
      const alike = commit.added(extension);
      const near =
        alike.length > MOST_PARTS
          ? alike.filter((file) => file.startsWith(path.slice(0, -extension.length)))
          : alike;
      return near.length < 2 || near.length > MOST_PARTS
        ? []
        : [[`${commit.hash}^:${path}`, { path, hash: commit.hash, near }] as const];
    }),
  );
  const answers = await past.ask(WHAT, () =>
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
