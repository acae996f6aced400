import { type Commit, fromSeconds } from "../../repo/history.js";
import type { Repo } from "../../repo/repo.js";

const ENTRY = /^([0-9a-f]{40,64}) \d+ (\d+).*\n(?:.*\n){2}author-time (-?\d+)$/gm;

/** The commit that wrote each of these lines, white space aside. Lines not yet committed are left out. */
export async function blameLines(
  repo: Repo,
  path: string,
  lines: readonly number[],
  signal: AbortSignal,
): Promise<Map<number, Commit>> {
  const ranges = lines.map((line) => `-L${line},${line}`);
  const blame = ["blame", "--line-porcelain", "-w", "--no-textconv", ...ranges, "--", path];
  const entries = [...(await repo.git(blame, { signal })).matchAll(ENTRY)];
  return new Map(
    entries
      .filter(([, hash = ""]) => !/^0+$/.test(hash))
      .map(([, hash = "", line, seconds]) => [Number(line), { hash, date: fromSeconds(seconds) }]),
  );
}
