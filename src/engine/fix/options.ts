import type { TokenUsage } from "../../domain/result.js";
import type { Repo } from "../../repo/repo.js";
import type { GuardOptions } from "../../trust/guard.js";
import type { Confirm } from "./gate.js";

export interface FixOptions {
  /** Commit each fix that works. */
  apply?: boolean;
  /** Write the fixes that work to this file. */
  patch?: string;
  /** Write each rule's fixes to a patch of its own in this folder. None depends on another. */
  patchDir?: string;
  confirm?: Confirm;
  /** A person has said yes beforehand, which a model's edit to source code needs. */
  yes?: boolean;
  dryRun?: boolean;
  /** A person asked for these fixes, so Auto-fix does not matter. */
  requested?: boolean;
  /** By rule id, the fingerprints to fix. A rule that is not here has all its findings fixed. */
  only?: ReadonlyMap<string, readonly string[]>;
  /** Writes the fixes that no check or command has. */
  agent?: FixAgent;
  /** A command that must pass after each fix, besides the rule's own Verify. */
  verify?: string;
  /** How many findings to try, over all rules. */
  limit?: number;
  /** How many findings an agent gets at a time. */
  batchSize?: number;
  /** For each try of an agent, and each run of a Verify command. */
  timeoutMs?: number;
  onProgress?: (line: string) => void;
}

export const DEFAULT_BATCH_SIZE = 10;
export const DEFAULT_TIMEOUT_MS = 10 * 60_000;

export interface AgentJob {
  task: string;
  /** A throwaway copy of the repository, to edit. */
  copy: Repo;
  /** A folder for whatever the agent's tools keep. It goes with the copy. */
  stateFolder: string;
  guard: GuardOptions;
  timeoutMs: number;
  signal: AbortSignal;
  onUsage: (usage: TokenUsage) => void;
}

export interface FixAgent {
  /** For the report and the commit. */
  name: string;
  /** Edits the copy, and gives its own last words. Throws FixStopped if it did not finish. */
  work: (job: AgentJob) => Promise<string>;
}
