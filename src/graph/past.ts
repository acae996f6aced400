import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { chunks } from "../domain/collections.js";
import { gitBytes, splitNul } from "../repo/git.js";
import { Repo } from "../repo/repo.js";
import { buildGraph, factsCacheOf, type GraphOptions, type SourceFile } from "./graph.js";
import { parsedLanguageOf } from "./languages.js";

const SETTINGS =
  /(?:^|\/)(?:(?:package|lerna|[^/]*sconfig[^/]*|base)\.json|pnpm-workspace\.yaml|go\.mod|pyproject\.toml|setup\.cfg|[^/]*requirements[^/]*\.txt)$/;
const BLOBS_AT_ONCE = 500;

/** The last commit on the checked-out line of history that was made by `date`. */
export async function commitAt(repo: Repo, date: Date): Promise<string | undefined> {
  const ask = ["rev-list", "-1", "--first-parent", `--before=${date.toISOString()}`, "HEAD", "--"];
  return (await repo.git(ask)).trim() || undefined;
}

/** The graph as it was at a commit. The resolver reads real files, so those that it needs are copied to a scratch folder. */
export async function graphAt(
  repo: Repo,
  commit: string,
  options: GraphOptions,
): Promise<SourceFile[]> {
  const copy = new Repo(realpathSync(mkdtempSync(join(tmpdir(), "harness-gc-past-"))), false);
  try {
    await copySource(repo, commit, copy, options.signal);
    const cache = factsCacheOf(repo, options.stateFolder);
    const unstored = { ...options, stateFolder: undefined };
    return await buildGraph(copy, { factsOf: (...file) => cache.peek(...file) }, unstored);
  } finally {
    rmSync(copy.root, { recursive: true, force: true });
  }
}

// Blobs are read directly, because a checkout would run the repository's filters.
async function copySource(
  repo: Repo,
  commit: string,
  copy: Repo,
  signal?: AbortSignal,
): Promise<void> {
  const blobs = splitNul(await repo.git(["ls-tree", "-r", "-z", commit], { signal })).flatMap(
    (entry) => {
      const [, id, path = ""] = /^100\d+ blob (\w+)\t(.+)$/s.exec(entry) ?? [];
      return id && copy.inside(path) && (parsedLanguageOf(path) || SETTINGS.test(path))
        ? [{ id, path }]
        : [];
    },
  );
  for (const batch of chunks(blobs, BLOBS_AT_ONCE)) {
    const input = batch.map(({ id }) => `${id}\n`).join("");
    const output = await gitBytes(repo.root, ["cat-file", "--batch=%(objectsize)"], {
      input,
      signal,
    });
    let at = 0;
    for (const { path } of batch) {
      const start = output.indexOf("\n", at) + 1;
      const size = Number(output.toString("latin1", at, start));
      if (Number.isNaN(size)) throw new Error(`This clone lacks ${path} as it was at ${commit}.`);
      mkdirSync(dirname(join(copy.root, path)), { recursive: true });
      writeFileSync(join(copy.root, path), output.subarray(start, start + size));
      at = start + size + 1;
    }
  }
}

/** An earlier graph with each file under its present name, so that moving code is not taken for changing it. */
export async function underPresentNames(
  repo: Repo,
  commit: string,
  files: SourceFile[],
): Promise<SourceFile[]> {
  // With -B, a file that was emptied into a new one counts as moved.
  const fields = splitNul(
    await repo.git([
      "diff-tree",
      "-r",
      "-z",
      "-B",
      "-M",
      "--name-status",
      "--diff-filter=RC",
      commit,
      "HEAD",
    ]),
  );
  const moved = new Map(chunks(fields, 3).map(([, from, to]) => [from, to]));
  const renamed = (path: string): string => moved.get(path) ?? path;
  return files.map((file) => ({
    ...file,
    path: renamed(file.path),
    imports: file.imports.map((imported) => ({ ...imported, files: imported.files.map(renamed) })),
  }));
}
