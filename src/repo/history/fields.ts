import { type GitOptions, streamGit } from "../git.js";
import type { Repo } from "../repo.js";

/** Runs a `-z` command, and hands on each field of its output as it arrives. */
export function eachField(
  repo: Repo,
  args: readonly string[],
  options: GitOptions,
  onField: (field: string) => void,
): Promise<void> {
  let unfinished: Buffer = Buffer.alloc(0);
  const onOutput = (chunk: Buffer): void => {
    const bytes = unfinished.length > 0 ? Buffer.concat([unfinished, chunk]) : chunk;
    const end = bytes.lastIndexOf(0);
    unfinished = bytes.subarray(end + 1);
    if (end !== -1) bytes.toString("utf8", 0, end).split("\0").forEach(onField);
  };
  return streamGit(repo.root, args, onOutput, options);
}
