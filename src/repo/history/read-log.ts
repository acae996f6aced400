import { gitOptions, type HistoryContext } from "./context.js";
import { eachField } from "./fields.js";
import { ChangeTable, LogCommit, UNREAD } from "./log-commit.js";
import { Log } from "./log.js";
import { loadLog } from "./stored-log.js";

interface Reading {
  log: Promise<Log>;
  stop: AbortController;
  waiting: number;
}

const readings = (): { current?: Reading } => ({});

/** The log of HEAD, read once for all who ask. Git is asked only for the commits that the last run did not see. */
export async function readLog(context: HistoryContext): Promise<Log> {
  context.signal?.throwIfAborted();
  const shared = context.repo.shared(readings);
  if (!shared.current || shared.current.stop.signal.aborted) {
    const stop = new AbortController();
    const log = update({ ...context, signal: stop.signal, offline: true });
    shared.current = { log, stop, waiting: 0 };
  }
  // One rule's timeout must not stop the reading that another rule waits for.
  const reading = shared.current;
  const leave = (): unknown => --reading.waiting === 0 && reading.stop.abort();
  reading.waiting++;
  context.signal?.addEventListener("abort", leave);
  return reading.log.finally(() => context.signal?.removeEventListener("abort", leave));
}

const STATUS_CODES: Record<string, number> = { A: 0, M: 1, D: 2 };
const CHANGES = ["-z", "--name-status", "--no-renames"];

async function update(context: HistoryContext): Promise<Log> {
  const { head, isShallow, replacements } = await context.repo.tip();
  if (head === "") return new Log([], new ChangeTable([], []));
  // Deepening a shallow clone gives its oldest commits parents, and so other changes.
  const stored = loadLog(isShallow ? undefined : context.stateFolder, replacements);
  const { table, commits: known } = stored;
  const last = known[0]?.hash;
  if (last === head) return new Log(known, table);

  const added: LogCommit[] = [];
  const read = changeReader(context, table);
  const range = ["--ignore-missing", head, ...(last ? [`^${last}`] : []), "--"];
  await read(["log", ...CHANGES, "--format=%H,%P,%ct,%at", ...range], [], (header) => {
    const fields = header.split(",");
    const commit = new LogCommit(
      table,
      fields[0] ?? "",
      fields[1] ?? "",
      Number(fields[2]),
      Number(fields[3]),
    );
    added.push(commit);
    // `git log` lists no changes for a merge.
    return commit.isMerge ? undefined : commit;
  });
  const isOneLine =
    added.length > 0 &&
    added.every(({ parentList }, at) => parentList === (added[at + 1]?.hash ?? last ?? ""));
  const all = added.concat(known);
  const log = new Log(isOneLine ? all : inOrder(head, all), table);

  const merges = new Map<string, LogCommit>();
  log.mainline.forEach((commit) => commit.start === UNREAD && merges.set(commit.hash, commit));
  if (merges.size > 0) {
    const steps = [...merges].map(([hash, { parents }]) => `${hash} ${parents[0]}`);
    await read(["diff-tree", "--stdin", "-r", "--always", ...CHANGES], steps, (hash) =>
      merges.get(hash),
    );
  }
  stored.save(log.commits, isOneLine);
  return log;
}

/** Adds `--name-status` output to `table`, as the changes of the commit that `onCommit` gives for each header. */
function changeReader(context: HistoryContext, table: ChangeTable) {
  return (args: string[], input: string[], onCommit: (header: string) => LogCommit | undefined) => {
    let commit: LogCommit | undefined;
    let status: number | undefined;
    return eachField(context.repo, args, gitOptions(context, input), (field) => {
      if (status !== undefined) {
        if (commit) commit.end = table.add(field, status);
        status = undefined;
      } else if (field.length <= 2) status = STATUS_CODES[field[field.length - 1] ?? ""] ?? 1;
      else if ((commit = onCommit(field))) commit.start = commit.end = table.codes.length;
    });
  };
}

/** The ancestors of `head`, in an order that depends on their parents alone, and so not on what was cached. */
function inOrder(head: string, commits: readonly LogCommit[]): LogCommit[] {
  const unvisited = new Map<string, LogCommit>();
  commits.forEach((commit) => unvisited.set(commit.hash, commit));
  const oldestFirst: LogCommit[] = [];
  const stack: (string | LogCommit)[] = [head];
  for (let next = stack.pop(); next !== undefined; next = stack.pop()) {
    if (typeof next !== "string") {
      oldestFirst.push(next);
      continue;
    }
    const commit = unvisited.get(next);
    if (!commit) continue;
    unvisited.delete(next);
    if (commit.isMerge) stack.push(commit, ...commit.parents.reverse());
    else stack.push(commit, commit.parentList);
  }
  return oldestFirst.reverse();
}
