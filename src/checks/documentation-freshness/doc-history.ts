import { once } from "../../domain/collections.js";
import type { Gap } from "../../domain/outcome.js";
import { eachBlob } from "../../repo/blobs.js";
import {
  type ChangedFile,
  changesOver,
  pendingChanges,
  type Step,
  UNCOMMITTED,
} from "../../repo/changes.js";
import { GitError } from "../../repo/git.js";
import { localOnly } from "../../repo/past.js";
import { removedFiles } from "../../repo/removals.js";
import type { Repo } from "../../repo/repo.js";
import { checkpoints } from "./checkpoints.js";
import { mayDefine } from "./definitions.js";
import { foldersAbove } from "../../domain/paths.js";
import { indexByEnding } from "./tree.js";

/** Text written this soon after a removal may come from a branch, or a memory, that still had the thing. */
const RECENT_COMMITS = 50;

export const LOST_DEFINITIONS = "Removed functions, classes, variables, scripts and targets";

/** What git remembers. A question that the clone cannot answer leaves a gap, and the rest go on. */
export class DocHistory {
  constructor(
    readonly repo: Repo,
    readonly hasCommits: boolean,
    readonly signal: AbortSignal,
    readonly gaps: Gap[],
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

  /** Hands on the contents of each old version of a file in turn. */
  async eachVersion<T extends { path: string; blob: string }>(
    versions: readonly T[],
    onVersion: (bytes: Buffer, version: T) => void,
  ): Promise<void> {
    const blobs = versions.map(({ blob }) => blob);
    const onBlob = (bytes: Buffer | undefined, index: number): void => {
      const version = versions[index] as T;
      if (bytes) return onVersion(bytes, version);
      const { path } = version;
      this.gaps.push({
        path,
        message: `An old version of ${path} is over 32 MiB, and was not searched for declarations.`,
      });
    };
    await this.ask(LOST_DEFINITIONS, () => eachBlob(this.repo, blobs, onBlob, this.signal));
  }

  /** HEAD and its first parents, newest first. */
  readonly mainline = once(async (): Promise<string[]> => {
    const list = ["rev-list", "--first-parent", "HEAD", "--"];
    const output = await this.ask("Commits", () => this.repo.git(list, localOnly(this.signal)));
    return output?.trim().split("\n") ?? [];
  });

  /** How the files that may hold definitions changed from checkpoint to checkpoint, newest first. */
  readonly changes = once(async (): Promise<ChangedFile[]> => {
    const commits = checkpoints(await this.mainline());
    const steps = commits.slice(1).map((older, index): Step => [commits[index] ?? older, older]);
    const [pending, committed] = await Promise.all([
      this.ask(LOST_DEFINITIONS, () => pendingChanges(this.repo)),
      this.ask(LOST_DEFINITIONS, () => changesOver(this.repo, steps, mayDefine, this.signal)),
    ]);
    return [...(pending?.filter(({ path }) => mayDefine(path)) ?? []), ...(committed ?? [])];
  });

  readonly recentCommits = once(async (): Promise<ReadonlySet<string>> => {
    const list = ["rev-list", `-${RECENT_COMMITS}`, "HEAD", "--"];
    const output = await this.ask("Commits", () => this.repo.git(list, localOnly(this.signal)));
    return new Set([UNCOMMITTED, ...(output?.split("\n") ?? [])]);
  });

  readonly removals = once(async (): Promise<Removals> => {
    const files = await this.ask("Removed paths", () => removedFiles(this.repo, this.signal));
    const commits = new Map<string, string>();
    for (const [file, commit] of files ?? []) {
      for (const path of [file, ...foldersAbove(file)]) {
        if (path !== "" && !commits.has(path)) commits.set(path, commit);
      }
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
