import type { Harness } from "../domain/harness.js";
import type { Outcome } from "../domain/outcome.js";
import type { Rule } from "../domain/rule.js";
import type { Repo } from "../repo/repo.js";

export interface CheckContext {
  repo: Repo;
  rule: Rule;
  /** Undefined when the repository has no HARNESS.md. */
  harness: Harness | undefined;
  now: Date;
  /** No service may be contacted. */
  offline: boolean;
  env: NodeJS.ProcessEnv;
  /** This repository's folder for caches, outside the work tree. */
  stateFolder: string;
  /** Aborted at the rule's Timeout and on Ctrl-C. Pass it to every process and request. */
  signal: AbortSignal;
}

/** A built-in check: a repository in, observations out. It changes nothing. */
export type Check = (context: CheckContext) => Promise<Outcome>;

export interface Builtin {
  load: () => Promise<{ check: Check }>;
  /** It runs where there is no HARNESS.md. */
  byDefault?: boolean;
  /** It contacts a service, so the Stop hook passes over it. */
  online?: boolean;
  /** It asks only git or a service, so a file that cannot be read hides nothing from it. */
  readsNoFiles?: boolean;
  /** Some of its findings come with a fix. */
  fixes?: boolean;
  hasNoThreshold?: boolean;
  /** Only `builtin:<id>` selects it: a rule that merely has its name means something else. */
  isGeneral?: boolean;
  /** A program that it looks for on PATH, which `doctor` looks for too. */
  program?: string;
  /** Whether a rule of this check's name, with this stock command for its Tool, is run by the check. */
  standsInFor?: (command: string, repo: Repo) => boolean;
}
