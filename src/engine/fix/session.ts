import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { Copy } from "../../fixes/copy.js";
import { combined, type FileChange } from "../../fixes/file-change.js";
import type { RunContext } from "../evaluate.js";
import { FixGate } from "./gate.js";
import type { FixOptions } from "./options.js";
import { Verifier } from "./verify.js";

/** What the fixes of one run share. Each is made on top of those before it. */
export class Session {
  readonly runContext: RunContext;
  readonly options: FixOptions;
  readonly gate: FixGate;
  readonly verifier: Verifier;
  /** The files that hold a secret, where the patch will be public. Undefined where it will not. */
  withheld?: Set<string | undefined>;
  /** How many more findings may be tried. */
  room: number;
  /** How many tries in a row the agent has not finished. */
  agentCrashes = 0;
  /** How many proved fixes in a row git has not committed. */
  failedCommits = 0;
  /** The agent has proved unusable, and is asked no more. */
  agentTrouble = false;
  #kept: FileChange[][] = [];
  /** Those that wait in a patch or a dry run. */
  #pending: FileChange[][] = [];

  private constructor(runContext: RunContext, options: FixOptions, gate: FixGate) {
    this.runContext = runContext;
    this.options = options;
    this.gate = gate;
    this.verifier = new Verifier(runContext, options);
    this.room = options.limit ?? Infinity;
  }

  static async open(runContext: RunContext, options: FixOptions): Promise<Session> {
    return new Session(
      runContext,
      options,
      await FixGate.open(runContext.workspace, options.verify),
    );
  }

  /** All that has been kept, committed or not, as one set of changes. */
  changes(): FileChange[] {
    return combined(this.#kept);
  }

  hasPending(): boolean {
    return this.#pending.length > 0;
  }

  keep(changes: FileChange[], isCommitted: boolean): void {
    this.#kept.push(changes);
    if (!isCommitted) this.#pending.push(changes);
  }

  /** Forgets the fixes that wait, so that the next rule's patch stands by itself. */
  startOver(): void {
    if (this.hasPending()) this.verifier.advance([]);
    [this.#kept, this.#pending] = [[], []];
  }

  /** Gives `use` a new copy of the tree, with the fixes that wait. */
  readonly inCopy = <T>(use: (copy: Copy) => Promise<T>): Promise<T> => {
    const { repo, stateFolder } = this.runContext.workspace;
    return Copy.of(repo, async (copy) => {
      borrowCache(stateFolder, copy.stateFolder);
      await copy.commit(combined(this.#pending));
      return use(copy);
    });
  };
}

/** The copy's checks start warm, and its throwaway commits stay out of the real cache. */
function borrowCache(from: string, to: string): void {
  try {
    if (existsSync(join(from, "cache")))
      cpSync(join(from, "cache"), join(to, "cache"), { recursive: true });
  } catch {
    // Another run was replacing an entry. Only time is at stake.
  }
}
