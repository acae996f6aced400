import { once } from "../../domain/collections.js";
import { type Change, type ChangeTable, DELETED, type LogCommit } from "./log-commit.js";

export type { Change, LogCommit };

/** An index of all hashes costs about as much as this many searches without one. */
const FEW_LOOKUPS = 40;

/** Every commit that HEAD has, and the files that each changed. It holds no file's contents. */
export class Log {
  /** HEAD and its first parents. */
  readonly mainline: LogCommit[] = [];
  readonly #table: ChangeTable;
  readonly #byHash = new Map<string, LogCommit | undefined>();

  constructor(
    /** Newest first. Each merge of the main line is followed by the commits that it brought in. */
    readonly commits: readonly LogCommit[],
    table: ChangeTable,
  ) {
    this.#table = table;
    let landed: LogCommit | undefined;
    commits.forEach((commit, rank) => {
      const parents = landed?.parentList ?? commit.hash;
      if (parents === commit.hash || parents.startsWith(commit.hash))
        this.mainline.push((landed = commit));
      commit.rank = rank;
      commit.landed = landed ?? commit;
    });
  }

  commit(hash: string): LogCommit | undefined {
    const known = this.#byHash;
    if (known.has(hash) || known.size > FEW_LOOKUPS) return known.get(hash);
    if (known.size === FEW_LOOKUPS) this.commits.forEach((one) => known.set(one.hash, one));
    else
      known.set(
        hash,
        this.commits.find((one) => one.hash === hash),
      );
    return known.get(hash);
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
      changes.push(this.#table.change(commit, links[at + 1] as number));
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
    return this.#table.paths.some((file) => isAt(file) && this.changesTo(file).length > 0);
  }

  /** Each time that a file was deleted or moved away, newest first. Merges are left out. */
  readonly deletions = once((): Change[] => {
    const deletions: Change[] = [];
    const { codes } = this.#table;
    this.commits.forEach((commit) => {
      for (let at = commit.start, end = commit.end; at < end; at++) {
        const code = codes[at] as number;
        if (code % 3 === DELETED && !commit.isMerge)
          deletions.push(this.#table.change(commit, code));
      }
    });
    return deletions;
  });

  /**
   * A linked list for each path. A link is three numbers: the rank, the code, and where the next older
   * link starts, or 0. Objects would take ten times the memory, and arrays three times as long to fill.
   */
  readonly #byPath = once(() => {
    const { paths, codes } = this.#table;
    const [newest, links] = [new Int32Array(paths.length), new Int32Array(3 * codes.length + 1)];
    for (let rank = this.commits.length - 1, end = 1; rank >= 0; rank--) {
      const commit = this.commits[rank] as LogCommit;
      for (let at = commit.start, last = commit.shownEnd; at < last; at++, end += 3) {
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
