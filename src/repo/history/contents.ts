import { unique } from "../../domain/collections.js";
import { readableText } from "../../domain/text.js";
import { GitError, splitNul } from "../git.js";
import { gitOptions, type HistoryContext } from "./context.js";
import { type OnFile, readObjects } from "./object-reader.js";

/**
 * Hands on the contents of each of `names` in turn, and holds only one at a time. A name is a blob's
 * id or `revision:path`. One that names no file is passed over, and one over 32 MiB comes as undefined.
 */
export async function eachFile(
  context: HistoryContext,
  names: readonly string[],
  onFile: OnFile,
): Promise<void> {
  const asked = unique(names).filter((name) => !name.includes("\n"));
  if (asked.length > 0) await readObjects(context, asked, onFile);
}

/** As `eachFile`, for blobs that are known to exist. Throws a `GitError`, after the rest, if the clone lacks any. */
export async function eachBlob(
  context: HistoryContext,
  ids: readonly string[],
  onBlob: (bytes: Buffer | undefined, id: string) => void,
): Promise<void> {
  const missing = new Set(ids);
  await eachFile(context, ids, (bytes, id) => {
    missing.delete(id);
    onBlob(bytes, id);
  });
  if (missing.size > 0)
    throw new GitError(`git cat-file failed: ${missing.size} objects are missing.`);
}

/** The text of each `revision:path` that names a file. */
export async function textsAt(
  context: HistoryContext,
  names: readonly string[],
): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  await eachFile(context, names, (bytes, name) => bytes && texts.set(name, readableText(bytes)));
  return texts;
}

export interface TreeEntry {
  path: string;
  /** Such as `100644`, `120000` (link) or `160000` (submodule). */
  mode: string;
  id: string;
}

/** The files of a commit, or only those at or under `path`. */
export async function filesAt(
  context: HistoryContext,
  commit: string,
  path?: string,
): Promise<TreeEntry[]> {
  const list = [
    "--literal-pathspecs",
    "ls-tree",
    "-r",
    "-z",
    commit,
    "--",
    ...(path ? [path] : []),
  ];
  return splitNul(await context.repo.git(list, gitOptions(context))).map((entry) => {
    const tab = entry.indexOf("\t");
    const [mode = "", , id = ""] = entry.slice(0, tab).split(" ");
    return { path: entry.slice(tab + 1), mode, id };
  });
}
