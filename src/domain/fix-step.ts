/** One step of a fix, as data. Paths are from the repository root. */
export type FixStep =
  /** Replaces `old`, which must occur exactly once: from the start of `line` if given, else in the file. */
  | { kind: "edit"; path: string; old: string; new: string; line?: number }
  | { kind: "write"; path: string; content: Uint8Array; executable?: boolean }
  /** Adds `text` at the end. A file that is not there is made with `start` before it. */
  | { kind: "append"; path: string; text: string; start: string }
  | { kind: "move"; path: string; to: string }
  | { kind: "delete"; path: string };

/** Whether a model's edit to this file changes only prose. Any other, even to requirements.txt, needs a person's yes. */
export function isDocument(path: string): boolean {
  return /\.(?:md|mdx|mdc|markdown|rst|adoc)$/i.test(path);
}
