import { shortHash } from "../../repo/history.js";
import { UNCOMMITTED } from "../../repo/changes.js";
import type { Reference } from "./reference.js";

/** A reference to something that is not there. */
export interface Candidate {
  reference: Reference;
  kind: "broken-link" | "broken-anchor" | "stale-path" | "stale-script" | "stale-identifier";
  /** The same for every reference to the same missing thing. */
  subject: string;
  message: string;
  remedy: string;
  evidence: string;
  /** The commit that removed it, where that is the proof. */
  commit?: string;
  /** It counts only if the document already named it by the time of `commit`. */
  mustPredate?: boolean;
  /** Why it may be fine after all. A suspect with a doubt is a lead for the agent, not a finding. */
  doubt?: string;
  /** What to write in place of the reference's text. */
  replacement?: string;
}

/** Completes "was removed …". */
export function inCommit(commit: string): string {
  return commit === UNCOMMITTED ? "in the working tree" : `in ${shortHash(commit)}`;
}

/** A command that shows the change. */
export function showCommand(commit: string): string {
  return commit === UNCOMMITTED ? "git diff HEAD" : `git show ${shortHash(commit)}`;
}
