/** One step of a fix, as data. Paths are from the repository root. */
export type Change =
  /** Replaces `old`, which must occur exactly once: from the start of `line` if given, else in the file. */
  | { kind: "edit"; path: string; old: string; new: string; line?: number }
  | { kind: "write"; path: string; content: Uint8Array; executable?: boolean }
  | { kind: "move"; path: string; to: string }
  | { kind: "delete"; path: string };
