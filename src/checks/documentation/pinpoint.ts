import { posix } from "node:path";
import { groupBy, unique } from "../../domain/collections.js";
import { splitNul } from "../../repo/git.js";
import { localOnly, pastTexts } from "../../repo/past.js";
import { UNCOMMITTED } from "../../repo/changes.js";
import { detached, linesRemovedIn, type OnRemovedLine } from "../../repo/removed-lines.js";
import { checkpoints } from "./checkpoints.js";
import { DEFINING_FILES, definitionReader, NOT_DEFINING } from "./definitions.js";
import type { Loss } from "./lost-definitions.js";
import { LOST_DEFINITIONS, type Past } from "./past.js";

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
  const found = await lossesIn(past, range, pathspecs);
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
    const output = await past.ask(LOST_DEFINITIONS, () => past.repo.git(grep, options));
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
  const texts = await past.ask(LOST_DEFINITIONS, () =>
    pastTexts(past.repo, [...losses].map(nameOf), past.signal),
  );
  return (loss) => texts?.get(nameOf(loss)) ?? "";
}

/** The first loss of each definition from each file, among the lines that `range` removed. */
async function lossesIn(past: Past, range: string, pathspecs: readonly string[]): Promise<Loss[]> {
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
