import type { Account, Candidate } from "../candidate.js";
import type { Claim } from "../claim.js";
import type { Address } from "./addresses.js";

export interface PathFacts {
  /** It names a page as Sphinx's :doc: does, without the extension that `name` has. */
  isPage?: boolean;
  /** It is a file's name alone, in plain text. */
  isUnmarked?: boolean;
  /** It is in a block or a pattern, which may as well show a layout to make. */
  isListed?: boolean;
}

export interface MissingPath extends Pick<
  Candidate,
  "commit" | "mustPredate" | "isOwnName" | "doubt" | "doubtGroup"
> {
  claim: Claim<PathFacts>;
  /** From the root. */
  path: string;
  /** The folder that it is written from. */
  base: string;
  /** The one file that a path which never existed can mean. */
  meant?: string;
  /** Set for a link. */
  link?: Address;
  /** What to say if it never led anywhere. A path with neither this nor a commit gets a plain account. */
  neverTrue?: Account;
}
