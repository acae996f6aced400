import type { Candidate } from "./candidate.js";
import type { Claim, Found } from "./claim.js";
import type { ContentCache } from "./content-cache.js";
import type { DocHistory } from "./doc-history.js";
import type { Document } from "./documents.js";
import type { Tree } from "./tree.js";

/** Every format is cut into these pieces. A reader depends on its arguments alone, since what it finds is cached. */
export interface Reader<Facts = unknown> {
  /** A code span that is no command, trimmed. */
  span?(text: string, document: Document): Found<Facts>[];
  /** One simple command of a shell block or a span, without its quotes. `assignments` are the `A=1` before it. */
  command?(words: readonly string[], assignments: readonly string[]): Found<Facts>[];
  /** The address of a link, image or include. */
  link?(address: string, document: Document): Found<Facts>[];
  /** Text whose markup says what it is, by the name of Sphinx's role for that: `func`, `file`, `ref`. */
  role?(role: string, text: string): Found<Facts>[];
  /** A paragraph, list item, table row or heading. `prose` has its code spans blanked out, and `source` has not. */
  prose?(prose: string, document: Document, source: string): Found<Facts>[];
  /** A whole code block, shell or not. */
  code?(text: string, language: string, document: Document): Found<Facts>[];
}

/** What a judge may consult. */
export interface Evidence {
  tree: Tree;
  past: DocHistory;
  cache: ContentCache;
}

/** One kind of statement that documents make about the repository. */
export interface ClaimKind<Facts = unknown> {
  read: Reader<Facts>;
  /** The claims that are false today. It gets all that `read` found, and is not called for none. The gate weighs what it returns. */
  judge(claims: readonly Claim<Facts>[], evidence: Evidence): Promise<Candidate[]>;
  /** A reader follows it, so it has to work even in a sentence about the past. */
  isLink?: boolean;
}
