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

async function detect(
  context: HistoryContext,
  args: readonly string[],
  steps: readonly string[],
): Promise<Map<string, Rename[]>> {
  let renames: Rename[] = [];
  const byStep = new Map(steps.length > 0 ? [] : [[UNCOMMITTED, renames]]);
  const entry: string[] = [];
  await eachField(context.repo, args, gitOptions(context, steps), (field) => {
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
