import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Gap } from "../../domain/outcome.js";
import { readableText } from "../../domain/text.js";
import type { Repo } from "../../repo/repo.js";
import { bytesOrNote } from "../../repo/unread.js";
import { detect, type Detected } from "./detect.js";

export interface Leak extends Detected {
  path: string;
}

export interface Scan<T = Leak> {
  leaks: T[];
  gaps: Gap[];
  /** How many files, or commits, were read. */
  read: number;
}

/** The credentials in tracked files, and in new ones that git does not ignore. */
export async function scanWorkingTree(
  repo: Repo,
  inScope: (path: string) => boolean,
  signal: AbortSignal,
): Promise<Scan> {
  const scan: Scan = { leaks: [], gaps: [], read: 0 };
  for (const path of (await repo.files()).filter(
    (it) => inScope(it) && repo.kindOf(it) === "file",
  )) {
    // The rules never wait, so the timer behind the signal needs a turn to fire.
    await nextTurn(undefined, { signal });
    const text = textOf(path, bytesOrNote(repo, path, scan.gaps));
    if (text === undefined) continue;
    scan.read++;
    for (const found of await detect(join(repo.root, path), text))
      scan.leaks.push({ ...found, path });
  }
  return scan;
}

function textOf(path: string, bytes: Buffer | undefined): string | undefined {
  if (!bytes) return undefined;
  const isBinary = readableText(bytes.subarray(0, 8000)).includes("\0");
  return isBinary && !path.endsWith(".p12") ? undefined : readableText(bytes);
}
