import { lstatSync } from "node:fs";
import type { Repo } from "../repo/repo.js";
import { bytesOrNote } from "../repo/unread.js";
import { readCache, writeCache } from "../state/cache.js";
import { digest } from "../state/home.js";
import { type Facts, failedSyntax } from "./facts.js";
import type { ParsedLanguage } from "./languages.js";
import { readFacts } from "./parse/parse.js";

/** Raise it when a parser comes to record something else for the same file. */
const FORMAT = "3";

/** Longer than the coarsest clock that a file system keeps. */
const SETTLED_MS = 3000;

const UNREADABLE: Facts = { ...failedSyntax("it could not be read"), lines: 0 };

interface Entry {
  path: string;
  content: string;
  stamp?: string;
  facts: Facts;
}

/** The facts of a repository's files, by content. It keeps one entry for each path, so it never outgrows the tree. */
export class FactsCache {
  readonly #stateFolder: string | undefined;
  readonly #byPath: Map<string, Entry>;
  readonly #byContent: Map<string, Facts>;
  #changed = false;

  constructor(stateFolder: string | undefined) {
    const entries = (stateFolder && readCache<Entry[]>(stateFolder, "graph", FORMAT)) || [];
    this.#stateFolder = stateFolder;
    this.#byPath = new Map(entries.map((entry) => [entry.path, entry]));
    this.#byContent = new Map(entries.map(({ content, facts }) => [content, facts]));
  }

  async factsOf(repo: Repo, path: string, language: ParsedLanguage): Promise<Facts> {
    const known = this.#byPath.get(path);
    const stamp = stampOf(repo, path);
    if (stamp !== undefined && known?.stamp === stamp) return known.facts;
    const { content, facts } = await this.#read(repo, path, language);
    // Only a syntax error has a line. Any other failure may be the machine's, such as too little memory.
    if (facts.failure && facts.failure.line === undefined) return facts;
    if (content !== undefined && (known?.content !== content || known.stamp !== stamp)) {
      this.#byPath.set(path, { path, content, stamp, facts });
      this.#byContent.set(content, facts);
      this.#changed = true;
    }
    return facts;
  }

  /** As `factsOf`, but it keeps nothing: for a file as it was in the past. */
  async peek(repo: Repo, path: string, language: ParsedLanguage): Promise<Facts> {
    return (await this.#read(repo, path, language)).facts;
  }

  /** Stores the entries of those paths that are still in the tree. */
  save(paths: readonly string[]): void {
    if (!this.#changed || !this.#stateFolder) return;
    const entries = paths.map((path) => this.#byPath.get(path)).filter(Boolean);
    writeCache(this.#stateFolder, "graph", FORMAT, entries);
    this.#changed = false;
  }

  async #read(
    repo: Repo,
    path: string,
    language: ParsedLanguage,
  ): Promise<{ content?: string; facts: Facts }> {
    const bytes = bytesOrNote(repo, path, []);
    if (!bytes) return { facts: UNREADABLE };
    const content = `${digest(bytes).slice(0, 32)}${/(?:\.d)?\.\w+$/.exec(path)?.[0]}`;
    return {
      content,
      facts: this.#byContent.get(content) ?? (await readFacts(path, language, bytes)),
    };
  }
}

/**
 * Tells without a read that a file is as it was, in the way of git's index. A file that has just
 * changed has no stamp, as it could change again within the same tick of the clock.
 */
function stampOf(repo: Repo, path: string): string | undefined {
  try {
    const stats = lstatSync(`${repo.root}/${path}`);
    const { ino, size, mtimeMs, ctimeMs } = stats;
    const isSettled = stats.isFile() && Date.now() - Math.max(mtimeMs, ctimeMs) > SETTLED_MS;
    return isSettled ? `${ino} ${size} ${mtimeMs} ${ctimeMs}` : undefined;
  } catch {
    // Reading it will tell what is wrong.
    return undefined;
  }
}
