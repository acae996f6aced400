import { streamGit } from "./git.js";
import { localOnly } from "./past.js";
import { UNCOMMITTED } from "./removals.js";
import type { Repo } from "./repo.js";

/** Hears of a line that `commit` took out of the file at `path`. */
export type OnRemovedLine = (line: string, path: string, commit: string) => void;

export interface Search {
  pathspecs: readonly string[];
  onLine: OnRemovedLine;
  signal: AbortSignal;
}

const PATCH = [
  ...["-p", "-U0", "--no-renames", "--diff-filter=MD"],
  ...["--no-ext-diff", "--no-textconv", "--no-color", "--src-prefix=a/", "--dst-prefix=b/"],
];

/** Lines that the working tree has lost since HEAD. */
export function linesRemovedSinceHead(repo: Repo, search: Search): Promise<void> {
  return readPatches(repo, ["diff-index", ...PATCH, "HEAD"], search);
}

/** Lines that each commit of a revision range removed, newest first. */
export function linesRemovedIn(repo: Repo, range: string, search: Search): Promise<void> {
  return readPatches(repo, ["log", ...PATCH, "--format=%H", range], search);
}

/** Lines that each of `commits` lacks and the next in the list, an older one, has. */
export async function linesRemovedBetween(
  repo: Repo,
  commits: readonly string[],
  search: Search,
): Promise<void> {
  const pairs = commits.slice(1).map((older, index) => `${commits[index]} ${older}\n`);
  if (pairs.length === 0) return;
  await readPatches(repo, ["diff-tree", "--stdin", "-r", ...PATCH], search, pairs.join(""));
}

const LONGEST_LINE = 100_000;

async function readPatches(
  repo: Repo,
  args: readonly string[],
  { pathspecs, onLine, signal }: Search,
  input?: string,
): Promise<void> {
  let [commit, path] = [UNCOMMITTED, ""];
  let inHeader = false;
  let unfinished: Buffer = Buffer.alloc(0);
  // Each line is decoded by itself: a slice of a decoded chunk would keep all of that chunk alive.
  const onOutput = (chunk: Buffer): void => {
    const bytes = Buffer.concat([unfinished, chunk]);
    // One character to a byte: a string is searched far quicker than a buffer.
    const marks = bytes.toString("latin1");
    let start = 0;
    for (let end; (end = marks.indexOf("\n", start)) !== -1; start = end + 1) {
      const mark = marks[start];
      if (mark === "@") inHeader = false;
      if (mark === "@" || mark === "+") continue;
      const line = bytes.toString("utf8", start, end);
      if (mark === "-" && inHeader) path = line.replace(/^--- "?a\/|"?\t?$/g, "");
      else if (mark === "-") onLine(line.slice(1).trimEnd(), path, commit);
      else if (line.startsWith("diff ")) inHeader = true;
      else if (/^[0-9a-f]{40,64}$/.test(line)) commit = line;
    }
    unfinished = bytes.subarray(start, start + LONGEST_LINE);
  };
  await streamGit(repo.root, [...args, "--", ...pathspecs], onOutput, localOnly(signal, input));
}
