/** An agent's finding, as it is kept to be verified again. */
export interface KeptFinding {
  path: string;
  line?: number;
  quote?: string;
  missing?: { path: string; text?: string };
  because?: { path?: string; quote?: string; missing?: { path: string; text?: string } };
  message: string;
  remedy?: string;
  /** Kept on this machine only. */
  edits?: { path: string; old: string; new: string }[];
}

/**
 * One review of a rule by a model, less what later ones have replaced. A stored format: add optional
 * keys only. Dropping a whole review is safe, since its files then count as unread.
 */
export interface Review {
  /** Orders the reviews of a rule. No two have the same. */
  at: string;
  commit?: string;
  /** A hash of what the rule asked. */
  asked: string;
  /** Hashes, in hexadecimal, of each file's path, its content and the code that it refers to. */
  read: string;
  findings: KeptFinding[];
}

/** The files in a rule's scope that a model has read and that have not changed since, and all of them. */
export interface Coverage {
  read: number;
  total: number;
}
