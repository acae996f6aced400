import type { FixStep } from "../domain/fix-step.js";
import type { Repo } from "../repo/repo.js";
import {
  type FileChange,
  type FileState,
  FixStopped,
  isSameState,
  readState,
} from "./file-change.js";

type Edit = Extract<FixStep, { kind: "edit" }>;

/** Every path that the steps of a fix name. */
export function pathsIn(changes: readonly FixStep[]): string[] {
  return changes.flatMap((change) =>
    change.kind === "move" ? [change.path, change.to] : [change.path],
  );
}

/** Works out what a fix would make of each file. It writes nothing. */
export function planChanges(repo: Repo, changes: readonly FixStep[]): FileChange[] {
  const files = new Map<string, FileChange>();
  const fileAt = (written: string): FileChange => {
    const path = repo.inside(written) ?? written;
    const before = files.has(path) ? undefined : readState(repo.root, path);
    const file = files.get(path) ?? { path, before, after: before };
    files.set(path, file);
    return file;
  };
  // Two findings may propose the same step.
  const steps = new Map(changes.map((change) => [JSON.stringify(change), change]));
  for (const change of steps.values()) {
    const file = fileAt(change.path);
    if (change.kind === "write") {
      const mode =
        change.executable === undefined ? file.after?.mode : change.executable ? 0o755 : 0o644;
      file.after = { content: Buffer.from(change.content), mode: mode ?? 0o644 };
      continue;
    }
    if (change.kind === "append") {
      const state = file.after ?? { content: Buffer.from(change.start), mode: 0o644 };
      file.after = edited(state, { old: "", new: change.text }, (text) => text.length);
      continue;
    }
    if (!file.after) throw new FixStopped("declined", `${file.path} is not a file.`);
    if (change.kind === "move") {
      const target = fileAt(change.to);
      if (target.after || repo.kindOf(target.path)) {
        throw new FixStopped(
          "declined",
          `${target.path} already exists, and a move overwrites nothing.`,
        );
      }
      target.after = file.after;
    }
    file.after =
      change.kind === "edit"
        ? edited(file.after, change, (text, old) => onlyPlace(text, old, change))
        : undefined;
  }
  return [...files.values()].filter(({ before, after }) => !isSameState(before, after));
}

/** Edits in the file's own encoding and line endings, so that every other byte stays. */
function edited(
  { content, mode }: FileState,
  edit: Pick<Edit, "old" | "new">,
  placeOf: (text: string, old: string) => number,
): FileState {
  const isBigEndian = content[0] === 0xfe && content[1] === 0xff;
  const encoding =
    isBigEndian || (content[0] === 0xff && content[1] === 0xfe) ? "utf16le" : "latin1";
  const inOrder = (bytes: Buffer): Buffer => (isBigEndian ? Buffer.from(bytes).swap16() : bytes);
  const text = inOrder(content).toString(encoding);
  const asInFile = (part: string): string => {
    const lines = text.includes("\r\n") ? part.replace(/\r?\n/g, "\r\n") : part;
    return encoding === "latin1" ? Buffer.from(lines).toString("latin1") : lines;
  };
  const old = asInFile(edit.old);
  const at = placeOf(text, old);
  const changed = text.slice(0, at) + asInFile(edit.new) + text.slice(at + old.length);
  return { content: inOrder(Buffer.from(changed, encoding)), mode };
}

function onlyPlace(text: string, old: string, { path, line }: Edit): number {
  let start = 0;
  for (let passed = 1; passed < (line ?? 1); passed++)
    start = text.indexOf("\n", start) + 1 || text.length;
  const lineEnd = text.indexOf("\n", start);
  const last = line === undefined || lineEnd === -1 ? text.length : lineEnd;
  const at = text.indexOf(old, start);
  const again = text.indexOf(old, at + 1);
  if (old !== "" && at !== -1 && at <= last && (again === -1 || again > last)) return at;
  throw new FixStopped("declined", `The text to replace is not in ${path} exactly once.`);
}
