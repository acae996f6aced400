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

function codesOf({ record, isMainline, isMerge }: LogCommit): readonly number[] {
  return ((isMainline || !isMerge) && record[4]) || [];
}

function changeOf(commit: LogCommit, code: number, paths: readonly string[]): Change {
  const status = STATUSES[code % 3] as Change["status"];
  return { commit, path: paths[Math.floor(code / 3)] as string, status };
}

/** Every commit that HEAD has, and the files that each changed. It holds no file's contents. */
export class Log {
  /** Newest first. Each merge of the main line is followed by the commits that it brought in. */
  readonly commits: LogCommit[] = [];
  /** HEAD and its first parents. */
  readonly mainline: LogCommit[] = [];
  readonly #paths: readonly string[];

  /** `records` are in the order of `commits`. */
  constructor(records: readonly CommitRecord[], paths: readonly string[]) {
    this.#paths = paths;
    let landed: LogCommit | undefined;
    for (const record of records) {
      const isMainline = landed?.record[1].startsWith(record[0]) ?? true;
      const rank = this.commits.length;
      const commit = new LogCommit(record, rank, isMainline ? undefined : landed, paths);
      this.commits.push(commit);
      if (isMainline) this.mainline.push((landed = commit));
    }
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
    const pairs = this.#byPath().get(path) ?? [];
    const changes = [];
    for (let at = 0; at < pairs.length; at += 2) {
      const commit = this.commits[pairs[at] as number] as LogCommit;
      changes.push(changeOf(commit, pairs[at + 1] as number, this.#paths));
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
    const deletions = [];
    for (const commit of this.commits) {
      for (const code of commit.record[4] ?? []) {
        if (code % 3 === 2 && !commit.isMerge) deletions.push(changeOf(commit, code, this.#paths));
      }
    }
    return deletions;
  });

  readonly #byHash = once(() => new Map(this.commits.map((commit) => [commit.hash, commit])));

  /** For each path, the rank and the code of each change in turn. Objects would take ten times the memory. */
  readonly #byPath = once(() => {
    const lists = this.#paths.map((): number[] => []);
    for (const commit of this.commits) {
      for (const code of codesOf(commit)) lists[Math.floor(code / 3)]?.push(commit.rank, code);
    }
    return new Map(this.#paths.map((path, index) => [path, lists[index]]));
  });
}
