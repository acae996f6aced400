import { copyFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { inScratchFolder } from "../../state/scratch.js";
import { GitError } from "../git.js";
import { remembered } from "./cache.js";
import { gitOptions, type HistoryContext, UNCOMMITTED } from "./context.js";
import { eachField } from "./fields.js";
import { readLog } from "./read-log.js";

export interface Rename {
  from: string;
  to: string;
  /** Its contents did not change. */
  isExact: boolean;
}

export interface Renames {
  byCommit: Map<string, Rename[]>;
  /** False when the clone lacks contents, so that only files moved unchanged were recognised. */
  isComplete: boolean;
}

// Git pairs any two empty files.
const EMPTY_BLOB = /^(e69de29bb2d1d643|473a0f4c3be8a936)/;
const DIFF = ["-z", "--raw", "--no-abbrev", "-l3000", "--diff-filter=RC"];

/** The files that each commit moved. `UNCOMMITTED` may be among them. With `copies`, a file can have several places. */
export async function renamesIn(
  context: HistoryContext,
  hashes: readonly string[],
  { copies = false } = {},
): Promise<Renames> {
  const log = await readLog(context);
  const steps = new Map<string, string>();
  for (const hash of hashes) {
    const commit = log.commit(hash);
    if (commit?.has("deleted") && commit.has("added"))
      steps.set(`${hash} ${commit.parents[0]}`, hash);
  }
  const find = async (similarity: string): Promise<Map<string, Rename[]>> => {
    const flag = (copies ? "-C" : "-M") + similarity;
    const found = await remembered(
      context,
      { name: `renames${flag}` },
      [...steps.keys()],
      (unread) =>
        detect(context, ["diff-tree", "--stdin", "-r", "--always", ...DIFF, flag], unread),
    );
    const pending = hashes.includes(UNCOMMITTED)
      ? await detect(context, ["diff-index", ...DIFF, flag, "HEAD", "--"], [])
      : [];
    const committed = [...steps].map(([step, hash]) => [hash, found.get(step) ?? []] as const);
    return new Map([...pending, ...committed]);
  };
  try {
    return { byCommit: await find(""), isComplete: true };
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    return { byCommit: await find("100%"), isComplete: false };
  }
}

/** The present name of each file of `commit` that has moved. One that was emptied into a new file counts. */
export async function renamedSince(
  context: HistoryContext,
  commit: string,
): Promise<Map<string, string>> {
  const compare = ["diff-tree", "-r", commit, "HEAD"];
  const [renames = []] = (
    await detect(context, [...compare, ...DIFF, "-B", "-M", "--"], [])
  ).values();
  return new Map(renames.map(({ from, to }) => [from, to]));
}

/** The name in the working tree of each file of `commit` that has moved, whether or not git was told. */
export async function renamedInWorkTree(
  context: HistoryContext,
  commit: string,
): Promise<Map<string, string>> {
  const { repo, signal } = context;
  const { untracked } = await repo.listing();
  const places = await repo.git(["rev-parse", "--git-path", "index", "--git-path", "objects"]);
  const [index = "", objects = ""] = places.split("\n").map((path) => resolve(repo.root, path));
  // Git pairs only the files of its index, so it gets a copy of that, and writes nothing in the repository.
  return inScratchFolder("index", async (folder) => {
    const env = {
      GIT_INDEX_FILE: join(folder, "index"),
      GIT_OBJECT_DIRECTORY: folder,
      GIT_LITERAL_PATHSPECS: "1",
    };
    if (existsSync(index)) copyFileSync(index, env.GIT_INDEX_FILE);
    mkdirSync(join(folder, "info"));
    writeFileSync(join(folder, "info/alternates"), `${objects}\n`);
    const input = untracked.filter((path) => !path.endsWith("/")).join("\0");
    const add = ["add", "--intent-to-add", "--pathspec-from-file=-", "--pathspec-file-nul"];
    if (input) await repo.git(["-c", "core.splitIndex=false", ...add], { env, input, signal });
    const compare = ["diff-index", ...DIFF, "-M", commit, "--"];
    const [renames = []] = (await detect(context, compare, [], env)).values();
    return new Map(renames.map(({ from, to }) => [from, to]));
  });
}

async function detect(
  context: HistoryContext,
  args: readonly string[],
  steps: readonly string[],
  env?: NodeJS.ProcessEnv,
): Promise<Map<string, Rename[]>> {
  let renames: Rename[] = [];
  const byStep = new Map(steps.length > 0 ? [] : [[UNCOMMITTED, renames]]);
  const entry: string[] = [];
  const options = gitOptions(context, steps);
  await eachField(context.repo, args, { ...options, env: { ...options.env, ...env } }, (field) => {
    if (entry.length === 0 && !field.startsWith(":")) {
      byStep.set(steps[byStep.size] as string, (renames = []));
    } else if (entry.push(field) === 3) {
      const [header = "", from = "", to = ""] = entry.splice(0);
      const isEmpty = EMPTY_BLOB.test(header.split(" ")[2] ?? "");
      if (!isEmpty) renames.push({ from, to, isExact: header.endsWith("100") });
    }
  });
  return byStep;
}
