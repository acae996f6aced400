import { setImmediate as nextTurn } from "node:timers/promises";
import { messageOf } from "../../domain/errors.js";
import type { Gap } from "../../domain/outcome.js";
import { count } from "../../domain/text.js";
import { streamGit } from "../../repo/git.js";
import type { Repo } from "../../repo/repo.js";
import { detect } from "./detect.js";
import { type Leak, leakAt, type Scan } from "./scan.js";

const MOST_BYTES = 64 * 1024 * 1024;

export interface PastLeak extends Leak {
  commit: string;
}

/** The credentials in the lines that the newest `most` commits added, newest first. */
export async function scanHistory(
  repo: Repo,
  inScope: (path: string) => boolean,
  most: number,
  signal: AbortSignal,
): Promise<Scan<PastLeak>> {
  const { patch, problem } = await readPatches(repo, most + 1, signal);
  const scan: Scan<PastLeak> = { leaks: [], gaps: [], read: 0 };
  const stopped = (why: string): Gap => ({
    message: `History before the newest ${count(scan.read, "commit")} was not searched for secrets: ${why}`,
  });
  for (const entry of split(patch, "\n\0")) {
    if (scan.read === most)
      return { ...scan, gaps: [stopped("raise the rule's Threshold to go further back.")] };
    await nextTurn(undefined, { signal });
    const [header, ...files] = [...split(entry, "\ndiff --git ")].map(String);
    const commit = header?.replace("\0", "").trim() ?? "";
    for (const file of files) {
      const path = pathOf(file);
      if (path === undefined || !inScope(path)) continue;
      // The suffix keeps the keystore rule from opening today's file of that name.
      const found = await detect(path.replace(/\.p12$/, ".txt"), addedLines(file));
      for (const it of found) scan.leaks.push({ ...leakAt(path, it), commit });
    }
    scan.read++;
  }
  if (problem === undefined) return scan;
  scan.read = Math.max(0, scan.read - 1);
  return { ...scan, gaps: [stopped(problem)] };
}

async function readPatches(
  repo: Repo,
  commits: number,
  outer: AbortSignal,
): Promise<{ patch: Buffer; problem?: string }> {
  const log = [
    "log",
    `-${commits}`,
    "--format=%x00%H",
    "-p",
    "-U0",
    "-M",
    "--no-ext-diff",
    "--no-textconv",
    "--no-prefix",
    "HEAD",
    "--",
  ];
  const full = new AbortController();
  const parts: Buffer[] = [];
  let size = 0;
  const keep = (part: Buffer): void => {
    size += part.length;
    if (size > MOST_BYTES) full.abort();
    else parts.push(part);
  };
  // A partial clone would otherwise download every old file.
  const options = {
    signal: AbortSignal.any([outer, full.signal]),
    env: { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "" },
  };
  const failure = await streamGit(repo.root, log, keep, options).then(() => undefined, messageOf);
  outer.throwIfAborted();
  const problem = full.signal.aborted ? "the changes pass 64 MiB." : failure?.split("\n")[0];
  return { patch: Buffer.concat(parts), problem };
}

function* split(bytes: Buffer, separator: string): Generator<Buffer> {
  for (let start = 0; start < bytes.length;) {
    const found = bytes.indexOf(separator, start);
    const end = found < 0 ? bytes.length : found;
    yield bytes.subarray(start, end);
    start = end + separator.length;
  }
}

/** The file that a diff leaves behind. Git quotes an odd name in the manner of C. */
function pathOf(diff: string): string | undefined {
  const name = /\n\+\+\+ ([^\n]+?)\t?\n/.exec(diff)?.[1];
  if (name === "/dev/null") return undefined;
  if (!name?.startsWith('"')) return name;
  const escapes: Record<string, string> = { t: "\t", n: "\n", r: "\r" };
  return name.slice(1, -1).replace(/\\(.)/g, (_, char: string) => escapes[char] ?? char);
}

function addedLines(diff: string): string {
  const lines = diff.slice(diff.indexOf("\n@@ ")).split(/\r?\n/);
  return lines.flatMap((line) => (line.startsWith("+") ? [line.slice(1)] : [])).join("\n");
}
