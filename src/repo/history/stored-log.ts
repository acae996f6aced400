import { randomUUID } from "node:crypto";
import { readCache, writeCache } from "../../state/cache.js";
import { ChangeTable, LogCommit, UNREAD } from "./log-commit.js";

const MOST_RECENT = 200;

/** A few long strings and lists of numbers, which load several times as fast as an entry for each commit. */
interface Columns {
  hashes: string;
  /** By row, for each commit whose parents are not just the next row. */
  parents: Record<number, string | undefined>;
  /** Four for each row: its two dates, and where its changes start and end. */
  numbers: number[];
  codes: number[];
  paths: string[];
}

/** `id` ties the file of recent commits to the base whose indexes it uses. */
type Base = Columns & { id: string };

const EMPTY: Base = { id: "", hashes: "", parents: {}, numbers: [], codes: [], paths: [] };

export interface StoredLog {
  commits: LogCommit[];
  table: ChangeTable;
  /** `isExtended`: `commits` only has new ones before those that were stored. */
  save(commits: readonly LogCommit[], isExtended: boolean): void;
}

/** The log that the last run left in `folder`, or else an empty one. */
export function loadLog(folder: string | undefined, key: string): StoredLog {
  const base = (folder && readCache<Base>(folder, "history-log", key)) || EMPTY;
  const recent = (folder && readCache<Columns>(folder, "history-log-recent", base.id)) || EMPTY;
  const table = new ChangeTable(base.paths.concat(recent.paths), base.codes.concat(recent.codes));
  const [id, rows, codes, paths] = [
    base.id,
    base.numbers.length / 4,
    base.codes.length,
    base.paths.length,
  ];
  return {
    commits: commitsIn(recent, table).concat(commitsIn(base, table)),
    table,
    save(commits, isExtended) {
      if (!folder) return;
      const count = commits.length - rows;
      // A few new commits go in a small file of their own, since writing the whole log takes longer than reading them.
      if (id && isExtended && count <= MOST_RECENT) {
        const tail = columnsOf(commits.slice(0, count), table, codes, table.paths.slice(paths));
        return writeCache(folder, "history-log-recent", id, tail);
      }
      writeCache(folder, "history-log", key, {
        id: randomUUID(),
        ...columnsOf(commits, table, 0, table.paths),
      });
    },
  };
}

function commitsIn({ hashes, parents, numbers }: Columns, table: ChangeTable): LogCommit[] {
  const rows = hashes === "" ? [] : hashes.split(" ");
  return rows.map(
    (hash, row) =>
      new LogCommit(
        table,
        hash,
        parents[row] ?? (rows[row + 1] as string),
        numbers[4 * row] as number,
        numbers[4 * row + 1] as number,
        numbers[4 * row + 2],
        numbers[4 * row + 3],
      ),
  );
}

/** Copies the commits' own changes, so that those of a branch that was left are dropped. They will be loaded at `offset`. */
function columnsOf(
  commits: readonly LogCommit[],
  table: ChangeTable,
  offset: number,
  paths: string[],
): Columns {
  const parents: Columns["parents"] = {};
  const [numbers, codes, all]: [number[], number[], number[]] = [[], [], table.codes];
  const hashes = commits.map(
    ({ hash, parentList, committedSeconds, authoredSeconds, start, end }, row) => {
      if (parentList !== commits[row + 1]?.hash) parents[row] = parentList;
      const from = start === UNREAD ? UNREAD : offset + codes.length;
      for (let at = start; at < end; at++) codes.push(all[at] as number);
      numbers.push(committedSeconds, authoredSeconds, from, from + end - start);
      return hash;
    },
  );
  return { hashes: hashes.join(" "), parents, numbers, codes, paths };
}
