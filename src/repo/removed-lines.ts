import { streamGit } from "./git.js";
import { localOnly } from "./past.js";
import { pendingChanges, UNCOMMITTED } from "./changes.js";
import type { Repo } from "./repo.js";

/** Hears of a line that `commit` took out of the file at `path`. Keep only what is `detached` from it. */
export type OnRemovedLine = (line: string, path: string, commit: string) => void;

export interface Search {
  pathspecs: readonly string[];
  onLine: OnRemovedLine;
  signal: AbortSignal;
}

const PATCH = [
  ...["-p", "-U0", "--no-renames", "--diff-filter=MD"],
  // Git need not spend time on making it pleasant to read.
  ...["--full-index", "--no-indent-heuristic"],
  ...["--no-ext-diff", "--no-textconv", "--no-color", "--src-prefix=a/", "--dst-prefix=b/"],
];

/** Lines that the working tree has lost since HEAD. */
export async function linesRemovedSinceHead(repo: Repo, search: Search): Promise<void> {
  if ((await pendingChanges(repo)).length === 0) return;
  await readPatches(repo, ["diff-index", ...PATCH, "HEAD"], search);
}

/** Lines that each commit of a revision range removed, newest first. */
export function linesRemovedIn(repo: Repo, range: string, search: Search): Promise<void> {
  return readPatches(repo, ["log", ...PATCH, "--format=%H", range], search);
}

const LONGEST_LINE = 100_000;
const TELLING_LINE = /\n(?:-[^\n]*|diff |[0-9a-f]{40,64}(?=\n))/g;

/** A copy to keep: a slice of git's output would keep the whole chunk alive. */
export function detached(text: string): string {
  return Buffer.from(text).toString();
}

async function readPatches(
  repo: Repo,
  args: readonly string[],
  { pathspecs, onLine, signal }: Search,
): Promise<void> {
  let [commit, path] = [UNCOMMITTED, ""];
  let inHeader = false;
  let unfinished: Buffer = Buffer.alloc(0);
  const onOutput = (chunk: Buffer): void => {
    const bytes = Buffer.concat([unfinished, chunk]);
    const end = bytes.lastIndexOf("\n");
    unfinished = bytes.subarray(end + 1, end + 1 + LONGEST_LINE);
    for (const line of `\n${bytes.toString("utf8", 0, end + 1)}`.match(TELLING_LINE) ?? []) {
      const isRemoval = line[1] === "-";
      if (isRemoval && !inHeader) onLine(line.slice(2).trimEnd(), path, commit);
      else if (isRemoval) {
        path = detached(line.replace(/^\n--- "?a\/|"?\t?$/g, ""));
        inHeader = false;
      } else if (line === "\ndiff ") inHeader = true;
      else commit = detached(line.slice(1));
    }
  };
  await streamGit(repo.root, [...args, "--", ...pathspecs], onOutput, localOnly(signal));
}
