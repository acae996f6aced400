import { once } from "../../domain/collections.js";
import type { Commit } from "../history.js";

/** A commit as it is stored. Each change is the index of a path times 3, plus that of its status. */
export type CommitRecord = [
  hash: string,
  parents: string,
  committed: number,
  authored: number,
  changes: number[] | null,
];

export const STATUSES = ["added", "modified", "deleted"] as const;

/** What one commit did to one file. A move is a deletion and an addition. */
export interface Change {
  commit: LogCommit;
  path: string;
  status: (typeof STATUSES)[number];
}

export class LogCommit implements Commit {
  readonly hash: string;
  /** The commit of the main line that brought it in: itself, or a merge. */
  readonly landed: LogCommit;

  constructor(
    readonly record: CommitRecord,
    /** Its place in the log: 0 is HEAD. Dates can tie or run backwards; this cannot. */
    readonly rank: number,
    landed: LogCommit | undefined,
    private readonly allPaths: readonly string[],
  ) {
    this.hash = record[0];
    this.landed = landed ?? this;
  }

  get parents(): string[] {
    return this.record[1] ? this.record[1].split(" ") : [];
  }

  get isMerge(): boolean {
    return this.record[1].includes(" ");
  }

  /** Whether it is HEAD or one of HEAD's first parents. */
  get isMainline(): boolean {
    return this.landed === this;
  }

  /** When it was committed. */
  get date(): Date {
    return new Date(this.record[2] * 1000);
  }

  /** When it was first written, which a rebase leaves alone. */
  get authored(): Date {
    return new Date(this.record[3] * 1000);
  }

  /** Against its first parent. A merge that is off the main line has none. */
  get changes(): Change[] {
    return codesOf(this).map((code) => changeOf(this, code, this.allPaths));
  }

  get paths(): string[] {
    return codesOf(this).map((code) => this.allPaths[Math.floor(code / 3)] as string);
  }

  has(status: Change["status"]): boolean {
    return codesOf(this).some((code) => STATUSES[code % 3] === status);
  }
}

function codesOf(commit: LogCommit): readonly number[] {
  return ((commit.isMainline || !commit.isMerge) && commit.record[4]) || [];
}

function changeOf(commit: LogCommit, code: number, paths: readonly string[]): Change {
  const status = STATUSES[code % 3] as Change["status"];
  return { commit, path: paths[Math.floor(code / 3)] as string, status };
}

/** Each path that a commit changed, with the index by which records name it. */
export class PathTable {
  readonly #indexes = new Map<string, number>();

  constructor(readonly paths: string[]) {
    paths.forEach((path, index) => this.#indexes.set(path, index));
  }

  find(path: string): number | undefined {
    return this.#indexes.get(path);
  }

  add(path: string): number {
    let index = this.#indexes.get(path);
    if (index === undefined) this.#indexes.set(path, (index = this.paths.push(path) - 1));
    return index;
  }
}

/** Every commit that HEAD has, and the files that each changed. It holds no file's contents. */
export class Log {
  /** Newest first. Each merge of the main line is followed by the commits that it brought in. */
  readonly commits: LogCommit[];
  /** HEAD and its first parents. */
  readonly mainline: LogCommit[] = [];
  readonly #table: PathTable;
  readonly #paths: readonly string[];

  /** `records` are in the order of `commits`. */
  constructor(records: readonly CommitRecord[], table: PathTable) {
    [this.#table, this.#paths] = [table, table.paths];
    let landed: LogCommit | undefined;
    this.commits = records.map((record, rank) => {
      const isMainline = landed?.record[1].startsWith(record[0]) ?? true;
      const commit = new LogCommit(record, rank, isMainline ? undefined : landed, table.paths);
      if (isMainline) this.mainline.push((landed = commit));
      return commit;
    });
  }

  commit(hash: string): LogCommit | undefined {
    return this.#byHash().get(hash);
  }

  /** The last commit of the main line that was made by `date`. */
  at(date: Date): LogCommit | undefined {
    return this.mainline.find((commit) => commit.date <= date);
  }

  /** Newest first. What a branch changed shows in its own commits, and again in its merge. */
  changesTo(path: string): Change[] {
    const { newest, links } = this.#byPath();
    const changes = [];
    for (let at = newest[this.#table.find(path) ?? -1]; at; at = links[at + 2]) {
      const commit = this.commits[links[at] as number] as LogCommit;
      changes.push(changeOf(commit, links[at + 1] as number, this.#paths));
    }
    return changes;
  }

  /** Whether the main line had a file at `path` once `commit` had landed. */
  existed(path: string, commit: LogCommit): boolean {
    const last = this.changesTo(path).find(
      (change) => change.commit.isMainline && change.commit.rank >= commit.landed.rank,
    );
    return last !== undefined && last.status !== "deleted";
  }

  /** Whether there was ever a file at or under `path`. */
  everHad(path: string): boolean {
    const folder = path.replace(/\/?$/, "/");
    const isAt = (file: string): boolean => file === path || file.startsWith(folder);
    // The table may also hold the paths of a branch that was read earlier.
    return this.#paths.some((file) => isAt(file) && this.changesTo(file).length > 0);
  }

  /** Each time that a file was deleted or moved away, newest first. Merges are left out. */
  readonly deletions = once((): Change[] => {
    const deletions: Change[] = [];
    this.commits.forEach((commit) => {
      const codes = commit.record[4] ?? [];
      for (let at = 0; at < codes.length; at++) {
        const code = codes[at] as number;
        if (code % 3 === 2 && !commit.isMerge) deletions.push(changeOf(commit, code, this.#paths));
      }
    });
    return deletions;
  });

  readonly #byHash = once(() => {
    const byHash = new Map<string, LogCommit>();
    this.commits.forEach((commit) => byHash.set(commit.hash, commit));
    return byHash;
  });

  /**
   * A linked list for each path. A link is three numbers: the rank, the code, and where the next older
   * link starts, or 0. Objects would take ten times the memory, and arrays three times as long to fill.
   */
  readonly #byPath = once(() => {
    const count = this.commits.reduce((sum, { record }) => sum + (record[4]?.length ?? 0), 0);
    const [newest, links] = [new Int32Array(this.#paths.length), new Int32Array(3 * count + 1)];
    for (let rank = this.commits.length - 1, end = 1; rank >= 0; rank--) {
      const codes = codesOf(this.commits[rank] as LogCommit);
      for (let at = 0; at < codes.length; at++, end += 3) {
        const path = ((codes[at] as number) / 3) | 0;
        links[end] = rank;
        links[end + 1] = codes[at] as number;
        links[end + 2] = newest[path] as number;
        newest[path] = end;
      }
    }
    return { newest, links };
  });
}
