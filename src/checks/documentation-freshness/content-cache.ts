import { createHash } from "node:crypto";
import { readCache, writeCache } from "../../state/cache.js";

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
