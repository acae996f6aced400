import { setImmediate } from "node:timers/promises";
import { once } from "../domain/collections.js";
import type { Repo } from "../repo/repo.js";
import { FactsCache } from "./facts-cache.js";
import type { Facts, ImportSite } from "./facts.js";
import { type ParsedLanguage, parsedLanguageOf } from "./languages.js";
import type { Resolution, Resolver } from "./resolve/resolution.js";

type Imported<Kind> = Pick<ImportSite, "specifier" | "line" | "typeOnly"> &
  Extract<Resolution, { kind: Kind }>;

export type InternalImport = Imported<"internal">;
export type ExternalImport = Imported<"external">;
export type UnresolvedImport = Imported<"unresolved">;

export interface SourceFile extends Omit<Facts, "imports"> {
  path: string;
  language: ParsedLanguage;
  /** Imports of the repository's own files. */
  imports: InternalImport[];
  /** Imports of declared dependencies and of the standard library. */
  externals: ExternalImport[];
  unresolved: UnresolvedImport[];
}

export interface GraphOptions {
  /** Where facts are cached between runs. Without it nothing is read or written. */
  stateFolder?: string;
  signal?: AbortSignal;
  /** Which files to parse; by default, all. Imports resolve to any file, parsed or not. */
  include?: (path: string) => boolean;
}

/** The TypeScript, JavaScript, Python and Go files of a repository, with their imports resolved. Sorted by path. */
export async function codeGraph(repo: Repo, options: GraphOptions = {}): Promise<SourceFile[]> {
  const cache = factsCacheOf(repo, options.stateFolder);
  try {
    return await buildGraph(repo, cache, options);
  } finally {
    // Even a run that timed out leaves the next one less to do.
    cache.save(await repo.files());
  }
}

// Held by the repository's view, so that checks share it and it goes when the view does.
const cachesOf = (): Map<string | undefined, FactsCache> => new Map();

export function factsCacheOf(repo: Repo, stateFolder: string | undefined): FactsCache {
  const caches = repo.shared(cachesOf);
  const cache = caches.get(stateFolder) ?? new FactsCache(stateFolder);
  caches.set(stateFolder, cache);
  return cache;
}

export async function buildGraph(
  repo: Repo,
  cache: Pick<FactsCache, "factsOf">,
  { signal, stateFolder, include = () => true }: GraphOptions,
): Promise<SourceFile[]> {
  const paths = await repo.files();
  const files = new Set(paths);
  const resolvers = lazyResolvers(repo, files, stateFolder);
  const graph: SourceFile[] = [];
  try {
    for (const path of paths) {
      const language = include(path) && parsedLanguageOf(path);
      if (!language) continue;
      // A link's imports are those of its target, and start from there.
      if (repo.kindOf(path) === "link" && files.has(repo.realPath(path) ?? "")) continue;
      // Lets a timeout or Ctrl-C be heard.
      if (graph.length % 32 === 0) await setImmediate();
      signal?.throwIfAborted();
      const facts = await cache.factsOf(repo, path, language);
      graph.push(sourceFile(path, language, facts, await resolvers[language]()));
    }
  } finally {
    resolvers.release();
  }
  return graph;
}

function lazyResolvers(
  repo: Repo,
  files: ReadonlySet<string>,
  stateFolder: string | undefined,
): Record<ParsedLanguage, () => Promise<Resolver>> & { release: () => void } {
  let opened: { release: () => void } | undefined;
  const script = once(async () => {
    const resolver = await (
      await import("./resolve/script.js")
    ).ScriptResolver.open(repo, files, stateFolder);
    opened = resolver;
    return resolver.resolve;
  });
  return {
    typescript: script,
    javascript: script,
    python: once(async () => (await import("./resolve/python.js")).pythonResolver(repo, files)),
    go: once(async () => (await import("./resolve/go.js")).goResolver(repo, files)),
    release: () => opened?.release(),
  };
}

const COMPUTED: Resolution = { kind: "unresolved", reason: "its name is computed at run time" };

function sourceFile(
  path: string,
  language: ParsedLanguage,
  facts: Facts,
  resolve: Resolver,
): SourceFile {
  const { imports: sites, ...rest } = facts;
  const file: SourceFile = {
    path,
    language,
    ...rest,
    imports: [],
    externals: [],
    unresolved: [],
  };
  for (const site of sites) {
    const { specifier, line, typeOnly } = site;
    for (const resolution of site.computed ? [COMPUTED] : resolve(path, site)) {
      const imported = { specifier, line, typeOnly, ...resolution };
      if (imported.kind === "internal") file.imports.push(imported);
      else if (imported.kind === "external") file.externals.push(imported);
      else file.unresolved.push(imported);
    }
  }
  return file;
}
