import { createHash } from "node:crypto";
import { readCache, writeCache } from "../../state/cache.js";
import { splitNul } from "../../repo/git.js";
import type { Repo } from "../../repo/repo.js";

const NAME = "documents";

type Entry = [content: string, value: unknown];

/** What was worked out from each file's text, kept from run to run. A file that git knows to be unchanged is not opened. */
export class ContentCache {
  readonly #entries: Map<string, Entry>;
  readonly #used = new Set<string>();
  #isChanged = false;

  constructor(
    readonly stateFolder: string,
    readonly blobs: ReadonlyMap<string, string>,
    readonly read: (path: string) => string | undefined,
  ) {
    const saved = readCache<[string, Entry][]>(stateFolder, NAME, "");
    this.#entries = new Map(saved);
  }

  /**
   * `topic` names the question. `compute` depends on the path and the text alone, and returns what JSON can hold.
   * Undefined for a file that cannot be read. Do not change the result.
   */
  get<T>(topic: string, path: string, compute: (text: string) => T): T | undefined {
    const key = `${topic} ${path}`;
    const content = this.blobs.get(path) ?? digest(this.read(path));
    let entry = this.#entries.get(key);
    if (!entry || entry[0] !== content) {
      const text = this.read(path);
      if (text === undefined) return undefined;
      this.#entries.set(key, (entry = [content, compute(text)]));
      this.#isChanged = true;
    }
    this.#used.add(key);
    return entry[1] as T;
  }

  /** Keeps only what this run used. */
  save(): void {
    if (!this.#isChanged) return;
    const used = [...this.#entries].filter(([key]) => this.#used.has(key));
    writeCache(this.stateFolder, NAME, "", used);
  }
}

function digest(text: string | undefined): string {
  return text === undefined ? "" : createHash("sha1").update(text).digest("base64");
}

/** The blob of each plain file that is on disk as it is in the index. */
export async function unchangedBlobs(repo: Repo): Promise<Map<string, string>> {
  const blobs = new Map<string, string>();
  if (!repo.isGit) return blobs;
  const [staged, changed] = await Promise.all([
    repo.git(["ls-files", "-z", "-v", "--stage"]),
    repo.git(["diff-files", "-z", "--name-only", "--ignore-submodules"]),
  ]);
  for (const entry of splitNul(staged)) {
    // Another letter marks a file that git was told not to look at, or a conflict.
    if (!entry.startsWith("H 100")) continue;
    blobs.set(entry.slice(entry.indexOf("\t") + 1), entry.slice(9, 29));
  }
  for (const path of splitNul(changed)) blobs.delete(path);
  return blobs;
}
