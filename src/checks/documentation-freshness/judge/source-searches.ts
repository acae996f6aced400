import { groupBy, memoize } from "../../../domain/collections.js";
import { isWorthWriting, readCache, writeCache } from "../../../state/cache.js";
import type { Tree } from "../tree.js";

const NAME = "names";

/** Which files a search reads. */
export type Scope = "product" | "other";

/** What the searches of one topic found in the files of its scope. */
export interface Searched {
  /** The names that none of them holds. */
  absent: string[];
  /** For each of the other names, one file that holds it. */
  holders: [name: string, path: string][];
}

interface Saved {
  /** The blob of each file, by scope and path. */
  scopes: Partial<Record<Scope, [path: string, blob: string][]>>;
  topics: Record<string, Searched | undefined>;
}

interface Files {
  /** Those that the last run did not search as they are now. */
  changed: string[];
  same: ReadonlySet<string>;
}

/** What the last run's searches for names found, and in which files. This run's take their place, all at once. */
export class SourceSearches {
  readonly #last: Saved;
  readonly #blobs = new Map<Scope, Map<string, string>>();
  readonly #topics: Saved["topics"] = {};
  readonly #key: string;
  /** The files that this run had to open. */
  readonly opened = new Set<string>();

  constructor(
    readonly stateFolder: string | undefined,
    tree: Tree,
    readonly unchanged: ReadonlyMap<string, string>,
    readonly pathsIn: (scope: Scope) => readonly string[],
  ) {
    // Whether a name counts can depend on the top folders.
    this.#key = [...tree.folders].filter((folder) => !folder.includes("/")).join("/");
    const saved = stateFolder && readCache<Saved>(stateFolder, NAME, this.#key);
    this.#last = saved || { scopes: {}, topics: {} };
  }

  readonly filesIn = memoize((scope: Scope): Files => {
    const [then, now] = [new Map(this.#last.scopes[scope]), new Map<string, string>()];
    this.#blobs.set(scope, now);
    const bySame = groupBy(this.pathsIn(scope), (path) => {
      const blob = this.unchanged.get(path);
      if (blob !== undefined) now.set(path, blob);
      return blob !== undefined && blob === then.get(path);
    });
    return { changed: bySame.get(false) ?? [], same: new Set(bySame.get(true)) };
  });

  last(topic: string): Searched | undefined {
    return this.#last.topics[topic];
  }

  add(topic: string, { absent, holders }: Searched): void {
    const known = this.#topics[topic];
    this.#topics[topic] = {
      absent: absent.concat(known?.absent ?? []),
      holders: holders.concat(known?.holders ?? []),
    };
  }

  /** A file that could not be read is tried again next time. */
  forget(scope: Scope, path: string): void {
    this.#blobs.get(scope)?.delete(path);
  }

  save(): void {
    if (!this.stateFolder || !isWorthWriting(this.opened.size, this.unchanged.size)) return;
    const scopes = Object.fromEntries([...this.#blobs].map(([scope, now]) => [scope, [...now]]));
    writeCache<Saved>(this.stateFolder, NAME, this.#key, { scopes, topics: this.#topics });
  }
}
