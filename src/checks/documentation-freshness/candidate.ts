import { shortHash } from "../../repo/history.js";
import { UNCOMMITTED } from "../../repo/history/context.js";
import type { Claim } from "./claim.js";

/** What is wrong with a claim, what shows it, and what to do. */
export interface Account {
  message: string;
  remedy: string;
  evidence: string;
  /** The commit that made it false. Without one, nothing shows that it was ever true. */
  commit?: string;
  /** What it may share with others: "docs/api/ was removed in 1a2b3c4d5". The default names its commit. */
  cause?: string;
  /** Where it never was true: the absent folder, or the page and `#`, that it leads into. Many with one are one doubtful entry. */
  crowd?: string;
  /** Why it may be fine after all. This makes it doubtful. */
  doubt?: string;
  /** What took its place. A line that names one of them too is telling of the change. */
  successors?: string[];
  /** What to write in place of the claim's text, where there is exactly one answer. */
  replacement?: string;
  /** Other text on its line that changes with it, such as a link's own text. */
  alsoReplace?: [old: string, now: string][];
}

/** A claim that is false today. The gate decides whether it is a finding, doubtful or nothing. */
export interface Candidate extends Account {
  claim: Claim;
  /** The finding's `kind`, such as `stale-path`. */
  kind: string;
  /** The same for every claim about the same thing. The fingerprint comes from it. */
  subject: string;
  /** The name could mean something else, so it counts only if the document already held it before `commit`. */
  mustPredate?: boolean;
  /** The name can only be this project's, so it counts even if it was written after `commit`. */
  isOwnName?: boolean;
  /** The account to give if it was written after `commit`, and so never was true. */
  neverTrue?: Account;
  /** The file from which `commit` took the claim's `name`. The gate looks there for a new name. */
  definedIn?: string;
  /** The source file that declared it, from which it may have gone to another repository. */
  lostFrom?: {
    path: string;
    /** Nothing on the page ties the name to this project. */
    mayBeAnothers: boolean;
    /** Why a manual may be right to keep it for long. */
    doubtInTime?: string;
  };
  /** Set by the gate: the doubtful entry that it shares with others. */
  doubtGroup?: string;
}

/** Completes "was removed …". */
export function inCommit(commit: string): string {
  return commit === UNCOMMITTED ? "in the working tree" : `in ${shortHash(commit)}`;
}

/** A command that shows the change. */
export function showCommand(commit: string): string {
  return commit === UNCOMMITTED ? "git diff HEAD" : `git show ${shortHash(commit)}`;
}
