import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import type { CheckContext } from "../checks/check.js";
import { InputError, messageOf } from "../domain/errors.js";
import { type Harness, HARNESS_PLACES } from "../domain/harness.js";
import type { BoundRule, Problem, Rule } from "../domain/rule.js";
import { readableText } from "../domain/text.js";
import { refuseOversize } from "../harness/limits.js";
import { openRepo, type Repo } from "../repo/repo.js";
import { bind } from "../runners/bind.js";
import { readCache, writeCache } from "../state/cache.js";
import { digest, stateFolder } from "../state/home.js";
import { clearAbandonedScratch } from "../state/scratch.js";
import { interruptedFixFile } from "../fixes/places.js";

export interface WorkspaceOptions {
  /** A folder in the repository. Default: the current one. */
  directory?: string;
  /** HARNESS.md, where it is in neither of its usual places. Relative to `directory`. */
  harness?: string;
  now?: Date;
  offline?: boolean;
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  /** Reuse the last parse of the same HARNESS.md, for callers that cannot afford to load the parser. */
  cached?: boolean;
  /** Open a HARNESS.md that has no Garbage Collection section, as one with no rules. */
  sectionOptional?: boolean;
}

/** One repository, its rules and the circumstances of this run. */
export interface Workspace extends Omit<CheckContext, "rule"> {
  rules: BoundRule[];
  problems: Problem[];
  /** What the user should be told about opening it. */
  notes: string[];
}

export async function openWorkspace(options: WorkspaceOptions = {}): Promise<Workspace> {
  const { directory = ".", env = process.env } = options;
  const repo = await openRepo(resolve(directory));
  const state = stateFolderOutside(repo, env);
  const notes: string[] = [];
  if (!options.cached) clearAbandonedScratch();
  if (existsSync(interruptedFixFile(state))) {
    notes.push(...(await (await import("../fixes/recover.js")).recoverIfIdle(repo.fresh(), state)));
  }
  const file = options.harness ? namedHarness(options.harness, directory) : findHarness(repo);
  const harness =
    file === undefined
      ? undefined
      : await loadHarness(file, repo, options.cached ? state : undefined);
  if (harness && !harness.hasRuleSection && !options.sectionOptional) throw noSection(harness);
  const nearer = repo.inside(join(realpathSync(directory), "HARNESS.md"));
  if (!options.harness && nearer && nearer !== harness?.path && repo.kindOf(nearer)) {
    notes.push(
      `${nearer} was not read, as it is not at the repository's root. Pass --harness to use it.`,
    );
  }
  const rules = harness?.rules.map((rule) => bind(rule, repo)) ?? [];
  const problems = new Set([
    ...(harness?.problems ?? []),
    ...rules.flatMap(({ rule }) => rule.problems),
  ]);
  return {
    repo,
    harness,
    rules,
    problems: [
      ...new Map([...problems].map((each) => [`${each.line} ${each.message}`, each])).values(),
    ].sort((a, b) => a.line - b.line),
    notes,
    stateFolder: state,
    now: options.now ?? new Date(),
    offline: options.offline === true || /^(1|true)$/i.test(env.HARNESS_GC_OFFLINE ?? ""),
    env,
    signal: options.signal ?? new AbortController().signal,
  };
}

export function contextFor(workspace: Workspace, rule: Rule): CheckContext {
  const { rules, problems, notes, ...context } = workspace;
  return { ...context, rule };
}

// In the work tree, a repository could bring approvals for its own commands.
function stateFolderOutside(repo: Repo, env: NodeJS.ProcessEnv): string {
  const folder = stateFolder(repo.root, env);
  if (!repo.isGit || repo.inside(folder) === undefined) return folder;
  throw new InputError(
    `The state folder, ${folder}, is inside the repository.`,
    "Set HARNESS_GC_HOME to a folder outside it.",
  );
}

function namedHarness(file: string, directory: string): string {
  return [resolve(directory, file), resolve(file)].find(existsSync) ?? resolve(directory, file);
}

function findHarness(repo: Repo): string | undefined {
  const place = HARNESS_PLACES.find((path) => repo.kindOf(path));
  return place && join(repo.root, place);
}

async function loadHarness(
  file: string,
  repo: Repo,
  cacheIn: string | undefined,
): Promise<Harness> {
  const path =
    repo.inside(file) ?? repo.inside(existsSync(file) ? realpathSync(file) : file) ?? file;
  const text = readHarness(file, path);
  const key = digest(`${path}\n${text}`);
  const cached = cacheIn === undefined ? undefined : readCache<Harness>(cacheIn, "harness", key);
  if (cached) return cached;
  const harness = (await import("../harness/parse.js")).parseHarness(text, path);
  if (cacheIn !== undefined) writeCache(cacheIn, "harness", key, harness);
  return harness;
}

function readHarness(file: string, path: string): string {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new Error("it is not a file");
    refuseOversize(stats.size, path);
    return readableText(readFileSync(file));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `${path} cannot be read: ${messageOf(error)}`,
      "Check its name, and that it is a file which you may read.",
    );
  }
}

function noSection({ path, problems }: Harness): InputError {
  const [cause] = problems;
  return new InputError(
    `${path}: There is no Garbage Collection section.${cause ? ` Line ${cause.line}: ${cause.message}` : ""}`,
    'Add a "## Garbage Collection" heading with rules under it. `harness-gc init` prints one to paste.',
  );
}
