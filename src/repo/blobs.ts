import { GitError, streamGit } from "./git.js";
import { localOnly } from "./past.js";
import { MAX_FILE_BYTES, type Repo } from "./repo.js";

/**
 * Hands on the contents of each of `blobs` in turn, with its index, and holds only one at a time.
 * One that is too large to read comes as undefined. Throws a `GitError` if the clone lacks any.
 */
export async function eachBlob(
  repo: Repo,
  blobs: readonly string[],
  onBlob: (bytes: Buffer | undefined, index: number) => void,
  signal: AbortSignal,
): Promise<void> {
  if (blobs.length === 0) return;
  let [index, missing] = [0, 0];
  let header = "";
  /** The blob that is arriving, and the line break after it. */
  let body: { parts: Buffer[] | undefined; left: number } | undefined;
  const onOutput = (chunk: Buffer): void => {
    for (let at = 0; at < chunk.length;) {
      if (body) {
        const part = chunk.subarray(at, at + body.left);
        body.parts?.push(part);
        body.left -= part.length;
        at += part.length;
        if (body.left > 0) return;
        const whole = body.parts?.length === 1 ? part : body.parts && Buffer.concat(body.parts);
        onBlob(whole?.subarray(0, -1), index);
        body = undefined;
        index++;
        continue;
      }
      const end = chunk.indexOf(0x0a, at);
      header += chunk.toString("latin1", at, end === -1 ? undefined : end);
      if (end === -1) return;
      const size = Number(header);
      if (Number.isNaN(size)) [index, missing] = [index + 1, missing + 1];
      else body = { parts: size > MAX_FILE_BYTES ? undefined : [], left: size + 1 };
      header = "";
      at = end + 1;
    }
  };
  const read = ["cat-file", "--batch=%(objectsize)", "--buffer"];
  await streamGit(repo.root, read, onOutput, localOnly(signal, `${blobs.join("\n")}\n`));
  if (missing > 0) throw new GitError(`git cat-file failed: ${missing} objects are missing.`);
}
