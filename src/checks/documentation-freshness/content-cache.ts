import { createHash } from "node:crypto";
import { isWorthWriting, readCache, writeCache } from "../../state/cache.js";

const NAME = "documents";

type Entry = [content: string, byTopic: Record<string, unknown>];

/** What was worked out from each file's text, kept from run to run. A file that git knows to be unchanged is not opened. */
export class ContentCache {
  readonly #entries: Map<string, Entry>;
  /** Those that this run has checked against their files. */
  readonly #used = new Map<string, Entry>();
  readonly #changed = new Set<string>();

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
  get<T>(topic: string, path: string, compute: (text: string, path: string) => T): T | undefined {
    const byTopic = (this.#used.get(path) ?? this.#open(path))[1];
    if (!(topic in byTopic)) {
      const text = this.read(path);
      if (text === undefined) return undefined;
      byTopic[topic] = compute(text, path);
      this.#changed.add(path);
    }
    return byTopic[topic] as T;
  }

  #open(path: string): Entry {
    const content = this.blobs.get(path) ?? digest(this.read(path));
    const saved = this.#entries.get(path);
    const entry: Entry = saved?.[0] === content ? saved : [content, {}];
    this.#used.set(path, entry);
    return entry;
  }

  /** Keeps only the files that this run asked about. */
  save(): void {
    if (isWorthWriting(this.#changed.size, this.#used.size))
      writeCache(this.stateFolder, NAME, "", [...this.#used]);
  }
}

function digest(text: string | undefined): string {
  return text === undefined ? "" : createHash("sha1").update(text).digest("base64");
}
