import type { Document } from "./documents.js";

export type ReferenceKind = "link" | "path" | "script" | "target" | "symbol" | "label";

/** Something that a piece of text names. */
export interface Mention {
  kind: ReferenceKind;
  /** Exactly as it is written. */
  text: string;
  /** The path, script or identifier alone. */
  name: string;
  /** It is part of a command, so it has to work as written. */
  inCommand?: boolean;
  /** Where an earlier `cd`, or a flag such as `--prefix`, takes the command. */
  folder?: string;
  /** The workspace package that the command selects, by name or folder. */
  workspace?: string;
  /** It names a page as Sphinx's :doc: does, without the extension that `name` has. */
  isPage?: boolean;
  /** One lower-case word, which may well be no identifier. */
  isPlainWord?: boolean;
  /** The first step of a qualified identifier. */
  owner?: string;
}

/** The words around a mention, which tell whether it speaks of this repository as it is today. */
export interface Setting {
  /** The paragraph, with its code blanked out; for a command, the paragraph before its block. */
  prose: string;
  offset: number;
  /** The headings above it, outermost first. */
  headings: readonly string[];
}

export interface PlacedMention extends Mention {
  line: number;
  setting: Setting;
}

export interface Reference extends PlacedMention {
  document: Document;
}
