import { setImmediate as nextTurn } from "node:timers/promises";
import type { Gap } from "../../domain/outcome.js";
import { count } from "../../domain/text.js";
import type { Repo } from "../../repo/repo.js";
import { readAdditions } from "../../repo/history/additions.js";
import { detect } from "./detect.js";
import type { Leak, Scan } from "./scan.js";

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
  const { commits, problem } = await readAdditions(repo, inScope, most + 1, signal);
  const scan: Scan<PastLeak> = { leaks: [], gaps: [], read: 0 };
  const stopped = (why: string): Gap => ({
    message: `History before the newest ${count(scan.read, "commit")} was not searched for secrets: ${why}`,
  });
  for (const { commit, files } of commits) {
    if (scan.read === most)
      return { ...scan, gaps: [stopped("raise the rule's Threshold to go further back.")] };
    await nextTurn(undefined, { signal });
    for (const { path, text } of files) {
      // The suffix keeps the keystore rule from opening today's file of that name.
      const found = await detect(path.replace(/\.p12$/, ".txt"), text);
      for (const it of found) scan.leaks.push({ ...it, path, commit });
    }
    scan.read++;
  }
  if (problem === undefined) return scan;
  scan.read = Math.max(0, scan.read - 1);
  return { ...scan, gaps: [stopped(problem)] };
}
