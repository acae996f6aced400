import { readCache, writeCache } from "../state/cache.js";
import { digest } from "../state/home.js";
import type { Facts } from "./facts.js";
import type { Language } from "./languages.js";
import { readFacts } from "./parse/parse.js";

/** Raise it when a parser comes to record something else for the same file. */
const FORMAT = "2";

type Entry = [path: string, content: string, facts: Facts];

/** The facts of a repository's files, by content. It keeps one entry for each path, so it never outgrows the tree. */
export class FactsCache {
  readonly #stateFolder: string | undefined;
  readonly #byPath: Map<string, Entry>;
  readonly #byContent: Map<string, Facts>;
  #changed = false;

  constructor(stateFolder: string | undefined) {
    const entries = (stateFolder && readCache<Entry[]>(stateFolder, "graph", FORMAT)) || [];
    this.#stateFolder = stateFolder;
    this.#byPath = new Map(entries.map((entry) => [entry[0], entry]));
    this.#byContent = new Map(entries.map(([, content, facts]) => [content, facts]));
  }

  async factsOf(path: string, language: Language, bytes: Uint8Array): Promise<Facts> {
    const content = contentKey(path, bytes);
    const facts = this.#byContent.get(content) ?? (await readFacts(path, language, bytes));
    if (this.#byPath.get(path)?.[1] !== content) {
      this.#byPath.set(path, [path, content, facts]);
      this.#byContent.set(content, facts);
      this.#changed = true;
    }
    return facts;
  }

  /** As `factsOf`, but it keeps nothing: for a file as it was in the past. */
  async peek(path: string, language: Language, bytes: Uint8Array): Promise<Facts> {
    return this.#byContent.get(contentKey(path, bytes)) ?? readFacts(path, language, bytes);
  }

  /** Stores the entries of those paths that are still in the tree. */
  save(paths: readonly string[]): void {
    if (!this.#changed || !this.#stateFolder) return;
    const entries = paths.map((path) => this.#byPath.get(path)).filter(Boolean);
    writeCache(this.#stateFolder, "graph", FORMAT, entries);
    this.#changed = false;
  }
}

function contentKey(path: string, bytes: Uint8Array): string {
  return `${digest(bytes).slice(0, 32)}${/(?:\.d)?\.\w+$/.exec(path)?.[0]}`;
}
