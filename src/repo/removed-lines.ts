import { StringDecoder } from "node:string_decoder";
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
export function linesRemovedBetween(
  repo: Repo,
  commits: readonly string[],
  search: Search,
): Promise<void> {
  const pairs = commits.slice(1).map((older, index) => `${commits[index]} ${older}\n`);
  return readPatches(repo, ["diff-tree", "--stdin", "-r", ...PATCH], search, pairs.join(""));
}

const LONGEST_LINE = 100_000;

async function readPatches(
  repo: Repo,
  args: readonly string[],
  { pathspecs, onLine, signal }: Search,
  input?: string,
): Promise<void> {
  const decoder = new StringDecoder();
  let [commit, path, unfinished] = [UNCOMMITTED, "", ""];
  let inHeader = false;
  const onOutput = (chunk: Buffer): void => {
    const lines = (unfinished + decoder.write(chunk)).split("\n");
    unfinished = (lines.pop() ?? "").slice(0, LONGEST_LINE);
    for (const line of lines) {
      if (line[0] === "+") continue;
      if (line[0] === "@") inHeader = false;
      else if (line[0] === "-" && inHeader) path = line.replace(/^--- "?a\/|"?\t?$/g, "");
      else if (line[0] === "-") onLine(line.slice(1), path, commit);
      else if (line.startsWith("diff ")) inHeader = true;
      else if (/^[0-9a-f]{40,64}$/.test(line)) commit = line;
    }
  };
  await streamGit(repo.root, [...args, "--", ...pathspecs], onOutput, localOnly(signal, input));
}
