import type { Document } from "./documents.js";

/** Something that a piece of text names. It is cached, so it holds only what JSON can. */
export interface Mention {
  /** Exactly as it is written, on one line. */
  text: string;
  /** The path, script or identifier alone. */
  name: string;
  /** Where `text` starts in the piece that was read. Without it, that is its first occurrence. */
  offset?: number;
  /** It is part of a command, so it has to work as written. */
  inCommand?: boolean;
  /** Where an earlier `cd`, or a flag such as `--prefix`, takes the command. */
  folder?: string;
  /** It is the text of a link, whose address says what is meant. */
  isLinkText?: boolean;
}

/** `Facts` is what a kind's reader adds to a mention for its judge. */
export type Found<Facts = unknown> = Mention & Facts;

/** A mention at its place. */
export type Claim<Facts = unknown> = Found<Facts> & {
  document: Document;
  line: number;
  /** The words around it. The first call reads the document again, so ask only of a claim that looks broken. */
  setting: () => Setting;
};

export interface Setting {
  /** The paragraph, with its code blanked out; for a code block, the paragraph before it. */
  prose: string;
  offset: number;
  /** The headings above it, outermost first. */
  headings: readonly string[];
  /** How the text under each of those headings starts. */
  leads: readonly string[];
}
