import { posix } from "node:path";
import { groupBy, unique } from "../../domain/collections.js";
import { splitNul } from "../../repo/git.js";
import { localOnly, pastTexts } from "../../repo/past.js";
import { UNCOMMITTED } from "../../repo/removals.js";
import {
  detached,
  linesRemovedBetween,
  linesRemovedIn,
  linesRemovedSinceHead,
  type OnRemovedLine,
  type Search,
} from "../../repo/removed-lines.js";
import { checkpoints, SINGLE_STEPS } from "./checkpoints.js";
import { DEFINING_FILES, type Definition, definitionReader, NOT_DEFINING } from "./definitions.js";
import type { Past } from "./past.js";

/** A definition that a file once had. It may have been changed or moved, not removed. */
export interface Loss extends Definition {
  path: string;
  commit: string;
  /** The line that defined it. */
  source: string;
}

const WHAT = "Removed functions, classes, variables, scripts and targets";

/** Each name's losses, newest first. `commit` is the checkpoint that first lacks it. */
export async function findLosses(past: Past): Promise<Map<string, Loss[]>> {
  const between = (commits: readonly string[]): Promise<Loss[]> =>
    lossesFrom(past, (search) => linesRemovedBetween(past.repo, commits, search));
  // This is the longest wait, so it is read in parts, and the first needs no list of all commits.
  const older = past.mainline().then((commits) => checkpoints(commits).slice(SINGLE_STEPS));
  const parts = await Promise.all([
    lossesFrom(past, (search) => linesRemovedSinceHead(past.repo, search)),
    past.firstParents(SINGLE_STEPS + 1).then(between),
    older.then((commits) => between(commits.slice(0, (commits.length >> 1) + 1))),
    older.then((commits) => between(commits.slice(commits.length >> 1))),
  ]);
  return groupBy(parts.flat(), ({ name }) => name);
}

/** Narrows each loss from its checkpoint to the very commit. */
export async function pinpoint(past: Past, losses: readonly Loss[]): Promise<Map<Loss, Loss>> {
  const commits = checkpoints(await past.mainline());
  const exact = new Map<Loss, Loss>();
  for (const [commit, group] of groupBy(new Set(losses), (loss) => loss.commit)) {
    if (commit === UNCOMMITTED) {
      for (const loss of group) exact.set(loss, loss);
      continue;
    }
    const range = `${commits[commits.indexOf(commit) + 1]}..${commit}`;
    const first = await lastLosses(
      past,
      range,
      group,
      group.map(({ path }) => path),
    );
    // A definition may have gone to another file before it went for good.
    const heirs = await filesNaming(
      past,
      first.filter((loss) => loss.commit !== commit),
    );
    const last = heirs.length > 0 ? await lastLosses(past, range, first, heirs) : first;
    group.forEach((loss, index) => exact.set(loss, last[index] ?? loss));
  }
  return exact;
}

/** The newest loss of each definition within `range`, in files named like one of `paths`. */
async function lastLosses(
  past: Past,
  range: string,
  losses: readonly Loss[],
  paths: readonly string[],
): Promise<Loss[]> {
  const names = unique(paths.map((path) => posix.basename(path).replace(/[*?[\\]/g, "\\$&")));
  const pathspecs = [...names.map((name) => `:(glob)**/${name}`), ...NOT_DEFINING];
  const found = await lossesFrom(past, (search) =>
    linesRemovedIn(past.repo, range, { ...search, pathspecs }),
  );
  const keyOf = ({ kind, name, path }: Loss): string =>
    kind === "script" || kind === "target" ? `${kind} ${name} ${path}` : `${kind} ${name}`;
  const byKey = groupBy(found, keyOf);
  return losses.map((loss) => byKey.get(keyOf(loss))?.[0] ?? loss);
}

/** The files that still held each identifier after its loss. */
async function filesNaming(past: Past, losses: readonly Loss[]): Promise<string[]> {
  const identifiers = losses.filter(({ kind }) => kind === "symbol" || kind === "variable");
  const files: string[] = [];
  for (const [commit, group] of groupBy(identifiers, (loss) => loss.commit)) {
    const grep = ["grep", "-lzwF", "-f", "-", commit, "--", ...DEFINING_FILES, ...NOT_DEFINING];
    const options = {
      ...localOnly(past.signal, group.map(({ name }) => name).join("\n")),
      ok: [0, 1],
    };
    const output = await past.ask(WHAT, () => past.repo.git(grep, options));
    files.push(...splitNul(output ?? "").map((entry) => entry.slice(commit.length + 1)));
  }
  return files;
}

/** The text of each loss's file just before it. */
export async function textsBefore(
  past: Past,
  losses: Iterable<Loss>,
): Promise<(loss: Loss) => string> {
  const nameOf = ({ commit, path }: Loss): string =>
    `${commit === UNCOMMITTED ? "HEAD" : `${commit}^`}:${path}`;
  const texts = await past.ask(WHAT, () =>
    pastTexts(past.repo, [...losses].map(nameOf), past.signal),
  );
  return (loss) => texts?.get(nameOf(loss)) ?? "";
}

/** The first loss of each definition from each file, among the lines that `read` reports. */
async function lossesFrom(past: Past, read: (search: Search) => Promise<void>): Promise<Loss[]> {
  const losses = new Map<string, Loss>();
  let file = { path: "", read: definitionReader("") };
  const onLine: OnRemovedLine = (line, path, commit) => {
    if (path !== file.path) file = { path, read: definitionReader(path) };
    const definitions = file.read(line);
    if (definitions.length === 0) return;
    for (const { kind, name } of definitions) {
      const key = `${kind} ${name} ${path}`;
      if (losses.has(key)) continue;
      const source = detached(line.trim().slice(0, 200));
      losses.set(key, { kind, name: detached(name), path, commit, source });
    }
  };
  const pathspecs = [...DEFINING_FILES, ...NOT_DEFINING];
  await past.ask(WHAT, () => read({ pathspecs, onLine, signal: past.signal }));
  return [...losses.values()];
}
