import { once } from "../../domain/collections.js";
import type { Gap } from "../../domain/outcome.js";
import { folderOf } from "../../domain/paths.js";
import { GitError } from "../../repo/git.js";
import { type HistoryContext, UNCOMMITTED } from "../../repo/history/context.js";
import type { Log } from "../../repo/history/log.js";
import { removedFiles } from "../../repo/history/paths.js";
import { readLog } from "../../repo/history/read-log.js";
import type { Repo } from "../../repo/repo.js";
import { indexByEnding } from "./tree.js";

/** Text written this soon after a removal may come from a branch, or a memory, that still had the thing. */
const RECENT_COMMITS = 50;

/** What git remembers. A question that the clone cannot answer leaves a gap, and the rest go on. Nothing is fetched. */
export class DocHistory implements HistoryContext {
  constructor(
    readonly repo: Repo,
    readonly hasCommits: boolean,
    readonly signal: AbortSignal,
    readonly gaps: Gap[],
    readonly stateFolder?: string,
  ) {}

  /** `what` is the subject of the gap, such as "Removed paths". */
  async ask<T>(what: string, question: () => Promise<T>): Promise<T | undefined> {
    if (!this.hasCommits) return undefined;
    try {
      return await question();
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      this.lacks(what);
      return undefined;
    }
  }

  lacks(what: string): void {
    this.gaps.push({
      message: `${what} could not be checked in full: git cannot read all of the history, as in a partial clone. Clone without \`--filter\`.`,
    });
  }

  readonly log = once((): Promise<Log | undefined> => this.ask("Commits", () => readLog(this)));

  readonly recentCommits = once(async (): Promise<ReadonlySet<string>> => {
    const recent = (await this.log())?.commits.slice(0, RECENT_COMMITS) ?? [];
    return new Set([UNCOMMITTED, ...recent.map(({ hash }) => hash)]);
  });

  readonly removals = once(async (): Promise<Removals> => {
    const files = await this.ask("Removed paths", () => removedFiles(this));
    const commits = new Map<string, string>();
    for (const [file, commit] of files ?? []) {
      // A folder that is already there has the folders above it there too.
      for (let path = file; path !== "" && !commits.has(path); path = folderOf(path))
        commits.set(path, commit);
    }
    return { commits, files: files ?? new Map(), endingIn: indexByEnding(commits.keys()) };
  });
}

export interface Removals {
  /** For each file that was removed and each folder that lost one, the last commit to do so. */
  commits: ReadonlyMap<string, string>;
  /** The same, for files alone. */
  files: ReadonlyMap<string, string>;
  /** Newest first. */
  endingIn: (ending: string) => string[];
}
