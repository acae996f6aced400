import type { Commit } from "../history.js";

const STATUSES = ["added", "modified", "deleted"] as const;
export const DELETED = STATUSES.indexOf("deleted");
/** The `start` of a merge whose changes git has not been asked for. */
export const UNREAD = -1;

/** What one commit did to one file. A move is a deletion and an addition. */
export interface Change {
  commit: LogCommit;
  path: string;
  status: (typeof STATUSES)[number];
}

/** The changes of all commits, in one list. A code is the index of a path times 3, plus that of its status. */
export class ChangeTable {
  readonly #indexes = new Map<string, number>();

  constructor(
    readonly paths: string[],
    readonly codes: number[],
  ) {
    paths.forEach((path, index) => this.#indexes.set(path, index));
  }

  find(path: string): number | undefined {
    return this.#indexes.get(path);
  }

  /** Gives the new length of `codes`. */
  add(path: string, status: number): number {
    let index = this.#indexes.get(path);
    if (index === undefined) this.#indexes.set(path, (index = this.paths.push(path) - 1));
    return this.codes.push(index * 3 + status);
  }

  change(commit: LogCommit, code: number): Change {
    const status = STATUSES[code % 3] as Change["status"];
    return { commit, path: this.paths[Math.floor(code / 3)] as string, status };
  }
}

export class LogCommit implements Commit {
  /** Its place in the log: 0 is HEAD. Dates can tie or run backwards; this cannot. */
  rank = 0;
  /** The commit of the main line that brought it in: itself, or a merge. */
  landed: LogCommit = this;

  constructor(
    private readonly table: ChangeTable,
    readonly hash: string,
    /** With spaces between. */
    readonly parentList: string,
    readonly committedSeconds: number,
    readonly authoredSeconds: number,
    /** Where its changes start and end in the table. */
    public start = UNREAD,
    public end = UNREAD,
  ) {}

  get parents(): string[] {
    return this.parentList ? this.parentList.split(" ") : [];
  }

  get isMerge(): boolean {
    return this.parentList.length > this.hash.length;
  }

  /** Whether it is HEAD or one of HEAD's first parents. */
  get isMainline(): boolean {
    return this.landed === this;
  }

  /** When it was committed. */
  get date(): Date {
    return new Date(this.committedSeconds * 1000);
  }

  /** When it was first written, which a rebase leaves alone. */
  get authored(): Date {
    return new Date(this.authoredSeconds * 1000);
  }

  /** A merge that has left the main line still has its changes in the table, and shows none. */
  get shownEnd(): number {
    return this.landed === this || !this.isMerge ? this.end : this.start;
  }

  /** Against its first parent. A merge that is off the main line has none. */
  get changes(): Change[] {
    return this.codes.map((code) => this.table.change(this, code));
  }

  get paths(): string[] {
    return this.changes.map(({ path }) => path);
  }

  has(status: Change["status"]): boolean {
    return this.codes.some((code) => STATUSES[code % 3] === status);
  }

  private get codes(): number[] {
    return this.table.codes.slice(this.start, this.shownEnd);
  }
}
