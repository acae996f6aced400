import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { groupBy } from "../domain/collections.js";
import { eachBlob, filesAt } from "../repo/history/contents.js";
import type { HistoryContext } from "../repo/history/context.js";
import { renamedSince } from "../repo/history/renames.js";
import { Repo } from "../repo/repo.js";
import { buildGraph, factsCacheOf, type GraphOptions, type SourceFile } from "./graph.js";
import { parsedLanguageOf } from "./languages.js";

const SETTINGS =
  /(?:^|\/)(?:(?:package|lerna|[^/]*sconfig[^/]*|base)\.json|pnpm-workspace\.yaml|go\.mod|pyproject\.toml|setup\.cfg|[^/]*requirements[^/]*\.txt)$/;

/** The graph as it was at a commit. The resolver reads real files, so those that it needs are copied to a scratch folder. */
export async function graphAt(
  context: HistoryContext,
  commit: string,
  options: GraphOptions,
): Promise<SourceFile[]> {
  const copy = new Repo(realpathSync(mkdtempSync(join(tmpdir(), "harness-gc-past-"))), false);
  try {
    await copySource(context, commit, copy);
    const cache = factsCacheOf(context.repo, options.stateFolder);
    const unstored = { ...options, stateFolder: undefined };
    return await buildGraph(copy, { factsOf: (...file) => cache.peek(...file) }, unstored);
  } finally {
    rmSync(copy.root, { recursive: true, force: true });
  }
}

// Blobs are read directly, because a checkout would run the repository's filters.
async function copySource(context: HistoryContext, commit: string, copy: Repo): Promise<void> {
  const files = (await filesAt(context, commit)).filter(
    ({ mode, path }) =>
      mode.startsWith("100") &&
      copy.inside(path) &&
      (parsedLanguageOf(path) || SETTINGS.test(path)),
  );
  const byBlob = groupBy(files, ({ id }) => id);
  await eachBlob(context, [...byBlob.keys()], (bytes, id) => {
    for (const { path } of byBlob.get(id) ?? []) {
      mkdirSync(dirname(join(copy.root, path)), { recursive: true });
      writeFileSync(join(copy.root, path), bytes ?? "");
    }
  });
}

/** An earlier graph with each file under its present name, so that moving code is not taken for changing it. */
export async function underPresentNames(
  context: HistoryContext,
  commit: string,
  files: SourceFile[],
): Promise<SourceFile[]> {
  const moved = await renamedSince(context, commit);
  const renamed = (path: string): string => moved.get(path) ?? path;
  return files.map((file) => ({
    ...file,
    path: renamed(file.path),
    imports: file.imports.map((imported) => ({ ...imported, files: imported.files.map(renamed) })),
  }));
}
