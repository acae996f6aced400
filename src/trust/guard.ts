import { lstatSync } from "node:fs";
import { basename, join } from "node:path";
import { unique } from "../domain/collections.js";
import { listSome } from "../domain/text.js";
import { splitNul } from "../repo/git.js";
import type { Repo } from "../repo/repo.js";
import type { Boundary } from "./boundary.js";
import { approvalsFile } from "./protected.js";
import { refusedWrite } from "./refused-write.js";
import { hasSandbox, sandboxFor } from "./sandbox.js";
import { newKeptFolder, Watch } from "./watch.js";

export interface GuardOptions {
  repo: Repo;
  boundary: Boundary;
  stateFolder: string;
  env: NodeJS.ProcessEnv;
  /** False where a person may be editing meanwhile, as under the hook and the daemon. */
  restore: boolean;
  /** The command runs in a copy, so the whole repository can be read-only. */
  elsewhere?: boolean;
}

export interface Guarded<T> {
  value: T;
  /** How the command crossed the boundary, and what was done about it. */
  violation?: string;
  /** Other tracked files that changed while it ran. */
  sideEffects: string[];
}

/** Runs a command with the protected files kept as they are, by the kernel where it can and by comparison where not. */
export async function guarded<T extends { stdout: string; stderr: string }>(
  options: GuardOptions,
  run: (sandbox: string[]) => Promise<T>,
): Promise<Guarded<T>> {
  const { repo, env, elsewhere } = options;
  const paths = guardedPaths(options);
  const readOnly = elsewhere ? [...paths, repo.root] : paths;
  const sealed = hasSandbox(env);
  const endWatch = watchProtected(options);
  const before = await modifiedFiles(repo);
  // A command in the copy commits there, so a commit here is a person's.
  const committed = elsewhere && !sealed ? await watchCommits(repo) : undefined;
  let value: T;
  let violation: string | undefined;
  try {
    value = await run(sealed ? sandboxFor(readOnly, repo.root) : []);
  } finally {
    violation = endWatch(await committed?.());
  }
  if (sealed)
    violation ??= await refusedWrite(
      `${value.stderr}\n${value.stdout}`,
      repo,
      elsewhere ? undefined : paths,
    );
  const after = await modifiedFiles(repo);
  const sideEffects = unique([...before.keys(), ...after.keys()]).filter(
    (path) => before.get(path) !== after.get(path) && !paths.includes(join(repo.root, path)),
  );
  return { value, violation, sideEffects };
}

function guardedPaths({ repo, boundary, stateFolder }: GuardOptions): string[] {
  const inTree = boundary.paths.map((path) => join(repo.root, path));
  return [...inTree, ...boundary.gitPaths, approvalsFile(stateFolder)];
}

/** Starts to watch the protected files. The function that it gives deals with any change, and describes it. */
export function watchProtected(
  options: GuardOptions,
): (committed?: string[]) => string | undefined {
  const watch = new Watch(guardedPaths(options), options.elsewhere ? options.repo.root : undefined);
  const sealed = hasSandbox(options.env);
  return (committed = []) => {
    // What the kernel kept from the command can only have been changed by someone else.
    const changed = watch.changed().filter((path) => !(sealed && watch.isSealed(path)));
    return changed.length > 0 ? settle(changed, committed, watch, options) : undefined;
  };
}

/** The function that it gives lists the files that commits have changed since, as absolute paths. */
async function watchCommits(repo: Repo): Promise<() => Promise<string[]>> {
  // There may be no commit, or the command may have broken git's settings.
  const ask = (...args: string[]): Promise<string> => repo.git(args).catch(() => "");
  const head = (await ask("rev-parse", "--verify", "HEAD")).trim();
  return async () => {
    const names =
      head && (await ask("diff-tree", "-r", "-z", "--name-only", "--relative", head, "HEAD"));
    return splitNul(names).map((path) => join(repo.root, path));
  };
}

function settle(
  changed: string[],
  committed: string[],
  watch: Watch,
  { repo, stateFolder, restore }: GuardOptions,
): string {
  const shown = (path: string): string => repo.inside(path) ?? basename(path);
  const what = `Protected files changed while the command ran: ${listSome(changed.map(shown))}.`;
  const undone = restore ? changed.filter((path) => !committed.includes(path)) : [];
  if (undone.length === 0)
    return `${what} They were left as they are, since the change may be your own.`;
  const kept = newKeptFolder(stateFolder);
  for (const path of undone) watch.keep(path, join(kept, shown(path)));
  for (const path of undone) watch.restore(path, repo.root);
  const which = undone.length < changed.length ? "Those not committed" : "They";
  return `${what} ${which} were put back. In case the change was your own, it is kept in ${kept}`;
}

/** The tracked files that differ from HEAD, each with a stamp that changes when it is written. */
async function modifiedFiles(repo: Repo): Promise<Map<string, string>> {
  if (!repo.isGit) return new Map();
  const entries = splitNul(await repo.git(["status", "--porcelain", "-z", "-uno", "--no-renames"]));
  return new Map(
    entries.map((entry) => {
      const path = entry.slice(3);
      const stats = repo.kindOf(path) && lstatSync(join(repo.root, path));
      return [
        path,
        `${entry.slice(0, 2)} ${stats ? `${stats.size} ${stats.mtimeMs} ${stats.mode}` : ""}`,
      ];
    }),
  );
}
