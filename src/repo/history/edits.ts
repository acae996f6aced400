import { decodeText } from "../../domain/text.js";
import { digest } from "../../state/home.js";
import { remembered } from "./cache.js";
import { pendingChanges } from "./changes.js";
import { eachFile } from "./contents.js";
import type { HistoryContext } from "./context.js";
import type { LogCommit } from "./log.js";
import { lacking, versionName, versionsOf } from "./versions.js";

export interface Edits {
  /** Newest first. */
  of: (path: string) => LogCommit[];
  /** It is new, or has been changed since the last commit. */
  isUncommitted: (path: string) => boolean;
}

/** When the wording of these files changed. A merged branch is one edit; a move or a change of white space is none. */
export async function readEdits(context: HistoryContext, paths: readonly string[]): Promise<Edits> {
  const [all, pending] = await Promise.all([
    versionsOf(context, paths),
    pendingChanges(context.repo),
  ]);
  const versions = new Map(
    [...all].map(([path, list]) => [path, list.filter(({ commit }) => commit.isMainline)]),
  );
  const names = [...versions.values()].flat().map(versionName);
  const wordings = await remembered(context, { name: "wordings" }, names, async (unread) => {
    const read = new Map<string, string>();
    await eachFile(context, unread, (bytes, name) =>
      read.set(name, bytes ? wordingOf(bytes) : name),
    );
    const missing = unread.find((name) => !read.has(name) && !name.includes("\n"));
    if (missing) throw lacking(missing);
    return read;
  });
  const wordingsOf = (path: string): (string | undefined)[] =>
    versions.get(path)?.map((version) => wordings.get(versionName(version))) ?? [];
  const of = (path: string): LogCommit[] => {
    const list = [...wordingsOf(path), wordingOf(Buffer.alloc(0))];
    return (
      versions.get(path)?.flatMap(({ commit }, at) => (list[at] === list[at + 1] ? [] : commit)) ??
      []
    );
  };
  const touched = new Set(pending.map(({ path }) => path));
  const isReworded = (path: string): boolean => {
    const bytes = context.repo.bytes(path);
    return !bytes || wordingOf(bytes) !== wordingsOf(path)[0];
  };
  return {
    of,
    isUncommitted: (path) => of(path).length === 0 || (touched.has(path) && isReworded(path)),
  };
}

function wordingOf(bytes: Buffer): string {
  const lines = decodeText(bytes)
    .replace(/[^\S\n]+/g, "")
    .split("\n");
  return digest(lines.filter(Boolean).join("\n")).slice(0, 16);
}

/** The edits of `source` that came after the last of `derived`, newest first. */
export function editsSince(edits: Edits, source: string, derived: string): LogCommit[] {
  const [last] = edits.of(derived);
  if (!last || edits.isUncommitted(derived)) return [];
  return edits.of(source).filter(({ rank }) => rank < last.rank);
}
