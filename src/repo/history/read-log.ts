import { randomUUID } from "node:crypto";
import { readCache, writeCache } from "../../state/cache.js";
import { gitOptions, type HistoryContext } from "./context.js";
import { eachField } from "./fields.js";
import { type CommitRecord, Log, PathTable } from "./log.js";

interface StoredLog {
  /** Ties the file of recent commits to the base whose path indexes it uses. */
  id?: string;
  paths: string[];
  records: CommitRecord[];
}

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

const MOST_RECENT = 200;
const STATUS_CODES: Record<string, number> = { A: 0, M: 1, D: 2 };
const CHANGES = ["-z", "--name-status", "--no-renames"];

async function update(context: HistoryContext): Promise<Log> {
  const { head, isShallow, replacements } = await context.repo.tip();
  if (head === "") return new Log([], new PathTable([]));
  // Deepening a shallow clone gives its oldest commits parents, and so other changes.
  const folder = isShallow ? undefined : context.stateFolder;
  const load = (name: string, key: string): StoredLog =>
    (folder && readCache<StoredLog>(folder, name, key)) || { paths: [], records: [] };
  const base = load("history-log", replacements);
  const recent = load("history-log-recent", base.id ?? "");
  const [paths, known] = [base.paths.concat(recent.paths), recent.records.concat(base.records)];
  const table = new PathTable(paths);
  const last = known[0]?.[0];
  if (last === head) return new Log(known, table);

  const added: CommitRecord[] = [];
  const read = changeReader(context, table);
  const range = ["--ignore-missing", head, ...(last ? [`^${last}`] : []), "--"];
  await read(["log", ...CHANGES, "--format=%H,%P,%ct,%at", ...range], [], (header) => {
    const fields = header.split(",");
    const parents = fields[1] ?? "";
    const changes: number[] = [];
    const listed = parents.includes(" ") ? null : changes;
    added.push([fields[0] ?? "", parents, Number(fields[2]), Number(fields[3]), listed]);
    return changes;
  });
  const isOneLine = added.every((record, at) => record[1] === (added[at + 1]?.[0] ?? last ?? ""));
  const all = added.concat(known);
  const records = isOneLine && added.length > 0 ? all : inOrder(head, all);
  const log = new Log(records, table);

  // `git log` lists no changes for a merge, and only those of the main line are needed.
  const merges = log.mainline.filter(({ record }) => record[4] === null);
  const steps = merges.map(({ hash, parents }) => `${hash} ${parents[0]}`);
  const lists = new Map(merges.map(({ hash, record }) => [hash, (record[4] = [])]));
  if (steps.length > 0) {
    await read(["diff-tree", "--stdin", "-r", ...CHANGES], steps, (hash) => lists.get(hash) ?? []);
  }
  if (!folder) return log;
  // A few new commits go in a small file of their own, since writing the whole log takes longer than reading them.
  const count = records.length - base.records.length;
  if (base.id && records === all && count <= MOST_RECENT) {
    const tail = { paths: paths.slice(base.paths.length), records: records.slice(0, count) };
    writeCache(folder, "history-log-recent", base.id, tail);
  } else writeCache(folder, "history-log", replacements, { id: randomUUID(), paths, records });
  return log;
}

/** Reads `--name-status` output into the list that `onCommit` gives for each commit, and adds new paths to `table`. */
function changeReader(context: HistoryContext, table: PathTable) {
  return (args: string[], input: string[], onCommit: (header: string) => number[]) => {
    let changes: number[] = [];
    let status: number | undefined;
    return eachField(context.repo, args, gitOptions(context, input), (field) => {
      if (status !== undefined) {
        changes.push(table.add(field) * 3 + status);
        status = undefined;
      } else if (field.length > 2) changes = onCommit(field);
      else status = STATUS_CODES[field[field.length - 1] ?? ""] ?? 1;
    });
  };
}

/** The ancestors of `head`, in an order that depends on their parents alone, and so not on what was cached. */
function inOrder(head: string, records: readonly CommitRecord[]): CommitRecord[] {
  const unvisited = new Map<string, CommitRecord>();
  records.forEach((record) => unvisited.set(record[0], record));
  const oldestFirst: CommitRecord[] = [];
  const stack: (string | CommitRecord)[] = [head];
  for (let next = stack.pop(); next !== undefined; next = stack.pop()) {
    if (typeof next !== "string") {
      oldestFirst.push(next);
      continue;
    }
    const record = unvisited.get(next);
    if (!record) continue;
    unvisited.delete(next);
    const parents = record[1];
    if (parents.includes(" ")) stack.push(record, ...parents.split(" ").reverse());
    else stack.push(record, parents);
  }
  return oldestFirst.reverse();
}
