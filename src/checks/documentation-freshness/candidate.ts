import { shortHash } from "../../repo/history.js";
import { UNCOMMITTED } from "../../repo/history/context.js";
import type { Claim } from "./claim.js";

/** A claim that is false today. The gate decides whether it is a finding, doubtful or nothing. */
export interface Candidate {
  claim: Claim;
  /** The finding's `kind`, such as `stale-path`. */
  kind: string;
  /** The same for every claim about the same thing. The fingerprint comes from it. */
  subject: string;
  message: string;
  remedy: string;
  evidence: string;
  /** The commit that made it false. Without one, nothing shows that it was ever true. */
  commit?: string;
  /** What it shares with others: "docs/api/ was removed in 1a2b3c4d5". The default is its commit. */
  cause?: string;
  /** The name could mean something else, so it counts only if the document already held it before `commit`. */
  mustPredate?: boolean;
  /** Why it may be fine after all. This makes it doubtful. */
  doubt?: string;
  /** What to write in place of the claim's text, where there is exactly one answer. */
  replacement?: string;
  /** Other text on its line that changes with it, such as a link's own text. */
  alsoReplace?: [old: string, now: string][];
}

/** Completes "was removed …". */
export function inCommit(commit: string): string {
  return commit === UNCOMMITTED ? "in the working tree" : `in ${shortHash(commit)}`;
}

/** A command that shows the change. */
export function showCommand(commit: string): string {
  return commit === UNCOMMITTED ? "git diff HEAD" : `git show ${shortHash(commit)}`;
}
