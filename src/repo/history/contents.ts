import { unique } from "../../domain/collections.js";
import { readableText } from "../../domain/text.js";
import { GitError, splitNul, streamGit } from "../git.js";
import { MAX_FILE_BYTES } from "../file-bytes.js";
import { gitOptions, type HistoryContext } from "./context.js";

/**
 * Hands on the contents of each of `names` in turn, and holds only one at a time. A name is a blob's
 * id or `revision:path`. One that names no file is passed over, and one over 32 MiB comes as undefined.
 */
export async function eachFile(
  context: HistoryContext,
  names: readonly string[],
  onFile: (bytes: Buffer | undefined, name: string) => void,
): Promise<void> {
  const asked = unique(names).filter((name) => !name.includes("\n"));
  if (asked.length === 0) return;
  let index = 0;
  let header = "";
  /** The object that is arriving, and the line break after it. */
  let body: { parts: Buffer[] | undefined; left: number; isFile: boolean } | undefined;
  const parse = (chunk: Buffer): void => {
    for (let at = 0; at < chunk.length;) {
      if (body) {
        const part = chunk.subarray(at, at + body.left);
        body.parts?.push(part);
        body.left -= part.length;
        at += part.length;
        if (body.left > 0) return;
        const whole = body.parts?.length === 1 ? part : body.parts && Buffer.concat(body.parts);
        if (body.isFile) onFile(whole?.subarray(0, -1), asked[index] as string);
        body = undefined;
        index++;
        continue;
      }
      const end = chunk.indexOf(0x0a, at);
      header += chunk.toString("latin1", at, end === -1 ? undefined : end);
      if (end === -1) return;
      const [, type, size] = /^(\w+) (\d+)$/.exec(header) ?? [];
      const parts = Number(size) > MAX_FILE_BYTES ? undefined : [];
      if (size === undefined) index++;
      else body = { parts, left: Number(size) + 1, isFile: type === "blob" };
      header = "";
      at = end + 1;
    }
  };
  // Thrown from a stream's listener, an error would end the process.
  const errors: unknown[] = [];
  const onOutput = (chunk: Buffer): void => {
    try {
      if (errors.length === 0) parse(chunk);
    } catch (error) {
      errors.push(error);
    }
  };
  const read = ["cat-file", "--batch=%(objecttype) %(objectsize)", "--buffer"];
  await streamGit(context.repo.root, read, onOutput, gitOptions(context, asked));
  if (errors.length > 0) throw errors[0];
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
