import { groupBy, unique } from "../../domain/collections.js";
import { changesOver, type Step, UNCOMMITTED } from "../../repo/changes.js";
import { pastTexts } from "../../repo/past.js";
import { namedLike } from "../../repo/pathspecs.js";
import { detached, linesRemovedIn, type OnRemovedLine } from "../../repo/removed-lines.js";
import { checkpoints } from "./checkpoints.js";
import { definitionReader, mayDefine, NOT_DEFINING } from "./definitions.js";
import type { Loss } from "./lost-definitions.js";
import { LOST_DEFINITIONS, type DocHistory } from "./doc-history.js";
import { WordSet } from "./word-set.js";

/** Narrows each loss from its checkpoint to the very commit. */
export async function pinpoint(
  past: DocHistory,
  losses: readonly Loss[],
): Promise<Map<Loss, Loss>> {
  const commits = checkpoints(await past.mainline());
  const exact = new Map<Loss, Loss>();
  for (const [commit, group] of groupBy(new Set(losses), (loss) => loss.commit)) {
    if (commit === UNCOMMITTED) {
      for (const loss of group) exact.set(loss, loss);
      continue;
    }
    const range = `${commits[commits.indexOf(commit) + 1]}..${commit}`;
    const paths = group.map(({ path }) => path);
    const first = await lastLosses(past, range, group, paths);
    // A definition may have gone to another file before it went for good.
    const heirs = (await filesNaming(past, first, commit)).filter((path) => !paths.includes(path));
    const last =
      heirs.length > 0 ? await lastLosses(past, range, first, [...paths, ...heirs]) : first;
    group.forEach((loss, index) => exact.set(loss, last[index] ?? loss));
  }
  return exact;
}

/** The newest loss of each definition within `range`, in files named like one of `paths`. */
async function lastLosses(
  past: DocHistory,
  range: string,
  losses: readonly Loss[],
  paths: readonly string[],
): Promise<Loss[]> {
  const found = await lossesIn(past, range, [...namedLike(paths), ...NOT_DEFINING]);
  const keyOf = ({ kind, name, path }: Loss): string =>
    kind === "script" || kind === "target" ? `${kind} ${name} ${path}` : `${kind} ${name}`;
  const byKey = groupBy(found, keyOf);
  return losses.map((loss) => byKey.get(keyOf(loss))?.[0] ?? loss);
}

/** The files that held one of the identifiers after a loss, and changed between it and `checkpoint`. */
async function filesNaming(
  past: DocHistory,
  losses: readonly Loss[],
  checkpoint: string,
): Promise<string[]> {
  const identifiers = losses.filter(
    ({ kind, commit }) => commit !== checkpoint && (kind === "symbol" || kind === "variable"),
  );
  const steps = unique(identifiers.map(({ commit }) => commit)).map((commit): Step => [
    checkpoint,
    commit,
  ]);
  const changes = await past.ask(LOST_DEFINITIONS, () =>
    changesOver(past.repo, steps, mayDefine, past.signal),
  );
  const versions = new Map<string, { path: string; blob: string }>();
  for (const { path, before: blob } of changes ?? []) {
    if (blob !== undefined) versions.set(`${blob} ${path}`, { path, blob });
  }
  const names = new WordSet(identifiers.map(({ name }) => name));
  const files = new Set<string>();
  await past.eachVersion([...versions.values()], (bytes, { path }) => {
    if (!files.has(path) && names.findIn(bytes).length > 0) files.add(path);
  });
  return [...files];
}

/** The text of each loss's file just before it. */
export async function textsBefore(
  past: DocHistory,
  losses: Iterable<Loss>,
): Promise<(loss: Loss) => string> {
  const nameOf = ({ commit, path }: Loss): string =>
    `${commit === UNCOMMITTED ? "HEAD" : `${commit}^`}:${path}`;
  const texts = await past.ask(LOST_DEFINITIONS, () =>
    pastTexts(past.repo, [...losses].map(nameOf), past.signal),
  );
  return (loss) => texts?.get(nameOf(loss)) ?? "";
}

/** The first loss of each definition from each file, among the lines that `range` removed. */
async function lossesIn(
  past: DocHistory,
  range: string,
  pathspecs: readonly string[],
): Promise<Loss[]> {
  const losses = new Map<string, Loss>();
  let file = { path: "", read: definitionReader("") };
  const onLine: OnRemovedLine = (line, path, commit) => {
    if (path !== file.path) file = { path, read: definitionReader(path) };
    for (const { kind, name } of file.read(line)) {
      const key = `${kind} ${name} ${path}`;
      if (losses.has(key)) continue;
      const source = detached(line.trim().slice(0, 200));
      losses.set(key, { kind, name: detached(name), path, commit, source });
    }
  };
  const search = { pathspecs, onLine, signal: past.signal };
  await past.ask(LOST_DEFINITIONS, () => linesRemovedIn(past.repo, range, search));
  return [...losses.values()];
}
